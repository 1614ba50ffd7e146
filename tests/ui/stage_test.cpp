#include "fixtures.hpp"
#include "ui/stage/stage.hpp"

namespace flapscope::ui {
namespace {

// tools/make_demo_world.py gives the cottage's measurements.
constexpr CellId cottageMainRoom{0x8C7A0101};
constexpr CellId cottageCellar{0x8C7A0105};

TEST(Lens, ProjectsAsItsMatrixDoesAndCastsRaysBack) {
    const Lens lens({0, -10, 0}, {0, 0, 0}, 90, {400, 200});
    const Vec3 point(5, 0, 5); // Half of the view's half height, to the right and up.
    EXPECT_LT(glm::distance(*lens.project(point), Pixel(250, 50)), 0.01F);
    const glm::vec4 clip = lens.matrix() * glm::vec4(point, 1);
    EXPECT_NEAR(clip.x / clip.w, 0.25, 1e-5);
    EXPECT_NEAR(clip.y / clip.w, 0.5, 1e-5);
    EXPECT_LT(glm::distance(lens.pointUnder({250, 50}, Vec3(0)), point), 1e-4F);
    EXPECT_FALSE(lens.project(Vec3(0, -11, 0)));
    EXPECT_TRUE(lens.project(Vec3(0, -11, 1), point));
}

TEST(Lens, TheTopViewHasNorthUp) {
    const Pixel northEast = *OrbitCamera{}.topLens({100, 100}).project(Vec3(1, 1, 0));
    EXPECT_GT(northEast.x, 50);
    EXPECT_LT(northEast.y, 50);
}

class CottageStage : public testing::Test {
protected:
    CottageStage() { catchUp(); }

    void catchUp() {
        repeatUntil([&] {
            stage.update(navigator);
            return !stage.isBusy();
        });
        stage.compose({800, 600});
    }
    /// What is seen from `camera` towards `target`, with the player's pivot there.
    std::vector<Pick> picksFrom(Vec3 camera, Vec3 target, bool cutAway = true) {
        Cutaway cutaway = stage.cutaway();
        cutaway.camera = camera;
        cutaway.pivot = cutaway.target = target;
        cutaway.layers.cutAway = cutAway;
        cutaway.layers.shells = false;
        return pickFaces(stage.scenery(), cutaway, {camera, glm::normalize(target - camera)});
    }

    Navigator navigator{cottageDocument()};
    Stage stage{[] {}, [](const std::string& message) { FAIL() << message; }};
};

TEST_F(CottageStage, ShowsBothEyesAndTheWallThatIsCrossed) {
    const Shot& shot = stage.shot();
    ASSERT_EQ(shot.eyes.size(), 2);
    EXPECT_NEAR(shot.eyes[0].at.y, 16.4, 1e-3);
    EXPECT_NEAR(shot.eyes[1].at.y, 15.1, 0.006);
    ASSERT_TRUE(shot.throughWall);
    const Face* wall = stage.scenery().faceOf(*shot.wall);
    ASSERT_NE(wall, nullptr);
    for (const Vec3 vertex : wall->vertices) EXPECT_NEAR(vertex.y, 15.4, 1e-4);
    EXPECT_EQ(causeOf(*stage.explanation()), ""); // The port does not go through, so it explains nothing.
}

TEST_F(CottageStage, ASeekShowsWithoutWaiting) {
    navigator.seek(0);
    stage.update(navigator);
    EXPECT_NEAR(stage.shot().eyes[0].at.y, 15.1, 1e-3);
    EXPECT_FALSE(stage.shot().wall);
}

TEST_F(CottageStage, PickingLooksThroughTheNearWallToTheFarOne) {
    const auto picks = picksFrom({108, 0, 21.5F}, {108, 12, 21.5F});
    ASSERT_EQ(picks.size(), 1);
    EXPECT_NEAR(picks[0].distance, 15.4, 1e-3);
    EXPECT_THAT(faceName(navigator.study().scene(), *picks[0].piece, *picks[0].face),
                testing::EndsWith("of 0x8C7A0101 (main room)"));
}

TEST_F(CottageStage, TheFloorAboveACellarIsCutAway) {
    const auto seen = [&](bool cutAway) { return picksFrom({107, 12, 30}, {107, 12, 18.5F}, cutAway).back(); };
    EXPECT_EQ(seen(true).piece->owner, raw(cottageCellar));
    EXPECT_NEAR(seen(true).distance, 13, 1e-3);
    EXPECT_EQ(seen(false).piece->owner, raw(cottageMainRoom));
    EXPECT_NEAR(seen(false).distance, 10, 1e-3);
}

TEST_F(CottageStage, SteppingRunsThroughTheSweepAndBackToTheWhole) {
    std::size_t steps = 0;
    for (stage.stepSweep(Direction::Forward); stage.step(); stage.stepSweep(Direction::Forward)) ++steps;
    EXPECT_GE(steps, 6); // 1.7 m, in steps of no more than 0.3 m.
    stage.stepSweep(Direction::Back);
    EXPECT_EQ(stage.step(), steps - 1);
}

TEST_F(CottageStage, AWhatIfSweepsAgainUntilTheCursorMoves) {
    const ViewerInput logged = stage.shot().run->input;
    stage.setWhatIf(withSoughtAt(logged, {112, 13.4F, 21.5F}));
    EXPECT_NEAR(stage.shot().eyes[0].at.x, 108.7, 0.006); // The east wall is at 109.
    EXPECT_LT(glm::distance(withSoughtAt(logged, Vec3(9e4F)).sought, logged.pivot), longestBoom);
    EXPECT_EQ(withPivotAt(navigator.study().scene(), logged, {107, 12, 18.5F}).playerCell, cottageCellar);
    navigator.step(Direction::Forward, 1);
    catchUp();
    EXPECT_FALSE(stage.shot().isWhatIf);
}

TEST_F(CottageStage, TheHeatMapCountsTheFramesOnEachSquare) {
    stage.heat.measure = HeatMeasure::Faults;
    catchUp();
    ASSERT_EQ(stage.heatMap()->tiles.size(), 1);
    const HeatMap::Tile* tile =
        pickTile(*stage.heatMap(), stage.scenery().home, stage.cutaway(), {{107.1F, 13.4F, 22}, {0, 0, -1}});
    ASSERT_NE(tile, nullptr);
    EXPECT_FLOAT_EQ(tile->share, 0.16F);
    EXPECT_EQ(tile->example, 20);
}

TEST(HeatMap, AScanFindsWhereTheGatedPortFliesOutOfTheSideRoom) {
    const auto first = cottageDocument("", {"gated", {}});
    const auto document = loadDocument(first->withPort(0, NamedPort::of("pivot")), first.get());
    const auto hotInSideRoom = [&](std::size_t side, HeatMeasure measure) {
        return std::ranges::count_if(
            heatOfScan(*document, side, measure, cottageMainRoom).tiles,
            [](const HeatMap::Tile& tile) { return tile.centre.x > 110 && tile.share > 0.1F; });
    };
    EXPECT_EQ(hotInSideRoom(0, HeatMeasure::Faults), 0);
    EXPECT_GT(hotInSideRoom(1, HeatMeasure::Faults), 10);
    EXPECT_GT(hotInSideRoom(0, HeatMeasure::Difference), 10);
}

TEST(Shot, TheDemosTopFindingNamesItsCause) {
    Recipe recipe = inCottage({test::sourcePath("captures/before.log")});
    recipe.study.port = "auto";
    const Navigator navigator(loadDocument(recipe, nullptr));
    EXPECT_THAT(causeOf(explain(navigator.study(), navigator.cursor())), testing::HasSubstr("has start-cell=feet"));
}

} // namespace
} // namespace flapscope::ui
