#include "support/files.hpp"
#include "support/sweeps.hpp"
#include "system/files.hpp"
#include "world/dat_world.hpp"
#include "world/json_input.hpp"
#include "world/load_world.hpp"

namespace flapscope::test {
namespace {

/// The reference pair, against what ACE's reader found in it.
class ReferencePair : public testing::Test {
protected:
    void SetUp() override { SKIP_WITHOUT_SHARED_DATA(); }

    static DatFile open(const std::string& name) { return DatFile::open(sharedPath("data/dat/" + name)); }

    static JsonValue expected(std::string_view section) {
        static const JsonValue all =
            JsonValue::parse(readWholeFile(sharedPath("data/dat/expected.json"), largestJsonFile));
        return all.at(section);
    }

    /// Calls check(id, expected value, reader after the id) for every record of a section.
    template <class Check>
    static void forEachRecord(const std::string& fileName, std::string_view section, Check check) {
        DatFile file = open(fileName);
        ASSERT_FALSE(expected(section).keys().empty());
        for (const std::string& key : expected(section).keys()) {
            SCOPED_TRACE(key);
            const JsonValue value = expected(section).at(key);
            const std::string bytes = file.read(file.find(parseHex(key).value()).value());
            if (const auto size = value.find("bytes")) {
                EXPECT_EQ(bytes.size(), size->whole());
            }
            ByteReader in(bytes);
            const std::uint32_t id = in.u32();
            check(id, value, in);
            EXPECT_EQ(in.remaining(), 0U);
        }
    }
};

Vec3 listedPoint(const JsonValue& list) {
    return {list.items()[0].number(), list.items()[1].number(), list.items()[2].number()};
}

void expectBox(const Box& box, const JsonValue& expected) {
    EXPECT_TRUE(isNear(box.low, listedPoint(expected.at("min"))));
    EXPECT_TRUE(isNear(box.high, listedPoint(expected.at("max"))));
}

void expectFrame(const Pose& pose, const JsonValue& frame) {
    const std::vector<JsonValue> q = frame.at("wxyz").items();
    const Vec3 axis{q[1].number(), q[2].number(), q[3].number()};
    const Vec3 probe{1, 2, 3};
    const Vec3 turned = probe + 2.0F * glm::cross(axis, glm::cross(axis, probe) + q[0].number() * probe);
    EXPECT_TRUE(isNear(pose.origin, listedPoint(frame.at("origin"))));
    EXPECT_TRUE(isNear(pose.rotation * probe, turned));
}

/// Calls check(item, expected item) for two lists of the same length.
template <class Items, class Check> void expectEach(const Items& items, const JsonValue& list, Check check) {
    const std::vector<JsonValue> expected = list.items();
    ASSERT_EQ(items.size(), expected.size());
    for (std::size_t i = 0; i < items.size(); ++i) check(items[i], expected[i]);
}

void expectObject(const Placement& object, const JsonValue& expected) {
    EXPECT_EQ(raw(object.model), expected.at("model").id());
    expectFrame(object.pose, expected.at("frame"));
}

void expectSphere(const Sphere& sphere, const JsonValue& expected) {
    EXPECT_TRUE(isNear(sphere.centre, listedPoint(expected.at("centre"))));
    EXPECT_NEAR(sphere.radius, expected.at("radius").number(), 1e-4);
}

std::size_t nodeCount(const JsonValue& byTag) {
    std::size_t total = 0;
    for (const std::string& tag : byTag.keys()) total += byTag.at(tag).whole();
    return total;
}

std::uint32_t crc32(std::uint32_t crc, std::string_view bytes) {
    crc = ~crc;
    for (const char byte : bytes) {
        crc ^= static_cast<std::uint8_t>(byte);
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1U ^ (crc & 1U) * 0xEDB88320U;
    }
    return ~crc;
}

TEST_F(ReferencePair, EveryRecordOfBothContainers) {
    for (const std::string name : {"client_cell_1.dat", "client_portal.dat"}) {
        const JsonValue facts = expected("files").at(name);
        DatFile file = open(name);
        EXPECT_EQ(static_cast<std::uint32_t>(file.kind()), facts.at("dataSet").whole());
        const std::vector<DatFile::Entry> entries = file.list(0, 0xFFFFFFFF);
        EXPECT_EQ(file.bytesRead(), facts.at("directoryNodes").whole() * std::size_t{1716});
        EXPECT_EQ(entries.size(), facts.at("records").whole());
        EXPECT_EQ(file.iteration(), facts.at("iteration").whole());
        std::uint32_t crc = 0;
        std::size_t size = 0;
        for (const DatFile::Entry& entry : entries) {
            crc = crc32(crc, file.read(file.find(entry.id).value()));
            size += entry.size;
        }
        EXPECT_EQ(size, facts.at("recordBytes").whole());
        EXPECT_EQ(crc, facts.at("crc32OfRecordsInIdOrder").id());
    }
}

TEST_F(ReferencePair, HeightsOfTheRegionAndTheLandblocks) {
    const auto expectHeight = [](float height, const JsonValue& value) { EXPECT_NEAR(height, value.number(), 2e-4); };
    DatFile portalFile = open("client_portal.dat");
    const std::string region = portalFile.read(portalFile.find(expected("region").at("id").id()).value()).substr(4);
    ByteReader regionReader(region);
    expectEach(dat::readRegion(regionReader), expected("region").at("heightTable"), expectHeight);

    forEachRecord("client_cell_1.dat", "landBlocks", [&](std::uint32_t id, const JsonValue& value, ByteReader& in) {
        EXPECT_EQ(dat::readLandBlock(in).hasInfo, value.at("hasInfo").flag());
        const LandblockId block = landblockOf(CellId{id});
        const LoadedWorld loaded = loadWorld({sharedPath("data/dat")}, {block});
        expectEach(loaded.world->parts().landblocks.at(block).terrain.heights(), value.at("vertexZ"), expectHeight);
    });
}

TEST_F(ReferencePair, LandBlockInfos) {
    forEachRecord("client_cell_1.dat", "landBlockInfos", [](std::uint32_t id, const JsonValue& value, ByteReader& in) {
        const dat::LandBlockInfo info = dat::readLandBlockInfo(in, landblockOf(CellId{id}));
        expectEach(info.objects, value.at("objects"), expectObject);
        expectEach(info.buildings, value.at("buildings"), [](const BuildingPlacement& building, const JsonValue& each) {
            expectObject({building.shell.value(), CellId::None, building.pose}, each);
            expectEach(building.entrances, each.at("portals"),
                       [](CellId cell, const JsonValue& portal) { EXPECT_EQ(lowWord(cell), portal.at("cell").id()); });
        });
    });
}

TEST_F(ReferencePair, Cells) {
    const LoadedWorld loaded =
        loadWorld({sharedPath("data/dat")}, {LandblockId{0x0190}, LandblockId{0xA9B4}, LandblockId{0xAAB4}});
    EXPECT_EQ(loaded.world->parts().cells.size(), expected("cells").keys().size());
    forEachRecord("client_cell_1.dat", "cells", [&](std::uint32_t id, const JsonValue& value, ByteReader& in) {
        const dat::EnvCell record = dat::readEnvCell(in, CellId{id});
        EXPECT_EQ(record.environment, value.at("environment").id());
        EXPECT_EQ(record.cellStruct, value.at("cellStruct").whole());
        expectEach(record.objects, value.at("objects"), expectObject);

        const IndoorCell& cell = loaded.world->parts().cells.at(CellId{id});
        EXPECT_EQ(cell.seenOutside, (value.at("flags").whole() & 1U) != 0);
        EXPECT_TRUE(cell.shape->walled);
        expectFrame(cell.pose, value.at("frame"));
        expectEach(cell.visible, value.at("visible"),
                   [](CellId seen, const JsonValue& low) { EXPECT_EQ(lowWord(seen), low.id()); });
        expectEach(cell.portals, value.at("portals"), [](const Portal& portal, const JsonValue& each) {
            EXPECT_EQ(portal.otherCell, each.at("cell").id());
            EXPECT_EQ(portal.polygon, each.at("polygon").whole());
            EXPECT_EQ(portal.inFront, (each.at("flags").whole() & 2U) != 0);
        });
        Box box;
        for (const auto* polygons : {&cell.shape->collision.polygons(), &cell.shape->openings}) {
            for (const Polygon& polygon : *polygons) {
                for (const Vec3 vertex : polygon.vertices()) box.add(cell.pose.toParent(vertex));
            }
        }
        expectBox(box, value.at("worldBox"));
    });
}

TEST_F(ReferencePair, Environments) {
    forEachRecord("client_portal.dat", "environments", [](std::uint32_t, const JsonValue& value, ByteReader& in) {
        const dat::Environment environment = dat::readEnvironment(in);
        EXPECT_EQ(environment.size(), value.at("cellStructs").keys().size());
        for (const auto& [key, stored] : environment) {
            const JsonValue facts = value.at("cellStructs").at(std::to_string(key));
            EXPECT_EQ(stored.vertices.size(), facts.at("vertices").whole());
            EXPECT_EQ(stored.drawn.size(), facts.at("polygons").whole());
            std::vector<std::uint16_t> portals;
            for (const JsonValue& id : facts.at("portals").items())
                portals.push_back(static_cast<std::uint16_t>(id.whole()));
            const auto shape = dat::shapeOf(stored, portals);
            EXPECT_EQ(shape->collision.polygons().size(), facts.at("physicsPolygons").whole());
            EXPECT_EQ(shape->collision.tree().size(), nodeCount(facts.at("physicsBsp")));
            EXPECT_EQ(shape->volume.size(), nodeCount(facts.at("cellBsp")));
            for (const std::uint16_t id : portals) EXPECT_NE(shape->opening(id), nullptr);
        }
    });
}

TEST_F(ReferencePair, GfxObjs) {
    forEachRecord("client_portal.dat", "gfxObjs", [](std::uint32_t, const JsonValue& value, ByteReader& in) {
        const std::shared_ptr<const PolygonSet> set = dat::readGfxObj(in);
        ASSERT_EQ(set != nullptr, value.find("physicsBsp").has_value());
        if (!set) return;
        EXPECT_EQ(set->polygons().size(), value.at("physicsPolygons").whole());
        EXPECT_EQ(set->tree().size(), nodeCount(value.at("physicsBsp")));
        expectSphere(set->tree()[0].bounds, value.at("physicsSphere"));
        expectBox(set->bounds(), value.at("localBox"));
    });
}

TEST_F(ReferencePair, Setups) {
    forEachRecord("client_portal.dat", "setups", [](std::uint32_t, const JsonValue& value, ByteReader& in) {
        const dat::Setup setup = dat::readSetup(in);
        using Part = dat::Setup::Part;
        expectEach(setup.parts, value.at("parts"),
                   [](const Part& part, const JsonValue& id) { EXPECT_EQ(raw(part.model), id.id()); });
        const JsonValue placements = value.at("placements");
        expectEach(setup.parts, placements.at(placements.find("101") ? "101" : "0").at("frames"),
                   [](const Part& part, const JsonValue& frame) { expectFrame(part.pose, frame); });
        if (!value.at("scales").items().empty()) {
            expectEach(setup.parts, value.at("scales"), [](const Part& part, const JsonValue& scale) {
                EXPECT_FLOAT_EQ(part.pose.scale, listedPoint(scale).z);
            });
        }
        expectEach(setup.spheres, value.at("spheres"), expectSphere);
        expectEach(setup.cylinders, value.at("cylinders"), [](const Cylinder& cylinder, const JsonValue& each) {
            EXPECT_TRUE(isNear(cylinder.foot, listedPoint(each.at("foot"))));
            EXPECT_FLOAT_EQ(cylinder.radius, each.at("radius").number());
            EXPECT_FLOAT_EQ(cylinder.height, each.at("height").number());
        });
    });
}

TEST_F(ReferencePair, ItsPolygonsAreThoseOfTheRealDumpsBitForBit) {
    const LoadedWorld dats = loadWorld({sharedPath("data/dat")}, {LandblockId{0xA9B4}});
    const LoadedWorld dumps = loadWorld({sharedPath("data/holtburg")}, {});
    ASSERT_EQ(dumps.world->parts().cells.size(), 22U);
    for (const auto& [id, dumped] : dumps.world->parts().cells) {
        EXPECT_TRUE(dumped.shape->walled && dumped.seenOutside) << hexId(id);
        const std::vector<Polygon>& stored = dats.world->parts().cells.at(id).shape->collision.polygons();
        for (const Polygon& polygon : dumped.shape->collision.polygons()) {
            const auto twin = std::ranges::find(stored, polygon.id(), &Polygon::id);
            ASSERT_NE(twin, stored.end());
            EXPECT_TRUE(twin->plane().normal == polygon.plane().normal && twin->plane().d == polygon.plane().d);
        }
    }
}

} // namespace
} // namespace flapscope::test
