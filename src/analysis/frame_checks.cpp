#include "analysis/frame_checks.hpp"

namespace flapscope {
namespace {

constexpr float geometryMargin = 0.001F; ///< Metres, on top of the log's rounding.
constexpr float staleMargin = 0.01F;
/// Terrain can pull an eye back over a land cell's border, by up to a step, after its cell was picked.
constexpr float staleMarginOnLand = 0.5F;

/// A line that only clips the rim of a doorway might have gone through it, for all that the log's rounding says.
bool crossesWhereverItWas(const Solids::Region& region, Vec3 from, Vec3 to, float slack) {
    const Vec3 along = glm::normalize(to - from);
    const Vec3 side = glm::normalize(glm::cross(along, std::abs(along.z) < 0.9F ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
    const Vec3 up = glm::cross(side, along);
    return std::ranges::all_of(std::array{side, -side, up, -up}, [&](Vec3 direction) {
        const auto hit = region.crossing(from + direction * slack, to + direction * slack, 0);
        return hit && hit->kind != Solids::Kind::Unknown;
    });
}

void checkWalls(const Solids::Region& region, const CameraPlacement& camera, GeometryCheck& check) {
    const Vec3 pivot = camera.pivot->at;
    const Vec3 eye = camera.eye.at;
    const float slack = std::max(camera.pivot->slack(), camera.eye.slack());
    const auto crossed = region.crossing(pivot, eye, geometryMargin + slack);
    if (crossed && crossed->kind == Solids::Kind::Unknown) return;

    const bool through = crossed && crossesWhereverItWas(region, pivot, eye, geometryMargin + slack);
    check.marks.note(FindingKind::ThroughWall, through);
    // With the player's head against a wall, staying on the pivot is the best that a camera can do.
    const bool onPivot = glm::distance(pivot, eye) <= portTolerance + camera.pivot->slack() + camera.eye.slack();
    if (through) {
        check.wall = crossed;
    } else if (!onPivot) {
        check.wall = region.nearest(eye, tooCloseDistance - camera.eye.slack());
    }
    check.marks.note(FindingKind::TooClose, !through && check.wall);
}

void checkViewerCell(const World& world, const Solids::Region& region, const CameraPlacement& camera, Marks& marks) {
    const Cell* cell = camera.viewerCell ? world.find(*camera.viewerCell) : nullptr;
    if (cell == nullptr) return;
    const float margin = camera.eye.slack() + (cell->indoor != nullptr ? staleMargin : staleMarginOnLand);
    bool stale = !cellHolds(*cell, landblockOf(camera.playerCell), camera.eye.at, margin);
    if (!stale && cell->indoor == nullptr) { // A land cell does not hold an eye that is well inside a room.
        stale = region.indoorCellAt(camera.eye.at, -staleMargin - camera.eye.slack()) != nullptr;
    }
    marks.note(FindingKind::StaleCell, stale);
}

void checkOutcome(const StudiedEye& studied, bool sweepFailed, Marks& marks) {
    if (studied.viewerCell) marks.note(FindingKind::Void, studied.viewerCell == CellId::None);
    if (studied.branch || sweepFailed) {
        marks.note(FindingKind::Fallback,
                   !studied.branch || studied.branch == Branch::Fallback1 || studied.branch == Branch::Fallback2);
    }
}

bool wasSwept(std::optional<Branch> branch) {
    return branch != Branch::Fallback2 && branch != Branch::NoCell;
}

} // namespace

std::optional<CameraPlacement> placementOf(const Study& study, std::size_t row) {
    const StudiedEye studied = study.studiedEye(row);
    const FrameTable& frames = study.frames();
    const CellId cell = anchorCell(frames, row);
    if (!studied.eye || !isFinite(studied.eye->at) || cell == CellId::None || !wasSwept(studied.branch)) {
        return std::nullopt;
    }
    CameraPlacement camera{cell, recordedPivot(frames, row), *studied.eye, studied.viewerCell};
    camera.eye.at -= study.offset(row);
    if (camera.pivot) camera.pivot->at -= study.offset(row);
    if (studied.replayed) {
        camera.leftKnownWorld = static_cast<bool>(study.replayed(row)->missing());
        // The log's viewer cell goes with the client's eye, which the replayed one only approximates.
        if (study.options().subject == Subject::Recorded) camera.viewerCell = study.replayed(row)->viewerCell;
    }
    return camera;
}

GeometryCheck checkGeometry(const Scene& scene, const CameraPlacement& camera) {
    GeometryCheck check;
    const Cell* playerCell = scene.world->find(camera.playerCell);
    const Solids::Region* region = scene.solids->region(landblockOf(camera.playerCell));
    if (playerCell == nullptr || region == nullptr || camera.leftKnownWorld) return check;
    const Vec3 from = camera.pivot.value_or(camera.eye).at;
    if (!isAtCell(*playerCell, from) || !scene.world->covers(camera.playerCell, from, camera.eye.at)) return check;

    const bool groundIsKnown = playerCell->land == nullptr || !playerCell->land->standIn;
    if (camera.pivot && groundIsKnown) checkWalls(*region, camera, check);
    checkViewerCell(*scene.world, *region, camera, check.marks);
    return check;
}

Marks faultsOf(const Scene& scene, const ViewerInput& input, const ViewerResult& result) {
    Marks marks{};
    if (wasSwept(result.branch)) {
        const CameraPlacement camera{input.playerCell, RoundedPoint{input.pivot}, RoundedPoint{result.eye},
                                     result.viewerCell, static_cast<bool>(result.sweep.gaps.reached)};
        marks = checkGeometry(scene, camera).marks;
    }
    checkOutcome({std::nullopt, result.viewerCell, result.branch}, false, marks);
    return marks;
}

void checkFrames(const Study& study, std::size_t first, std::span<Marks> marks) {
    const bool aboutClient = study.options().subject == Subject::Recorded;
    CameraPlacement checked; // A player who stands still repeats a frame many times.
    Marks geometry{};
    for (std::size_t i = 0; i < marks.size(); ++i) {
        const std::size_t row = first + i;
        marks[i] = {};
        if (const auto camera = study.world() != nullptr ? placementOf(study, row) : std::nullopt) {
            if (camera->eye != checked.eye || *camera != checked) {
                geometry = checkGeometry(study.scene(), *camera).marks;
                checked = *camera;
            }
            marks[i] = geometry;
        }
        checkOutcome(study.studiedEye(row), aboutClient && study.frames().get(field::ok, row) == false, marks[i]);
        const Verdict verdict = verdictOf(study.reason(row));
        if (aboutClient && verdict != Verdict::Unverifiable) {
            marks[i].note(FindingKind::Diverged, verdict == Verdict::Diverges);
        }
    }
}

} // namespace flapscope
