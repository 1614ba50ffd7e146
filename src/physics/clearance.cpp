#include "physics/clearance.hpp"

#include "physics/world.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

namespace flapscope {
namespace {

/// The widest test is that of a portal to a missing cell: the radius and 0.02.
constexpr float clearanceMargin = viewerRadius + 0.02F;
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

/// The plane of the neighbour that faces the doorway, turned round: far enough in front of it, it is not listed.
Plane planeKeepingOut(const Cell& neighbour, const Plane& doorway) {
    Plane best{Vec3{0}, 0};
    for (const Plane& plane : neighbour.indoor->shape->volume) {
        const Plane facing = inLandblock(plane, neighbour.indoor->pose).flipped();
        if (glm::dot(facing.normal, doorway.normal) > glm::dot(best.normal, doorway.normal)) best = facing;
    }
    return best;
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
bool isIntricate(const Cell* cell) {
    if (cell == nullptr) return false;
    const CellShape& shape = *cell->indoor->shape;
    return shape.volume.size() > 64 || shape.collision.polygons().size() > 512 || cell->objects.size() > 512;
}

} // namespace

Clearance::Clearance(const Cell& cell) : originSize_(sumOfMagnitudes(cell.indoor->pose.origin)) {
    const Pose& pose = cell.indoor->pose;
    const CellShape& shape = *cell.indoor->shape;
    const bool holdsNothing = shape.volume.empty() || cell.indoor->portals.empty();
    const bool notesAGap = std::ranges::any_of(cell.objects, [](const Object* each) { return bool{each->missing}; });
    if (holdsNothing || notesAGap || isIntricate(&cell) ||
        std::ranges::any_of(cell.doorways, isIntricate, &Cell::Doorway::neighbour)) {
        return;
    }

    std::vector<Plane> planes;
    const auto add = [&](const Plane& plane) {
        const auto isSame = [&](const Plane& known) { return known.normal == plane.normal && known.d == plane.d; };
        if (std::ranges::none_of(planes, isSame)) planes.push_back(plane);
    };
    for (const Plane& plane : shape.volume) add(inLandblock(plane, pose));
    for (const Cell::Doorway& doorway : cell.doorways) {
        const Plane plane = inLandblock(doorway.plane, pose);
        add(doorway.neighbour != nullptr ? planeKeepingOut(*doorway.neighbour, plane) : plane);
    }
    bounds_ = PlaneSet(planes);

    const std::vector<Box> boxes = obstaclesIn(cell);
    obstacles_.resize((boxes.size() + 3) / 4);
    for (std::size_t i = 0; i < obstacles_.size() * 4; ++i) {
        obstacles_[i / 4].low.set(i % 4, boxes[i % boxes.size()].low);
        obstacles_[i / 4].high.set(i % 4, boxes[i % boxes.size()].high);
    }
}

Clearance::Stretch Clearance::along(Vec3 start, Vec3 step) const {
    const float rounding = 0.002F + (sumOfMagnitudes(start) + originSize_) * 1e-5F;
    const float margin = clearanceMargin + rounding;
    const Interval inside = bounds_.clip({0, longestStretch}, start, step, margin);
    if (obstacles_.empty()) return {inside, longestStretch};

    const Vec3 stepsPerMetre = 1.0F / (step + glm::mix(Vec3{1e-12F}, Vec3{-1e-12F}, glm::lessThan(step, Vec3{0})));
    Lanes firstEntry = allLanes(inside.to);
    Lanes firstExit = allLanes(longestStretch);
    for (const FourBoxes& boxes : obstacles_) {
        Lanes entry = allLanes(inside.from);
        Lanes exit = allLanes(inside.to);
        const auto clipTo = [&](Lanes low, Lanes high, int axis) {
            const Lanes atLow = (low - (start[axis] + margin)) * stepsPerMetre[axis];
            const Lanes atHigh = (high - (start[axis] - margin)) * stepsPerMetre[axis];
            entry = greater(entry, lesser(atLow, atHigh));
            exit = lesser(exit, greater(atLow, atHigh));
        };
        clipTo(boxes.low.x, boxes.high.x, 0);
        clipTo(boxes.low.y, boxes.high.y, 1);
        clipTo(boxes.low.z, boxes.high.z, 2);
        const IntLanes met = isAtMost(entry, exit);
        firstEntry = lesser(firstEntry, chosen(met, entry, firstEntry));
        firstExit = lesser(firstExit, chosen(met, exit, firstExit));
    }
    return {{inside.from, leastLane(firstEntry)}, leastLane(firstExit)};
}

} // namespace flapscope
