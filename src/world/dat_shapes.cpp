#include "world/dat_shapes.hpp"

#include "world/enclosure.hpp"
#include "world/soundness.hpp"

#include <algorithm>

namespace flapscope::dat {
namespace {

static_assert(sizeof(Plane) == 16 && sizeof(Sphere) == 16, "These are read as the game stores them");

std::size_t shortCount(ByteReader& in) {
    const std::size_t first = in.u8();
    if (first < 0x80) return first;
    const std::size_t high = (first & 0x3FU) << 8U | in.u8();
    return first < 0xC0 ? high : high << 16U | in.u16();
}

Vertices readVertices(ByteReader& in) {
    if (const std::uint32_t type = in.u32(); type != 1) refuse("its vertices are of the unknown type {}", type);
    Vertices vertices;
    for (std::size_t left = in.count(28); left > 0; --left) {
        const std::uint16_t id = in.u16();
        const std::size_t texturePoints = in.u16();
        vertices[id] = in.read<Vec3>();
        in.skip(sizeof(Vec3) + texturePoints * 8);
    }
    return vertices;
}

PolygonTable readPolygonTable(ByteReader& in, std::size_t count) {
    constexpr unsigned noFrontTexture = 4;
    constexpr unsigned noBackTexture = 8;
    constexpr std::uint32_t twoSurfaces = 2;
    PolygonTable table;
    for (std::size_t left = in.fitting(count, 12); left > 0; --left) {
        const std::uint16_t id = in.u16();
        const std::size_t corners = in.u8();
        const unsigned stippling = in.u8();
        const std::uint32_t sides = in.u32();
        in.skip(4);
        table[id] = in.array<std::uint16_t>(corners);
        if ((stippling & noFrontTexture) == 0) in.skip(corners);
        if (sides == twoSurfaces && (stippling & noBackTexture) == 0) in.skip(corners);
    }
    return table;
}

enum class TreeKind : std::uint8_t { Cell, Physics, Drawing };

struct StoredTree {
    std::vector<BspNode> nodes;
    std::vector<bool> hasPlane;
};

/// Appends a node and all below it, and returns its index.
std::uint32_t readNode(ByteReader& in, TreeKind kind, std::size_t depth, StoredTree& tree) {
    if (depth >= deepestBsp) refuse("a BSP is deeper than the limit of {} levels", deepestBsp);
    const std::string_view backwards = in.take(4);
    const std::string tag(backwards.rbegin(), backwards.rend());
    const auto index = static_cast<std::uint32_t>(tree.nodes.size());
    tree.nodes.emplace_back();
    tree.hasPlane.push_back(false);

    BspNode node;
    if (tag == "LEAF") {
        in.skip(4);
        if (kind == TreeKind::Physics) {
            in.skip(4);
            node.bounds = in.read<Sphere>();
            for (const std::uint16_t id : in.countedArray<std::uint16_t>()) node.polygons.push_back(id);
        }
    } else {
        node.plane = in.read<Plane>();
        tree.hasPlane[index] = tag != "BPOL" || sound::isPlane(node.plane);
        const bool both = tag == "BPnN" || tag == "BPIN" || tag == "PORT";
        if (both || tag == "BPnn" || tag == "BPIn") node.positive = readNode(in, kind, depth + 1, tree);
        if (both || tag == "BpnN" || tag == "BpIN") node.negative = readNode(in, kind, depth + 1, tree);
        if (kind != TreeKind::Cell) node.bounds = in.read<Sphere>();
        if (kind == TreeKind::Drawing) {
            const std::size_t polygons = in.count(2);
            const std::size_t portals = tag == "PORT" ? in.count(4) : 0;
            in.skip(polygons * 2 + portals * 4);
        }
    }
    tree.nodes[index] = std::move(node);
    return index;
}

StoredTree readTree(ByteReader& in, TreeKind kind) {
    StoredTree tree;
    readNode(in, kind, 0, tree);
    return tree;
}

/// A cell is what lies in front of the planes along the positive children, the last childless one included.
std::vector<Plane> positiveChain(const StoredTree& tree) {
    std::vector<Plane> planes;
    std::uint32_t node = 0;
    do {
        if (tree.hasPlane[node]) planes.push_back(tree.nodes[node].plane);
        node = tree.nodes[node].positive;
    } while (node != 0);
    return planes;
}

Polygon resolvedPolygon(const PolygonTable::value_type& stored, const Vertices& vertices) {
    std::vector<Vec3> corners;
    for (const std::uint16_t id : stored.second) {
        const auto found = vertices.find(id);
        if (found == vertices.end()) refuse("polygon {} names vertex {}, which does not exist", stored.first, id);
        corners.push_back(sound::point(found->second));
    }
    return {stored.first, std::move(corners)};
}

PolygonSet resolvedSet(const PolygonTable& table, const Vertices& vertices, std::vector<BspNode> tree) {
    std::vector<Polygon> polygons;
    for (const auto& stored : table) {
        Polygon polygon = resolvedPolygon(stored, vertices);
        if (!polygon.isDegenerate()) polygons.push_back(std::move(polygon));
    }
    for (BspNode& node : tree) {
        std::vector<std::uint32_t> indices;
        for (const std::uint32_t id : node.polygons) {
            if (!table.contains(static_cast<std::uint16_t>(id))) refuse("its BSP names the absent polygon {}", id);
            const auto found = std::ranges::lower_bound(polygons, id, {}, &Polygon::id);
            if (found == polygons.end() || found->id() != id) continue;
            indices.push_back(static_cast<std::uint32_t>(found - polygons.begin()));
        }
        node.polygons = std::move(indices);
    }
    return sound::polygonSet(std::move(polygons), std::move(tree));
}

CellStruct readCellStruct(ByteReader& in) {
    const std::size_t drawnCount = in.u32();
    const std::size_t collisionCount = in.u32();
    const std::size_t portalCount = in.count(2);
    CellStruct result;
    result.vertices = readVertices(in);
    result.drawn = readPolygonTable(in, drawnCount);
    in.skip(portalCount * 2);
    in.alignTo4();
    result.volume = positiveChain(readTree(in, TreeKind::Cell));
    result.collision = readPolygonTable(in, collisionCount);
    result.tree = readTree(in, TreeKind::Physics).nodes;
    if (in.u32() != 0) readTree(in, TreeKind::Drawing);
    in.alignTo4();
    return result;
}

} // namespace

Environment readEnvironment(ByteReader& in) {
    Environment environment;
    for (std::size_t left = in.count(24); left > 0; --left) {
        const std::uint32_t key = in.u32();
        environment[key] = readCellStruct(in);
    }
    return environment;
}

std::shared_ptr<const CellShape> shapeOf(const CellStruct& source, const std::vector<std::uint16_t>& portalPolygons) {
    auto shape = std::make_shared<CellShape>();
    shape->collision = resolvedSet(source.collision, source.vertices, source.tree);
    for (const Plane& plane : source.volume) shape->volume.push_back(sound::plane(plane));
    for (const auto& [id, vertex] : source.vertices) shape->bounds.add(sound::point(vertex));

    const auto addOpenings = [&](bool portals) {
        for (const auto& stored : source.drawn) {
            if ((std::ranges::count(portalPolygons, stored.first) > 0) != portals) continue;
            Polygon polygon = resolvedPolygon(stored, source.vertices);
            if (!polygon.isDegenerate()) shape->openings.push_back(std::move(polygon));
        }
    };
    addOpenings(true);
    std::vector<Polygon> faces = shape->collision.polygons();
    faces.insert(faces.end(), shape->openings.begin(), shape->openings.end());
    shape->walled = isEnclosed(shape->volume, faces);
    if (!shape->walled) addOpenings(false);
    return shape;
}

std::shared_ptr<const PolygonSet> readGfxObj(ByteReader& in) {
    constexpr std::uint32_t hasPhysics = 1;
    constexpr std::uint32_t hasDrawing = 2;
    constexpr std::uint32_t hasDetailLevels = 8;
    const std::uint32_t flags = in.u32();
    in.skip(in.fitting(shortCount(in), 4) * 4); // Surfaces.
    const Vertices vertices = readVertices(in);
    std::shared_ptr<const PolygonSet> physics;
    if ((flags & hasPhysics) != 0) {
        const PolygonTable table = readPolygonTable(in, shortCount(in));
        physics = std::make_shared<PolygonSet>(resolvedSet(table, vertices, readTree(in, TreeKind::Physics).nodes));
    }
    in.skip(sizeof(Vec3));
    if ((flags & hasDrawing) != 0) {
        readPolygonTable(in, shortCount(in));
        readTree(in, TreeKind::Drawing);
    }
    if ((flags & hasDetailLevels) != 0) in.skip(4);
    return physics;
}

} // namespace flapscope::dat
