#pragma once

#include "physics/world.hpp"

namespace flapscope {

/// The parts that sweeps within `reach` can meet, linked so that what is left out does not look missing to them.
WorldParts partsWithin(const World& world, const WorldReach& reach);

} // namespace flapscope
