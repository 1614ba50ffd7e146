#pragma once

#include "physics/world.hpp"

namespace flapscope {

// Points are relative to the landblock of the cell that the search starts from.

enum class ChildSearch { VisibleList, PortalNeighbours };

/// CEnvCell::find_visible_child_cell (0x52DC50, pc:311397). Null if `start` is, or if no cell holds the point.
const Cell* findVisibleChildCell(const Cell* start, Vec3 point, ChildSearch search);

/// CPhysicsObj::AdjustPosition (0x511D80, pc:280009): the cell for a point, or null. `seedCell` is world.find(seed).
const Cell* adjustPosition(const World& world, CellId seed, const Cell* seedCell, Vec3 point, bool useSeenOutside);

} // namespace flapscope
