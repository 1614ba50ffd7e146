#include "world/dump_file.hpp"

#include "base/text.hpp"
#include "world/enclosure.hpp"
#include "world/soundness.hpp"

#include <algorithm>

namespace flapscope {
namespace {

/// Metres by which a vertex may stray from where its plane says. Real dumps stay within 0.000003.
constexpr float dumpSlack = 0.005F;
constexpr std::size_t mostDumpVertices = 255;

Vec3 dumpedVector(const JsonValue& value) {
    return {value.at("X").number(), value.at("Y").number(), value.at("Z").number()};
}

/// Empty for a polygon without area, which the game drops too.
std::optional<Polygon> dumpedPolygon(const JsonValue& value) {
    const auto id = static_cast<std::uint16_t>(value.at("Id").whole(0xFFFF));
    std::vector<Vec3> vertices;
    for (const JsonValue& vertex : value.at("Vertices").items()) {
        vertices.push_back(vertex.checked(sound::point, dumpedVector(vertex)));
    }
    if (vertices.size() > mostDumpVertices) value.fail(fmt::format("it has over {} vertices", mostDumpVertices));
    if (const auto count = value.find("NumPoints"); count && count->whole() != vertices.size()) {
        count->fail(fmt::format("Vertices has {}", vertices.size()));
    }
    const Polygon derived(id, vertices);
    if (derived.isDegenerate()) return std::nullopt;

    const JsonValue stored = value.at("Plane");
    const Plane plane = stored.checked(sound::plane, Plane{dumpedVector(stored.at("Normal")), stored.at("D").number()});
    if (glm::dot(plane.normal, derived.plane().normal) < 0.99F ||
        std::abs(plane.distance(derived.centre())) > dumpSlack) {
        stored.fail("it is not the plane of the vertices, taken counter-clockwise");
    }
    return Polygon(id, std::move(vertices), plane);
}

std::vector<Polygon> dumpedPolygons(const JsonValue& list, std::size_t limit) {
    const std::vector<JsonValue> items = list.items();
    if (items.size() > limit) list.fail(fmt::format("it has more than the limit of {} polygons", limit));
    std::vector<Polygon> polygons;
    for (const JsonValue& item : items) {
        if (std::optional<Polygon> polygon = dumpedPolygon(item)) polygons.push_back(std::move(*polygon));
    }
    return polygons;
}

/// The matrix is for row vectors, so its rows are our columns.
Pose dumpedPose(const JsonValue& matrix) {
    const auto entry = [&](int row, int column) { return matrix.at(fmt::format("M{}{}", row, column)).number(); };
    const auto row = [&](int index) { return Vec3{entry(index, 1), entry(index, 2), entry(index, 3)}; };
    return matrix.checked(sound::pose, Pose{row(4), glm::mat3(row(1), row(2), row(3))});
}

std::vector<Portal> dumpedPortals(const JsonValue& list) {
    std::vector<Portal> portals;
    for (const JsonValue& item : list.items()) {
        portals.push_back({static_cast<std::uint16_t>(item.at("OtherCellId").whole(0xFFFF)),
                           static_cast<std::uint16_t>(item.at("PolygonId").whole(0xFFFF)),
                           (item.at("Flags").whole(0xFFFF) & 2U) != 0});
    }
    if (portals.size() > sound::mostPortals) list.fail(fmt::format("it has over {} portals", sound::mostPortals));
    return portals;
}

/// Polygons that should bound a convex cell, and their distinct planes, facing in.
class Hull {
public:
    void add(const Polygon& polygon, bool facesIn, std::string_view role) {
        polygons_.push_back(polygon);
        const Plane plane = facesIn ? polygon.plane() : polygon.plane().flipped();
        const bool isKnown = std::ranges::any_of(planes_, [&](const Plane& known) {
            return glm::distance(known.normal, plane.normal) < 1e-5F && std::abs(known.d - plane.d) < 1e-4F;
        });
        if (isKnown) return;
        planes_.push_back(plane);
        planeNames_.push_back(fmt::format("{} {}", role, polygon.id()));
    }

    void requireConvex() const {
        for (std::size_t i = 0; i < planes_.size(); ++i) {
            float deepest = 0;
            for (const Polygon& polygon : polygons_) {
                for (const Vec3 vertex : polygon.vertices()) deepest = std::max(deepest, -planes_[i].distance(vertex));
            }
            if (deepest <= dumpSlack) continue;
            refuse("it is not convex: a vertex lies {:.3f} m behind {}. A dump cannot say what such a cell holds; "
                   "leave it out, or use the game's DAT files",
                   deepest, planeNames_[i]);
        }
    }

    [[nodiscard]] bool isClosed() const { return isEnclosed(planes_, polygons_); }
    [[nodiscard]] const std::vector<Plane>& planes() const { return planes_; }

private:
    std::vector<Polygon> polygons_;
    std::vector<Plane> planes_;
    std::vector<std::string> planeNames_;
};

// A dump has no containment BSP. That the cell is what its own faces enclose is inferred.
void shapeCell(CellDump& dump, std::vector<Polygon> collision, std::vector<Polygon> drawn) {
    auto shape = std::make_shared<CellShape>();
    Hull doorways;
    for (const Portal& portal : dump.cell.portals) {
        const auto polygon = std::ranges::find(drawn, portal.polygon, &Polygon::id);
        if (polygon == drawn.end()) continue; // Upstream passes over such a portal.
        doorways.add(*polygon, portal.inFront, "portal polygon");
        if (shape->opening(portal.polygon) == nullptr) shape->openings.push_back(*polygon);
    }
    Hull hull = doorways;
    for (const Polygon& polygon : collision) hull.add(polygon, true, "collision polygon");
    hull.requireConvex();

    shape->walled = hull.isClosed();
    if (!shape->walled) {
        Hull room = doorways;
        for (const Polygon& polygon : drawn) {
            if (shape->opening(polygon.id()) != nullptr) continue;
            room.add(polygon, true, "drawn polygon");
            hull.add(polygon, true, "drawn polygon");
        }
        if (room.isClosed()) hull = room;
        hull.requireConvex();
        dump.bounded = hull.isClosed();
        shape->openings = std::move(drawn);
    }
    shape->volume = hull.planes();
    shape->collision = PolygonSet(std::move(collision));
    shape->bounds = shape->collision.bounds();
    for (const Polygon& polygon : shape->openings) shape->bounds.add(polygon.bounds());
    dump.cell.shape = std::move(shape);
}

} // namespace

CellDump readCellDump(const JsonValue& document) {
    CellDump dump;
    const JsonValue id = document.at("CellId");
    dump.id = id.checked(sound::indoorCell, CellId{id.id()});
    try {
        dump.cell.pose = dumpedPose(document.at("WorldTransform"));
        dump.cell.portals = dumpedPortals(document.at("Portals"));
        for (const JsonValue& item : document.at("VisibleCellIds").items()) {
            dump.cell.visible.push_back(item.checked(sound::indoorCell, CellId{item.id()}));
        }
        std::vector<Polygon> collision = dumpedPolygons(document.at("ResolvedPolygons"), mostCellPolygons);
        shapeCell(dump, std::move(collision), dumpedPolygons(document.at("PortalPolygons"), mostCellPolygons));
    } catch (const InputError& error) {
        refuse("cell {}: {}", hexId(dump.id), error.what());
    }
    return dump;
}

MeshDump readMeshDump(const JsonValue& document) {
    const ModelId id{document.at("GfxObjId").id()};
    if (raw(id) >> 24U != 1) refuse("GfxObjId: {} is not the id of a GfxObj", hexId(id));
    try {
        return {id, std::make_shared<PolygonSet>(dumpedPolygons(document.at("ResolvedPolygons"), 0xFFFF))};
    } catch (const InputError& error) {
        refuse("model {}: {}", hexId(id), error.what());
    }
}

} // namespace flapscope
