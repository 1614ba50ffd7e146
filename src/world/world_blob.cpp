#include "world/world_blob.hpp"

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "world/soundness.hpp"
#include "world/world_subset.hpp"

#include <algorithm>

namespace flapscope {
namespace {

/// Saved captures hold this layout (docs/worlds.md). A change needs a new number, and the old reader kept.
constexpr std::uint32_t blobVersion = 2;
static_assert(sizeof(Pose) == 52 && sizeof(Box) == 24 && sizeof(Plane) == 16 && sizeof(Sphere) == 16 &&
                  sizeof(Cylinder) == 20,
              "These are stored as the floats that they consist of");

class BlobWriter {
public:
    std::string write(const WorldParts& parts) {
        out_.u32(blobVersion);
        list(parts.cells, [&](const auto& entry) { cell(entry.first, entry.second); });
        list(parts.landblocks, [&](const auto& entry) {
            out_.write(entry.first);
            out_.flag(entry.second.standIn);
            out_.write(entry.second.terrain.heights());
            out_.write(entry.second.terrain.types());
        });
        list(parts.models, [&](const auto& entry) { model(entry.first, entry.second); });
        list(parts.objects, [&](const Placement& object) {
            out_.write(object.model);
            out_.write(object.cell);
            out_.write(object.pose);
            out_.u32(object.state);
            out_.flag(object.creature);
        });
        list(parts.buildings, [&](const BuildingPlacement& building) {
            out_.write(building.landblock);
            out_.write(building.pose);
            out_.flag(building.shell.has_value());
            if (building.shell) out_.write(*building.shell);
            out_.countedArray(building.entrances);
        });
        list(parts.names, [&](const auto& entry) {
            out_.write(entry.first);
            out_.text(entry.second);
        });
        list(*parts.reach, [&](const auto& entry) {
            out_.write(entry.first);
            out_.write(entry.second);
        });
        return out_.bytes();
    }

private:
    template <class Items, class Write> void list(const Items& items, Write writeItem) {
        out_.u32(items.size());
        for (const auto& item : items) writeItem(item);
    }

    /// Writes the number of a shared thing, and says whether this is its first mention, which the thing must follow.
    bool introduce(std::map<const void*, std::size_t>& numbers, const void* thing) {
        const auto [entry, isNew] = numbers.emplace(thing, numbers.size());
        out_.u32(entry->second);
        return isNew;
    }

    void polygons(const std::vector<Polygon>& all) {
        list(all, [&](const Polygon& polygon) {
            out_.u16(polygon.id());
            out_.write(polygon.plane());
            out_.countedArray(polygon.vertices());
        });
    }

    void polygonSet(const PolygonSet& set) {
        polygons(set.polygons());
        list(set.tree(), [&](const BspNode& node) {
            out_.write(node.plane);
            out_.write(node.bounds);
            out_.u32(node.positive);
            out_.u32(node.negative);
            out_.countedArray(node.polygons);
        });
    }

    void cell(CellId id, const IndoorCell& indoor) {
        out_.write(id);
        out_.write(indoor.pose);
        if (introduce(shapes_, indoor.shape.get())) {
            polygonSet(indoor.shape->collision);
            out_.countedArray(indoor.shape->volume);
            polygons(indoor.shape->openings);
            out_.write(indoor.shape->bounds);
            out_.flag(indoor.shape->walled);
        }
        list(indoor.portals, [&](const Portal& portal) {
            out_.u16(portal.otherCell);
            out_.u16(portal.polygon);
            out_.flag(portal.inFront);
        });
        out_.countedArray(indoor.visible);
        out_.flag(indoor.seenOutside);
    }

    void model(ModelId id, const Model& shapes) {
        out_.write(id);
        list(shapes.meshes, [&](const Model::Mesh& mesh) {
            if (introduce(meshes_, mesh.polygons.get())) polygonSet(*mesh.polygons);
            out_.write(mesh.pose);
            out_.flag(mesh.firstPart);
        });
        out_.countedArray(shapes.cylinders);
        out_.countedArray(shapes.spheres);
    }

    ByteWriter out_;
    std::map<const void*, std::size_t> shapes_;
    std::map<const void*, std::size_t> meshes_;
};

// The items of a braced list are evaluated in order, and this relies on it.
class BlobReader {
public:
    explicit BlobReader(std::string_view blob) : in_(blob) {}

    WorldParts read() {
        const std::uint32_t version = in_.u32();
        if (version == 0 || version > blobVersion) {
            refuse("its layout is version {}, and this flapscope reads up to version {}", version, blobVersion);
        }
        WorldParts parts;
        repeat([&] {
            const CellId id = sound::indoorCell(in_.read<CellId>());
            parts.cells[id] = cell();
        });
        repeat([&] {
            const auto id = in_.read<LandblockId>();
            const bool standIn = flag();
            const auto heights = in_.read<Terrain::Heights>();
            parts.landblocks.emplace(id, Landblock{sound::terrain(id, heights, in_.read<Terrain::Types>()), standIn});
        });
        repeat([&] {
            const auto id = in_.read<ModelId>();
            parts.models[id] = model();
        });
        repeat([&] {
            parts.objects.push_back(
                {in_.read<ModelId>(), sound::anyCell(in_.read<CellId>()), pose(), in_.u32(), flag()});
        });
        repeat([&] {
            parts.buildings.push_back({in_.read<LandblockId>(), pose(),
                                       flag() ? std::optional(in_.read<ModelId>()) : std::nullopt,
                                       in_.countedArray<CellId>()});
        });
        repeat([&] {
            const auto id = in_.read<CellId>();
            parts.names[id] = excerpt(in_.text(), 200);
        });
        if (version >= 2) parts.reach = reach();
        if (in_.remaining() != 0) refuse("it is longer than its contents");
        return parts;
    }

private:
    template <class Read> void repeat(Read readItem) {
        for (std::size_t left = in_.count(1); left > 0; --left) readItem();
    }

    template <class Thing, class Read>
    std::shared_ptr<const Thing> shared(std::vector<std::shared_ptr<const Thing>>& known, Read readThing) {
        const std::size_t number = in_.u32();
        if (number > known.size()) refuse("it refers to a shape that it does not hold");
        if (number == known.size()) known.push_back(std::make_shared<Thing>(readThing()));
        return known[number];
    }

    bool flag() { return in_.u8() != 0; }
    Pose pose() { return sound::pose(in_.read<Pose>()); }

    std::vector<Polygon> polygons() {
        std::vector<Polygon> all;
        repeat([&] {
            const std::uint16_t id = in_.u16();
            const Plane plane = sound::plane(in_.read<Plane>());
            std::vector<Vec3> vertices = in_.countedArray<Vec3>();
            if (vertices.size() < 3 || vertices.size() > 255) refuse("a polygon has {} vertices", vertices.size());
            std::ranges::for_each(vertices, sound::point);
            all.emplace_back(id, std::move(vertices), plane);
        });
        return all;
    }

    PolygonSet polygonSet() {
        std::vector<Polygon> all = polygons();
        std::vector<BspNode> tree;
        repeat([&] {
            tree.push_back(
                {in_.read<Plane>(), in_.read<Sphere>(), in_.u32(), in_.u32(), in_.countedArray<std::uint32_t>()});
        });
        return sound::polygonSet(std::move(all), std::move(tree));
    }

    CellShape shape() {
        CellShape result{polygonSet(), in_.countedArray<Plane>(), polygons(), in_.read<Box>(), flag()};
        if (result.volume.size() > sound::mostPlanes) refuse("a cell has over {} planes", sound::mostPlanes);
        std::ranges::for_each(result.volume, sound::plane);
        if (result.bounds.empty()) {
            result.bounds = {};
        } else { // The corner of a box can be further out than any point that it bounds.
            result.bounds = Box::spanning(sound::point(result.bounds.low / 2.0F) * 2.0F,
                                          sound::point(result.bounds.high / 2.0F) * 2.0F);
        }
        return result;
    }

    IndoorCell cell() {
        IndoorCell result{pose(), shared(shapes_, [&] { return shape(); }), {}, {}};
        if (result.pose.scale != 1) refuse("a cell is scaled");
        repeat([&] { result.portals.push_back({in_.u16(), in_.u16(), flag()}); });
        if (result.portals.size() > sound::mostPortals) refuse("a cell has over {} portals", sound::mostPortals);
        result.visible = in_.countedArray<CellId>();
        result.seenOutside = flag();
        return result;
    }

    WorldReach reach() {
        WorldReach boxes;
        repeat([&] {
            const auto id = in_.read<CellId>();
            boxes[id] = in_.read<Box>();
        });
        return boxes;
    }

    Model model() {
        Model result;
        repeat([&] { result.meshes.push_back({shared(meshes_, [&] { return polygonSet(); }), pose(), flag()}); });
        result.cylinders = in_.countedArray<Cylinder>();
        result.spheres = in_.countedArray<Sphere>();
        return sound::model(std::move(result));
    }

    ByteReader in_;
    std::vector<std::shared_ptr<const CellShape>> shapes_;
    std::vector<std::shared_ptr<const PolygonSet>> meshes_;
};

} // namespace

std::string encodeWorld(const World& world, const WorldReach& reach) {
    return BlobWriter().write(partsWithin(world, reach));
}

WorldParts decodeWorld(std::string_view blob) {
    try {
        return BlobReader(blob).read();
    } catch (const InputError& error) {
        refuse("the capture's geometry cannot be read: {}", error.what());
    }
}

} // namespace flapscope
