#include "replay/solids.hpp"

#include <algorithm>

namespace flapscope {
namespace {

using Exact = glm::dvec3;

bool isOutdoorKind(Solids::Kind kind) {
    return kind == Solids::Kind::OutdoorObject || kind == Solids::Kind::Shell || kind == Solids::Kind::Terrain;
}

bool areNeighbours(LandblockId a, LandblockId b) {
    return std::abs(blockX(a) - blockX(b)) <= 1 && std::abs(blockY(a) - blockY(b)) <= 1;
}

/// The point of a polygon nearest to `point`.
Exact closestOnPolygon(const Polygon& polygon, Exact point) {
    const Exact normal = polygon.plane().normal;
    const Exact foot = point - normal * (glm::dot(normal, point) + polygon.plane().d);
    Exact closest = foot;
    double least = std::numeric_limits<double>::max();
    Exact from = polygon.vertices().back();
    for (const Exact to : polygon.vertices()) {
        const Exact edge = to - from;
        if (glm::dot(foot - from, glm::cross(normal, edge)) < 0) {
            const Exact onEdge = from + edge * std::clamp(glm::dot(foot - from, edge) / glm::dot(edge, edge), 0.0, 1.0);
            if (glm::distance(onEdge, foot) < least) {
                least = glm::distance(onEdge, foot);
                closest = onEdge;
            }
        }
        from = to;
    }
    return closest;
}

/// How far along a line it passes through a polygon, 0..1.
std::optional<float> piercing(const Polygon& polygon, Vec3 from, Vec3 to, float margin) {
    constexpr double seam = 2e-5; // Metres. Neighbouring polygons do not meet exactly.
    const float start = polygon.plane().distance(from);
    const float end = polygon.plane().distance(to);
    if (!(std::min(start, end) < -margin && std::max(start, end) > margin)) return std::nullopt;
    const double t = static_cast<double>(start) / (static_cast<double>(start) - end);
    const Exact point = Exact(from) + Exact(to - from) * t;
    if (glm::distance(closestOnPolygon(polygon, point), point) > seam) return std::nullopt;
    return static_cast<float>(t);
}

std::shared_ptr<const PolygonSet> trianglesOf(const Terrain& terrain) {
    std::vector<Polygon> polygons;
    for (int column = 0; column < landCellsPerSide; ++column) {
        for (int row = 0; row < landCellsPerSide; ++row) {
            for (const Terrain::Triangle& triangle : terrain.triangles(column, row)) {
                polygons.emplace_back(static_cast<std::uint16_t>(polygons.size()),
                                      std::vector<Vec3>(triangle.begin(), triangle.end()));
            }
        }
    }
    return std::make_shared<PolygonSet>(std::move(polygons));
}

} // namespace

Solids::Solids(const World& world, const std::set<LandblockId>& homes) {
    Grounds grounds;
    for (const auto& [id, landblock] : world.parts().landblocks) {
        if (!landblock.standIn) grounds[id] = trianglesOf(landblock.terrain);
    }
    for (const LandblockId home : homes) {
        const auto firstCell = world.parts().cells.lower_bound(cellIn(home, 0));
        const bool hasCells = firstCell != world.parts().cells.end() && landblockOf(firstCell->first) == home;
        if (hasCells || world.parts().landblocks.contains(home)) regions_.try_emplace(home, world, home, grounds);
    }
}

const Solids::Region* Solids::region(LandblockId home) const {
    const auto found = regions_.find(home);
    return found == regions_.end() ? nullptr : &found->second;
}

Solids::Region::Region(const World& world, LandblockId home, const Grounds& grounds) : home_(home) {
    // A dungeon reaches beyond its landblock's square, and so overlaps the dungeon next door. Of the neighbours, only
    // what can be seen from outdoors is taken.
    std::vector<Box> cellBounds;
    std::set<const Object*> furniture;
    for (const auto& [id, indoor] : world.parts().cells) {
        if (landblockOf(id) != home && !(indoor.seenOutside && areNeighbours(landblockOf(id), home))) continue;
        const Cell& cell = *world.find(id);
        addCell(world, cell);
        cellBounds.push_back(cell.bounds.padded(0.01F).moved(blockOffset(landblockOf(id), home)));
        furniture.insert(cell.objects.begin(), cell.objects.end());
    }
    for (const Object& object : world.objects()) {
        if (areNeighbours(object.landblock, home) && (!object.indoors || furniture.contains(&object))) {
            addObject(object, object.indoors ? Kind::Furniture : Kind::OutdoorObject);
        }
    }
    for (const Building& building : world.buildings()) {
        if (areNeighbours(building.shell.landblock, home)) addObject(building.shell, Kind::Shell);
    }
    for (const auto& [id, triangles] : grounds) {
        if (areNeighbours(id, home)) addPiece(triangles, {}, id, Kind::Terrain, raw(id));
    }
    pieceIndex_ = BoxIndex(pieceBounds_);
    cellIndex_ = BoxIndex(cellBounds);
}

void Solids::Region::addCell(const World& world, const Cell& cell) {
    cells_.push_back(&cell);
    const IndoorCell& indoor = *cell.indoor;
    const LandblockId block = landblockOf(cell.id);
    addPiece({indoor.shape, &indoor.shape->collision}, indoor.pose, block, Kind::CellPolygon, raw(cell.id));

    const Cell* land = world.find(cellIn(block, 1));
    const bool outdoorsKnown = land != nullptr && !land->land->standIn;
    std::vector<Polygon> openings;
    for (const Cell::Doorway& doorway : cell.doorways) {
        const bool known = doorway.leadsTo == CellId::None ? outdoorsKnown : doorway.neighbour != nullptr;
        if (!known) openings.push_back(*doorway.polygon);
    }
    if (openings.empty()) return;
    addPiece(std::make_shared<PolygonSet>(std::move(openings)), indoor.pose, block, Kind::Unknown, raw(cell.id));
}

void Solids::Region::addObject(const Object& object, Kind kind) {
    if (object.ignoredByViewer() || (object.state & object_state::ethereal) != 0) return;
    for (const Model::Mesh& mesh : object.shapes.meshes) {
        addPiece(mesh.polygons, mesh.pose, object.landblock, kind, raw(object.model));
    }
    if (object.shapes.meshes.empty() && !object.bounds.empty()) roundObjects_.push_back(&object);
}

void Solids::Region::addPiece(std::shared_ptr<const PolygonSet> polygons, Pose pose, LandblockId block, Kind kind,
                              std::uint32_t owner) {
    pose.origin += blockOffset(block, home_);
    pieceBounds_.push_back(pose.toParent(polygons->bounds()).padded(0.001F));
    pieces_.push_back({std::move(polygons), pose, kind, owner});
}

const Cell* Solids::Region::indoorCellAt(Vec3 point, float margin) const {
    const Cell* found = nullptr;
    cellIndex_.forEachNear({point, point}, [&](std::size_t index) {
        const Cell* cell = cells_[index];
        if (cell->isWithin(relativeTo(landblockOf(cell->id), home_, point), margin)) found = cell;
        return found == nullptr;
    });
    return found;
}

bool Solids::Region::isInsideRooms(Kind kind, Vec3 before, Vec3 after) const {
    const Cell* first = indoorCellAt(before, 0.001F);
    const Cell* second = first != nullptr ? indoorCellAt(after, 0.001F) : nullptr;
    if (second == nullptr) return false;
    return kind == Kind::Terrain || first->indoor->shape->walled || second->indoor->shape->walled;
}

std::optional<Solids::Hit> Solids::Region::crossing(Vec3 from, Vec3 to, float margin) const {
    const Box span = Box::spanning(from, to);
    std::array<std::optional<Hit>, 3> first; // Indoors, outdoors, unknown.
    pieceIndex_.forEachNear(span, [&](std::size_t index) {
        if (!pieceBounds_[index].overlaps(span)) return true;
        const Piece& piece = pieces_[index];
        const Vec3 localFrom = piece.pose.toLocal(from);
        const Vec3 localTo = piece.pose.toLocal(to);
        const bool unknown = piece.kind == Kind::Unknown;
        const bool outdoor = isOutdoorKind(piece.kind);
        piece.polygons->index().forEachNear(Box::spanning(localFrom, localTo).padded(0.001F), [&](std::size_t i) {
            const Polygon& polygon = piece.polygons->polygons()[i];
            const auto t = piercing(polygon, localFrom, localTo, unknown ? 0 : margin / piece.pose.scale);
            if (!t) return true;
            const Vec3 point = from + (to - from) * *t;
            const Vec3 nudge = glm::normalize(to - from) * 0.02F;
            std::optional<Hit>& slot = first[unknown ? 2 : (outdoor ? 1 : 0)];
            const float distance = glm::distance(from, point);
            if ((slot && slot->distance <= distance) ||
                (outdoor && isInsideRooms(piece.kind, point - nudge, point + nudge))) {
                return true;
            }
            slot = {piece.kind, piece.owner, polygon.id(), point, piece.pose.rotation * polygon.plane().normal,
                    distance};
            return true;
        });
        return true;
    });
    auto [indoors, outdoors, unknown] = first;
    // Beyond an unknown opening, the terrain or a shell may well be running through a room.
    if (outdoors && unknown && unknown->distance <= outdoors->distance + 0.02F) outdoors.reset();
    if (indoors && outdoors) return outdoors->distance < indoors->distance ? outdoors : indoors;
    return indoors ? indoors : (outdoors ? outdoors : unknown);
}

std::optional<Solids::Hit> Solids::Region::nearest(Vec3 point, float reach) const {
    const Box around = Box::around(point, reach);
    std::optional<Hit> best;
    pieceIndex_.forEachNear(around, [&](std::size_t index) {
        const Piece& piece = pieces_[index];
        if (!pieceBounds_[index].overlaps(around) || piece.kind == Kind::Unknown) return true;
        const Vec3 local = piece.pose.toLocal(point);
        const float localReach = reach / piece.pose.scale;
        piece.polygons->index().forEachNear(Box::around(local, localReach), [&](std::size_t i) {
            const Polygon& polygon = piece.polygons->polygons()[i];
            if (!(std::abs(polygon.plane().distance(local)) < localReach)) return true;
            const Exact closest = closestOnPolygon(polygon, local);
            const float distance = static_cast<float>(glm::distance(closest, Exact(local))) * piece.pose.scale;
            if (distance >= (best ? best->distance : reach)) return true;
            if (isOutdoorKind(piece.kind) && isInsideRooms(piece.kind, point, point)) return false;
            best = {piece.kind,
                    piece.owner,
                    polygon.id(),
                    piece.pose.toParent(Vec3(closest)),
                    piece.pose.rotation * polygon.plane().normal,
                    distance};
            return true;
        });
        return true;
    });
    return best;
}

bool Solids::Region::touchesRoundObject(Vec3 point, float reach) const {
    return std::ranges::any_of(roundObjects_, [&](const Object* object) {
        const Vec3 local = relativeTo(object->landblock, home_, point);
        const auto nearSphere = [&](const Sphere& sphere) {
            return glm::distance(local, sphere.centre) < sphere.radius + reach;
        };
        const auto nearCylinder = [&](const Cylinder& cylinder) {
            const Vec3 offset = local - cylinder.foot;
            return std::hypot(offset.x, offset.y) < cylinder.radius + reach && offset.z > -reach &&
                   offset.z < cylinder.height + reach;
        };
        return std::ranges::any_of(object->shapes.spheres, nearSphere) ||
               std::ranges::any_of(object->shapes.cylinders, nearCylinder);
    });
}

} // namespace flapscope
