#include "physics/clearance.hpp"

#include "physics/cell_list.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

namespace flapscope {
namespace {

/// A polygon this far in front of a bounding plane is still out of reach from the margin.
constexpr float wallTolerance = 0.01F;
/// Steps are added one by one, so they drift off the line. Up to this many stay within the slack.
constexpr float longestStretch = 64;

float sumOfMagnitudes(Vec3 v) {
    return std::abs(v.x) + std::abs(v.y) + std::abs(v.z);
}

Plane inLandblock(const Plane& plane, const Pose& pose) {
    const Vec3 normal = pose.rotation * plane.normal;
    return {normal, plane.d - glm::dot(normal, pose.origin)};
}

bool liesInAWall(const Polygon& polygon, const std::vector<Plane>& volume) {
    return std::ranges::any_of(volume, [&](const Plane& wall) {
        return std::ranges::all_of(polygon.vertices(), [&](Vec3 vertex) {
            return wall.distance(vertex) + std::abs(polygon.plane().distance(vertex)) <= wallTolerance;
        });
    });
}

std::vector<Box> obstaclesIn(const Cell& cell) {
    const CellShape& shape = *cell.indoor->shape;
    const Pose undoingToLocal{cell.indoor->pose.origin, glm::inverse(glm::transpose(cell.indoor->pose.rotation))};
    std::vector<Box> boxes;
    for (const Polygon& polygon : shape.collision.polygons()) {
        if (!liesInAWall(polygon, shape.volume)) boxes.push_back(undoingToLocal.toParent(polygon.bounds()));
    }
    for (const Object* object : cell.objects) {
        boxes.push_back(object->bounds.moved(blockOffset(object->landblock, landblockOf(cell.id))));
    }
    return boxes;
}

/// Beyond this it would take longer to prepare a cell than to test its steps.
bool isIntricate(const Cell& cell) {
    const CellShape& shape = *cell.indoor->shape;
    return shape.volume.size() > 64 || shape.collision.polygons().size() > 512 || cell.objects.size() > 512;
}

} // namespace

Plane planeKeepingOut(const Cell& cell, const Plane& doorway, const Cell* neighbour) {
    const Plane opening = inLandblock(doorway, cell.indoor->pose);
    if (neighbour == nullptr) return opening;
    Plane best{Vec3{0}, 0};
    if (isIntricate(*neighbour)) return best;
    for (const Plane& plane : neighbour->indoor->shape->volume) {
        const Plane facing = inLandblock(plane, neighbour->indoor->pose).flipped();
        if (glm::dot(facing.normal, opening.normal) > glm::dot(best.normal, opening.normal)) best = facing;
    }
    return best;
}

float clearanceMargin(const Cell& cell, Vec3 centre) {
    constexpr float widestTest = viewerRadius + missingNeighbourPadding;
    const float rounding = 0.002F + (sumOfMagnitudes(centre) + sumOfMagnitudes(cell.indoor->pose.origin)) * 1e-5F;
    return widestTest + rounding;
}

Clearance::Clearance(const Cell& cell) {
    const Pose& pose = cell.indoor->pose;
    const CellShape& shape = *cell.indoor->shape;
    const bool holdsNothing = shape.volume.empty() || cell.indoor->portals.empty();
    const bool notesAGap = std::ranges::any_of(cell.objects, [](const Object* each) { return bool{each->missing}; });
    if (holdsNothing || notesAGap || isIntricate(cell)) return;

    std::vector<Plane> planes;
    const auto add = [&](const Plane& plane) {
        const auto isSame = [&](const Plane& known) { return known.normal == plane.normal && known.d == plane.d; };
        if (std::ranges::none_of(planes, isSame)) planes.push_back(plane);
    };
    for (const Plane& plane : shape.volume) add(inLandblock(plane, pose));
    for (const Cell::Doorway& doorway : cell.doorways) add(doorway.keepOut);
    bounds_ = PlaneSet(planes);

    const std::vector<Box> boxes = obstaclesIn(cell);
    obstacles_.resize((boxes.size() + 3) / 4);
    for (std::size_t i = 0; i < obstacles_.size() * 4; ++i) {
        obstacles_[i / 4].low.set(i % 4, boxes[i % boxes.size()].low);
        obstacles_[i / 4].high.set(i % 4, boxes[i % boxes.size()].high);
    }
}

Clearance::Stretch Clearance::along(WideVec start, WideVec step, float margin) const {
    const Interval inside = bounds_.clip({0, longestStretch}, start, step, margin);
    if (obstacles_.empty()) return {inside, longestStretch};

    const Lanes offZero = ifAtMost(Lanes(0), step.lanes, Lanes(1e-12F), Lanes(-1e-12F));
    const auto stepsPerMetre = VectorLanes::repeating(WideVec(Lanes(1) / (step.lanes + offZero)));
    const auto front = VectorLanes::repeating(WideVec(start.lanes + Lanes(margin)));
    const auto back = VectorLanes::repeating(WideVec(start.lanes - Lanes(margin)));
    Lanes firstEntry(inside.to);
    Lanes firstExit(longestStretch);
    for (const FourBoxes& boxes : obstacles_) {
        Lanes entry(inside.from);
        Lanes exit(inside.to);
        for (const auto axis : {&VectorLanes::x, &VectorLanes::y, &VectorLanes::z}) {
            const Lanes atLow = (boxes.low.*axis - front.*axis) * stepsPerMetre.*axis;
            const Lanes atHigh = (boxes.high.*axis - back.*axis) * stepsPerMetre.*axis;
            entry = greater(entry, lesser(atLow, atHigh));
            exit = lesser(exit, greater(atLow, atHigh));
        }
        firstEntry = lesser(firstEntry, ifAtMost(entry, exit, entry, firstEntry));
        firstExit = lesser(firstExit, ifAtMost(entry, exit, exit, firstExit));
    }
    return {{inside.from, leastLane(firstEntry)}, leastLane(firstExit)};
}

} // namespace flapscope
