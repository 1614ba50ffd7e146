#include "base/bytes.hpp"
#include "support/files.hpp"
#include "support/oracle.hpp"
#include "support/sweeps.hpp"
#include "support/worlds.hpp"
#include "world/load_world.hpp"
#include "world/world_blob.hpp"

namespace flapscope::test {
namespace {

WorldReach reachOf(std::span<const ViewerInput> inputs) {
    WorldReach reach;
    for (const ViewerInput& input : inputs) {
        reach[input.playerCell].add(Box::spanning(input.pivot, input.sought).padded(viewerRadius));
    }
    return reach;
}

/// Each group of inputs gets a blob of its own.
void expectSameThroughBlob(const World& world, std::span<const ViewerInput> inputs, std::size_t groupSize) {
    for (std::size_t first = 0; first + groupSize <= inputs.size(); first += groupSize) {
        const auto group = inputs.subspan(first, groupSize);
        const World copy(decodeWorld(encodeWorld(world, reachOf(group))));
        for (const ViewerInput& input : group) {
            for (const PortPreset& preset : portPresets()) {
                ASSERT_TRUE(isSame(updateViewer(copy, preset.port, input), updateViewer(world, preset.port, input)))
                    << preset.name << " in " << hexId(input.playerCell) << " from " << pointText(input.pivot);
            }
        }
    }
}

TEST(WorldBlob, GivesTheSameSweepsAndGapsUnderEveryPort) {
    const LoadedWorld whole = loadWorld({sourcePath("captures/cottage")}, {});
    const std::vector<ViewerInput> inputs = demo::scatteredInputs(*whole.world, 700);
    expectSameThroughBlob(*whole.world, inputs, 1);
    expectSameThroughBlob(*whole.world, inputs, inputs.size());

    WorldParts holed = whole.world->parts();
    holed.cells.erase(demo::innerDoorway);
    holed.models.erase(holed.objects[0].model);
    holed.buildings[0].shell.reset();
    holed.buildings[0].entrances.push_back(demo::innerDoorway);
    expectSameThroughBlob(World(holed), inputs, 1);
}

TEST(WorldBlob, DoesSoOnTheReferenceSweeps) {
    SKIP_WITHOUT_SHARED_DATA();
    const LoadedWorld loaded =
        loadWorld({sharedPath("data/dat")}, {LandblockId{0x0190}, LandblockId{0xA9B4}, LandblockId{0xAAB4}});
    for (const std::string name : {"cottage-indoor", "cottage-outdoor", "dungeon"}) {
        std::vector<ViewerInput> inputs;
        for (const OracleRow& row : readOracle(sharedPath("data/oracle/" + name + ".csv"))) inputs.push_back(row.input);
        expectSameThroughBlob(*loaded.world, std::span(inputs).last(2000), 1);
        expectSameThroughBlob(*loaded.world, inputs, inputs.size());
    }
}

TEST(WorldBlob, KeepsTheCellsThatCarryAnObjectIntoReach) {
    WorldParts parts;
    for (std::uint32_t i = 0; i < 6; ++i) {
        addRoom(parts, CellId{0x100 + i}, {{2 * i, 0, 0}, {2 * i + 2, 30, 3}},
                {{Side::West, CellId{0x100 + (i + 5) % 6}}, {Side::East, CellId{0x100 + (i + 1) % 6}}});
    }
    addCylinder(parts, CellId{0x100}, {1, 10, 0}, 7, 3);
    const World world(parts);
    const ViewerInput input = fromPivot(CellId{0x103}, {7, 2, 1.5}, {7, 9, 1.5});
    ASSERT_TRUE(sweep(world, input).collided());
    expectSameThroughBlob(world, {&input, 1}, 1);
}

class CellarBlob : public testing::Test {
protected:
    const ViewerInput input = fromPivot(demo::cellar, {107, 11, 18.5}, {107, 13, 18.6});
    const std::string blob = encodeWorld(*loadWorld({sourcePath("captures/cottage")}, {}).world, reachOf({&input, 1}));
};

TEST_F(CellarBlob, HoldsOneCellItsNeighbourAndTheNames) {
    const WorldParts parts = decodeWorld(blob);
    EXPECT_THAT(parts.cells, testing::ElementsAre(testing::Key(demo::hatch), testing::Key(demo::cellar)));
    EXPECT_EQ(parts.names.at(demo::cellar), "cellar");
    EXPECT_LT(blob.size(), 5000U);
}

TEST_F(CellarBlob, KnowsWhereItEndsEvenWhenSavedAgain) {
    const World extract(decodeWorld(blob));
    const World resaved(decodeWorld(encodeWorld(extract, {{demo::cellar, Box::around(input.pivot, 20)}})));
    const ViewerInput elsewhere = fromPivot(demo::cellar, {107, 11, 18.5}, {107, 10, 18.6});
    for (const World* world : {&extract, &resaved}) {
        EXPECT_FALSE(sweep(*world, input).sweep.gaps.reached);
        EXPECT_EQ(sweep(*world, elsewhere).sweep.gaps.reached,
                  (Missing{Missing::Kind::Surroundings, raw(demo::cellar)}));
    }
}

TEST_F(CellarBlob, IsRefusedWhenCutShortOrNewer) {
    for (std::size_t size = 0; size < blob.size(); size += 7) {
        EXPECT_NE(refusalOf([&] { decodeWorld(blob.substr(0, size)); }), "") << size;
    }
    EXPECT_THAT(refusalOf([&] { decodeWorld("\3" + blob.substr(1)); }), testing::HasSubstr("version 3"));
}

TEST(WorldBlob, RefusesATreeThatPhysicsCouldNotWalk) {
    const auto refusalOfTree = [](const std::vector<BspNode>& tree) {
        WorldParts parts;
        addFlatGround(parts, {}, 0);
        addObject(parts, CellId{1}, {5, 5, 0}, wallModel());
        auto& polygons = parts.models.begin()->second.meshes[0].polygons;
        polygons = std::make_shared<PolygonSet>(polygons->polygons(), tree);
        return refusalOf([&] { decodeWorld(encodeWorld(World(parts), {{CellId{1}, Box::around({5, 5, 0}, 1)}})); });
    };
    const Sphere all{Vec3{0}, 9};
    EXPECT_EQ(refusalOfTree({{{}, all, 1, 0, {}}, {{}, all, 0, 0, {0}}}), "");
    EXPECT_THAT(refusalOfTree({{{}, all, 1, 1, {}}, {{}, all, 0, 0, {0}}}), testing::HasSubstr("not a tree"));
    EXPECT_THAT(refusalOfTree({{{}, all, 1, 0, {}}, {{}, all, 1, 0, {0}}}), testing::HasSubstr("not a tree"));
    EXPECT_THAT(refusalOfTree({{{}, all, 0, 0, {1}}}), testing::HasSubstr("does not exist"));
    EXPECT_THAT(refusalOfTree({{{}, {Vec3{0}, -1}, 0, 0, {0}}}), testing::HasSubstr("radius"));
}

// Saved captures must stay readable, so this is spelled out from the layout in docs/worlds.md.
TEST(WorldBlob, Version1IsStillRead) {
    ByteWriter out;
    const auto words = [&](std::initializer_list<std::uint32_t> values) {
        for (const std::uint32_t value : values) out.u32(value);
    };
    const auto floats = [&](std::initializer_list<float> values) {
        for (const float value : values) out.write(value);
    };
    words({1, 1, 0x01010100});
    floats({10, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1});
    words({0, 1});
    out.u16(9);
    floats({0, 0, 1, 0});
    words({3});
    floats({-5, -5, 0, 5, -5, 0, 0, 5, 0});
    words({0, 1});
    floats({0, 0, 1, 0});
    words({0});
    floats({-5, -5, 0, 5, 5, 3});
    out.flag(false);
    words({0, 0});
    out.flag(true);
    words({0, 1, 0x02000001, 0, 0, 1});
    floats({0, 0, 0, 1});
    words({1, 0x02000001, 0x01010100});
    floats({10, 3, 2, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1});
    words({1});
    out.flag(false);
    words({0, 1, 0x01010100});
    out.text("pit");

    const World world(decodeWorld(out.bytes()));
    const CellId pit{0x01010100};
    EXPECT_EQ(world.parts().names.at(pit), "pit");
    EXPECT_TRUE(isNear(sweep(world, fromPivot(pit, {10, 0, 2}, {10, 0, -1})).eye, {10, 0, 0.3}, clipTolerance));
    EXPECT_TRUE(isNear(sweep(world, fromPivot(pit, {10, 0, 2}, {10, 3, 2})).eye, {10, 1.7, 2}));
}

} // namespace
} // namespace flapscope::test
