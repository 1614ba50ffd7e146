#include "support/files.hpp"
#include "support/sweeps.hpp"
#include "support/worlds.hpp"
#include "world/load_world.hpp"

namespace flapscope::test {
namespace {

class DemoCottage : public testing::Test {
protected:
    LoadedWorld loaded = loadWorld({sourcePath("captures/cottage")}, {});
    const World& world = *loaded.world;
};

TEST_F(DemoCottage, LoadsWholeWithOneUnwalledRoom) {
    EXPECT_THAT(loaded.problems, testing::IsEmpty());
    ASSERT_EQ(world.parts().cells.size(), 6U);
    for (const auto& [id, cell] : world.parts().cells) EXPECT_EQ(cell.shape->walled, id != demo::sideRoom) << hexId(id);
    EXPECT_EQ(world.parts().names.at(demo::cellar), "cellar");
}

TEST_F(DemoCottage, OnTheCellarStairsFeetGoesThroughTheWallAndPivotStops) {
    const auto input = ViewerInput::fromFeet(demo::cellar, {104.7, 14.5, 19.2}, {104.7, 17, 21.45});
    const ViewerResult feet = sweep(world, input, "feet");
    EXPECT_TRUE(isNear(feet.eye, input.sought));
    EXPECT_EQ(feet.viewerCell, demo::cellar);
    EXPECT_FALSE(feet.sweep.gaps.reached);

    const ViewerResult pivot = sweep(world, input, "pivot");
    EXPECT_EQ(pivot.startCell, demo::mainRoom);
    EXPECT_EQ(pivot.viewerCell, demo::mainRoom);
    EXPECT_NEAR(pivot.eye.y, 15.1 - 0.15, 0.151); // Within a step of the wall at 15.4, less the radius.
}

TEST_F(DemoCottage, FromTheSideRoomOnlyGatedFliesOut) {
    const Vec3 feet{111.8, 13, 20};
    for (const Vec3 back : {Vec3{0, 2.5, 0}, Vec3{2.5, 0.3, 0}, Vec3{-2.5, 0.3, 0}}) {
        const auto input =
            ViewerInput::fromFeet(demo::sideRoom, feet + back * 0.1F, feet + back * 1.3F + Vec3{0, 0, 2.25});
        EXPECT_TRUE(isNear(sweep(world, input, "gated").eye, input.sought));
        for (const char* preset : {"feet", "pivot"}) {
            const ViewerResult result = sweep(world, input, preset);
            EXPECT_TRUE(result.collided());
            EXPECT_TRUE(world.find(demo::sideRoom)->holds(result.eye)) << pointText(result.eye);
        }
    }
}

TEST_F(DemoCottage, TheEyeLeavesAndEntersByTheFrontDoor) {
    for (const PortPreset& preset : portPresets()) {
        const ViewerResult out =
            sweep(world, fromPivot(demo::mainRoom, {105.5, 8.5, 21.5}, {105.5, 6, 22}), preset.name);
        EXPECT_FALSE(out.collided() || out.sweep.gaps.reached || out.sweep.gaps.nearby) << preset.name;
        EXPECT_EQ(out.viewerCell, demo::yard);
        EXPECT_EQ(sweep(world, fromPivot(demo::yard, {105.5, 6, 21.5}, {105.5, 8.5, 22}), preset.name).viewerCell,
                  demo::mainRoom);
    }
}

// A watched sweep tests every step, and one in bulk passes over those in the clear.
TEST_F(DemoCottage, WatchingChangesNoBitUnderAnyPort) {
    WorldParts furnished = world.parts();
    addObject(furnished, demo::mainRoom, {105, 11, 21}, wallModel()).pose.scale = 0.3F;
    addWallBuilding(furnished, demo::landblock, {105, 9, 21});
    furnished.cells.erase(demo::innerDoorway);
    IndoorCell& cellar = furnished.cells.at(demo::cellar);
    auto divided = std::make_shared<CellShape>(*cellar.shape);
    std::vector<Polygon> polygons = divided->collision.polygons();
    polygons.push_back(sideOf({{-3, -1, -3}, {0, 1, -1}}, Side::West));
    divided->collision = PolygonSet(polygons);
    cellar.shape = divided;

    const World other(furnished);
    for (const ViewerInput& input : demo::scatteredInputs(world, 5000)) {
        for (const PortPreset& preset : portPresets()) {
            for (const World* each : {&world, &other}) {
                SweepTrace trace;
                ASSERT_TRUE(
                    isSame(updateViewer(*each, preset.port, input, trace), updateViewer(*each, preset.port, input)))
                    << preset.name << " from " << pointText(input.pivot);
            }
        }
    }
}

TEST_F(DemoCottage, SouthOfItsLandblockBothFallbacksAreTaken) {
    const auto branchAt = [&](float y) {
        const auto input = ViewerInput::fromFeet(CellId{0x8C790028}, {105.5, y, 20}, {105.5, y + 2.5, 22.25});
        return sweep(world, input, "pivot", {"unloaded-start=fail"}).branch;
    };
    EXPECT_EQ(branchAt(191), Branch::Fallback1);
    EXPECT_EQ(branchAt(188), Branch::Fallback2);
}

} // namespace
} // namespace flapscope::test
