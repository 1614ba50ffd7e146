#include "physics/locate.hpp"

namespace flapscope {

const Cell* findVisibleChildCell(const Cell* start, Vec3 point, ChildSearch search) {
    // CEnvCell::GetVisible (0x52DC10, pc:311378) knows only loaded indoor cells.
    if (start == nullptr || start->indoor == nullptr) return nullptr;
    if (start->holds(point)) return start; // pc:311402-311405

    if (search == ChildSearch::PortalNeighbours) { // pc:311411-311434
        for (const Cell::Doorway& doorway : start->doorways) {
            if (doorway.neighbour != nullptr && doorway.neighbour->holds(point)) return doorway.neighbour;
        }
        return nullptr;
    }
    for (const Cell* cell : start->visible) { // pc:311444-311465
        if (cell->holds(relativeTo(landblockOf(cell->id), landblockOf(start->id), point))) return cell;
    }
    return nullptr;
}

const Cell* adjustPosition(const World& world, CellId seed, const Cell* seedCell, Vec3 point, bool useSeenOutside) {
    if (isIndoor(seed)) { // pc:280028
        if (const Cell* child = findVisibleChildCell(seedCell, point, ChildSearch::VisibleList)) return child;
        if (!useSeenOutside || seedCell == nullptr || !seedCell->indoor->seenOutside) return nullptr;
    }
    return world.find(landCellUnder(landblockOf(seed), point)); // LandDefs::adjust_to_outside; height is ignored.
}

} // namespace flapscope
