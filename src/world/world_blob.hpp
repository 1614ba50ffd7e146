#pragma once

#include "physics/world.hpp"

namespace flapscope {

/// The part of a world that gives the same sweeps within `reach` under any port, with the same geometry missing.
/// A cell that is only named, as a viewer cell or root, has an empty box.
std::string encodeWorld(const World& world, const WorldReach& reach);
WorldParts decodeWorld(std::string_view blob);

} // namespace flapscope
