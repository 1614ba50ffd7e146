#include "camera/update_viewer.hpp"

#include "physics/locate.hpp"

namespace flapscope {
namespace {

void liftOverWater(const World& world, LandblockId home, ViewerResult& result) {
    if (isIndoor(result.viewerCell)) return;
    const Cell* under = world.find(landCellUnder(home, result.eye));
    if (under == nullptr) return;
    const Terrain& terrain = under->land->terrain;
    const Vec3 eye = relativeTo(landblockOf(under->id), home, result.eye);
    if (terrain.waterDepthUnder(eye) <= 0 || eye.z >= terrain.heightUnder(eye) + viewerRadius) return;
    result.eye.z = terrain.heightUnder(eye) + viewerRadius;
    result.sweep.metTerrain = true;
}

template <class Observer>
ViewerResult runCamera(const World& world, const Port& port, const ViewerInput& input, Observer& observer) {
    if (input.playerCell == CellId::None) {
        return {port.noCellSnapsToPlayer ? input.player : input.sought, CellId::None, CellId::None, Branch::NoCell, {}};
    }
    const Cell* playerCell = world.find(input.playerCell);
    const auto locate = [&](Vec3 point) {
        return adjustPosition(world, input.playerCell, playerCell, point, port.seenOutside);
    };

    SweepRequest request{landblockOf(input.playerCell), input.playerCell, playerCell, input.pivot, input.sought};
    Missing mayHoldPivot;
    if (port.startAtPivot && isIndoor(input.playerCell)) { // The 2026-06-05 change.
        const Cell* pivotCell = locate(input.pivot);
        if (pivotCell != nullptr) {
            request.start = pivotCell;
            request.startId = pivotCell->id;
        }
        if (playerCell != nullptr && (pivotCell == nullptr || pivotCell->indoor == nullptr)) {
            mayHoldPivot = playerCell->missingNeighbour;
        }
    }

    ViewerResult result{Vec3{0}, CellId::None, request.startId, Branch::Sweep,
                        sweepViewer(world, port.sweep, request, observer)};
    result.sweep.gaps.note(mayHoldPivot, true);
    if (!world.covers(input.playerCell, input.pivot, input.sought)) {
        result.sweep.gaps.note({Missing::Kind::Surroundings, raw(input.playerCell)}, true);
    }
    if (result.sweep.succeeded) {
        result.eye = result.sweep.eye;
        result.viewerCell = result.sweep.cell;
    } else if (!port.fallbacks) { // What these builds did with a failure is not known; the sweep has not moved.
        result.eye = input.pivot;
        result.viewerCell = request.startId;
    } else if (const Cell* soughtCell = locate(input.sought)) {
        result.branch = Branch::Fallback1;
        result.eye = input.sought;
        result.viewerCell = soughtCell->id;
    } else { // pc:92886-92887
        result.branch = Branch::Fallback2;
        result.eye = input.player;
        return result;
    }
    if (port.waterLift) liftOverWater(world, request.home, result);
    return result;
}

} // namespace

ViewerResult updateViewer(const World& world, const Port& port, const ViewerInput& input) {
    Unwatched nobody;
    return runCamera(world, port, input, nobody);
}

ViewerResult updateViewer(const World& world, const Port& port, const ViewerInput& input, SweepTrace& trace) {
    return runCamera(world, port, input, trace);
}

} // namespace flapscope
