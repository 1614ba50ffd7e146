#include "physics/world.hpp"

#include <algorithm>
#include <set>

namespace flapscope {
namespace {

template <class Key>
const std::vector<const Object*>& listedUnder(const std::map<Key, std::vector<const Object*>>& lists, Key key) {
    static const std::vector<const Object*> none;
    const auto found = lists.find(key);
    return found == lists.end() ? none : found->second;
}

Box boundsOf(const Cylinder& cylinder) {
    const Vec3 side{cylinder.radius, cylinder.radius, 0};
    return {cylinder.foot - side, cylinder.foot + side + Vec3{0, 0, cylinder.height}};
}

/// The least and greatest distance of an object from a plane given in `frame`. Meshes count as their boxes.
std::pair<float, float> extentAlong(const Object& object, const Pose& frame, const Plane& plane) {
    float least = std::numeric_limits<float>::max();
    float greatest = -least;
    const auto add = [&](Vec3 point, float radius) {
        const float distance = plane.distance(frame.toLocal(point));
        least = std::min(least, distance - radius);
        greatest = std::max(greatest, distance + radius);
    };
    for (unsigned corner = 0; corner < 8; ++corner) {
        for (const Model::Mesh& mesh : object.shapes.meshes) {
            add(mesh.pose.toParent(mesh.polygons->bounds().corner(corner)), 0);
        }
        for (const Cylinder& cylinder : object.shapes.cylinders) add(boundsOf(cylinder).corner(corner), 0);
    }
    for (const Sphere& sphere : object.shapes.spheres) add(sphere.centre, sphere.radius);
    return {least, greatest};
}

bool overlapsIndoorCell(const Object& object, const Cell& cell) {
    if (object.landblock != landblockOf(cell.id) || !object.bounds.overlaps(cell.bounds)) return false;
    return std::ranges::all_of(cell.indoor->shape->volume, [&](const Plane& plane) {
        return extentAlong(object, cell.indoor->pose, plane).second > epsilon;
    });
}

void addLandCellsUnder(const Object& object, std::vector<CellId>& ids) {
    const Box& box = object.bounds;
    constexpr int reach = 2 * landCellsPerSide; // No object spans more than the neighbouring landblocks.
    const auto gridIndex = [](float metres) { return std::clamp(landGridIndex(metres), -reach, 2 * reach); };
    for (int column = gridIndex(box.low.x); column <= gridIndex(box.high.x); ++column) {
        for (int row = gridIndex(box.low.y); row <= gridIndex(box.high.y); ++row) {
            ids.push_back(landCellAt(object.landblock, column, row));
        }
    }
}

/// The cells that an object spreads into from `cell`.
std::vector<CellId> spreadFrom(const Cell& cell, const Object& object) {
    std::vector<CellId> ids;
    for (const Cell::Doorway& doorway : cell.doorways) {
        if (doorway.neighbour != nullptr && overlapsIndoorCell(object, *doorway.neighbour)) {
            ids.push_back(doorway.leadsTo);
        } else if (doorway.leadsTo == CellId::None &&
                   extentAlong(object, cell.indoor->pose, doorway.plane).first < -epsilon) {
            addLandCellsUnder(object, ids);
        }
    }
    if (cell.building != nullptr) {
        for (const Cell* entrance : cell.building->entrances) {
            if (overlapsIndoorCell(object, *entrance)) ids.push_back(entrance->id);
        }
    }
    return ids;
}

} // namespace

const Polygon* CellShape::opening(std::uint16_t id) const {
    const auto found = std::ranges::find(openings, id, &Polygon::id);
    return found == openings.end() ? nullptr : &*found;
}

World::World(WorldParts parts) : parts_(std::move(parts)) {
    for (const auto& [id, indoor] : parts_.cells) {
        Cell& cell = cells_[id];
        cell.id = id;
        cell.indoor = &indoor;
        cell.volume = &volumes_.try_emplace(indoor.shape.get(), indoor.shape->volume).first->second;
        cell.bounds = indoor.pose.toParent(indoor.shape->bounds);
    }
    for (const auto& [id, landblock] : parts_.landblocks) {
        for (std::uint32_t low = 1; low <= 0x40; ++low) {
            Cell& cell = cells_[cellIn(id, low)];
            cell.id = cellIn(id, low);
            cell.land = &landblock;
            cell.bounds = landCellSquare(cell.id);
        }
    }
    for (const auto& entry : parts_.cells) link(cells_[entry.first]);
    for (const BuildingPlacement& building : parts_.buildings) addBuilding(building);
    for (const Placement& object : parts_.objects) addObject(object);
    for (const auto& entry : parts_.cells) cells_[entry.first].clearance = Clearance(cells_[entry.first]);
}

const std::vector<const Object*>& World::objectsInUnloaded(CellId id) const {
    return listedUnder(objectsInUnloaded_, id);
}

const std::vector<const Object*>& World::shellsOf(LandblockId id) const {
    return listedUnder(shells_, id);
}

bool World::isInReach(CellId playerCell, Vec3 from, Vec3 to) const {
    const auto found = parts_.reach->find(playerCell);
    // No world has anything at a point that is not sound, so an extract lacks nothing there.
    const auto isInside = [&](Vec3 point) { return found->second.contains(point) || !isSoundPoint(point); };
    return found != parts_.reach->end() && isInside(from) && isInside(to);
}

Cell* World::findMutable(CellId id) {
    const auto found = cells_.find(id);
    return found == cells_.end() ? nullptr : &found->second;
}

void World::link(Cell& cell) {
    const auto findIndoor = [&](CellId id) -> const Cell* {
        const Cell* other = isIndoor(id) ? find(id) : nullptr;
        if (other == nullptr && !cell.missingNeighbour) cell.missingNeighbour = {Missing::Kind::Cell, raw(id)};
        return other;
    };
    for (const Portal& portal : cell.indoor->portals) {
        const Polygon* polygon = cell.indoor->shape->opening(portal.polygon);
        if (polygon == nullptr) continue;
        const Plane plane = portal.inFront ? polygon->plane() : polygon->plane().flipped();
        const bool isExit = portal.otherCell == Portal::outdoors;
        const CellId other = isExit ? CellId::None : cellIn(landblockOf(cell.id), portal.otherCell);
        const Cell* neighbour = isExit ? nullptr : findIndoor(other);
        cell.doorways.push_back({polygon, plane, other, neighbour, planeKeepingOut(cell, plane, neighbour)});
    }
    for (const CellId id : cell.indoor->visible) {
        if (const Cell* other = findIndoor(id)) cell.visible.push_back(other);
    }
}

Object World::place(ModelId model, LandblockId landblock, const Pose& pose, bool asShell) const {
    Object object;
    object.model = model;
    object.landblock = landblock;
    const auto found = parts_.models.find(model);
    if (found == parts_.models.end()) {
        if (model != ModelId::None) object.missing = {Missing::Kind::Model, raw(model)};
        return object;
    }
    const Model& source = found->second;
    for (const Model::Mesh& mesh : source.meshes) {
        if ((asShell && !mesh.firstPart) || mesh.polygons->polygons().empty()) continue;
        object.shapes.meshes.push_back({mesh.polygons, pose.toParent(mesh.pose)});
        object.bounds.add(object.shapes.meshes.back().pose.toParent(mesh.polygons->bounds()));
    }
    if (asShell || !source.meshes.empty()) return object;

    for (const Cylinder& cylinder : source.cylinders) {
        const float height = cylinder.height > 0 ? cylinder.height : 4 * cylinder.radius;
        object.shapes.cylinders.push_back(
            {pose.toParent(cylinder.foot), cylinder.radius * pose.scale, height * pose.scale});
        object.bounds.add(boundsOf(object.shapes.cylinders.back()));
    }
    if (!source.cylinders.empty()) return object;

    for (const Sphere& sphere : source.spheres) {
        const Sphere placed{pose.toParent(sphere.centre), sphere.radius * pose.scale};
        object.shapes.spheres.push_back(placed);
        object.bounds.add(Box::around(placed.centre, placed.radius));
    }
    return object;
}

void World::addBuilding(const BuildingPlacement& placement) {
    const CellId landCell = landCellUnder(placement.landblock, placement.pose.origin);
    Building& building = buildings_.emplace_back();
    building.shell = place(placement.shell.value_or(ModelId::None), placement.landblock, placement.pose, true);
    if (!placement.shell) building.shell.missing = {Missing::Kind::Shell, raw(landCell)};
    for (const CellId id : placement.entrances) {
        if (const Cell* entrance = isIndoor(id) ? find(id) : nullptr) {
            building.entrances.push_back(entrance);
        } else {
            building.missingEntrance = {Missing::Kind::Cell, raw(id)};
        }
    }
    shells_[placement.landblock].push_back(&building.shell);
    Cell* cell = findMutable(landCell);
    if (cell != nullptr && cell->building == nullptr) cell->building = &building;
}

// An object is listed in every cell that it overlaps. How upstream decides that is not known; this spreads from the
// object's own cell through portals (inferred).
void World::addObject(const Placement& placement) {
    Object& object = objects_.emplace_back(place(placement.model, landblockOf(placement.cell), placement.pose, false));
    object.state = placement.state;
    object.creature = placement.creature;
    object.indoors = isIndoor(placement.cell);
    if (object.bounds.empty() && !object.missing) return;

    std::vector<CellId> pending{object.indoors ? placement.cell
                                               : landCellUnder(object.landblock, placement.pose.origin)};
    if (!object.indoors) addLandCellsUnder(object, pending);
    std::set<CellId> listed;
    while (!pending.empty()) {
        const CellId id = pending.back();
        pending.pop_back();
        if (!listed.insert(id).second) continue;
        Cell* cell = findMutable(id);
        (cell != nullptr ? cell->objects : objectsInUnloaded_[id]).push_back(&object);
        if (cell == nullptr || object.missing) continue;
        const std::vector<CellId> more = spreadFrom(*cell, object);
        pending.insert(pending.end(), more.begin(), more.end());
    }
}

} // namespace flapscope
