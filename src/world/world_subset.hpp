#pragma once

#include "world/world_blob.hpp"

namespace flapscope {

/// The parts that sweeps within `reach` can meet, linked so that what is left out does not look missing to them.
WorldParts partsWithin(const World& world, const WorldReach& reach);

} // namespace flapscope
