#pragma once

#include "physics/world.hpp"

namespace flapscope {

/// For each cell that a capture names, a box around every sphere swept from it, relative to the cell's landblock.
/// The box is empty for a cell that is only named, as a viewer cell or root.
using WorldReach = std::map<CellId, Box>;

/// The part of a world that gives the same sweeps within `reach` under any port, with the same geometry missing.
std::string encodeWorld(const World& world, const WorldReach& reach);
WorldParts decodeWorld(std::string_view blob);

} // namespace flapscope
