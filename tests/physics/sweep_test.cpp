#include "support/sweeps.hpp"
#include "support/worlds.hpp"

#include <rapidcheck.h>

// The inputs are those of upstream's own tests where it has one. The answers follow from the geometry.
namespace flapscope::test {
namespace {

constexpr LandblockId town{0xA9B4};
constexpr CellId field = cellIn(town, 1);

class Outdoors : public testing::Test {
protected:
    void SetUp() override { addFlatGround(parts, town, -1000); }
    ViewerResult run(Vec3 pivot, Vec3 sought, const std::vector<std::string>& settings = {}) {
        return sweep(World(parts), fromPivot(field, pivot, sought), "rust", settings);
    }
    ViewerResult runAtWall(const std::vector<std::string>& settings = {}) {
        return run({0, 1, 95.5}, {0, 5, 96.25}, settings);
    }

    WorldParts parts;
};

class Wall : public Outdoors {
    void SetUp() override {
        Outdoors::SetUp();
        addWallBuilding(parts, town, {0, 4, 96});
    }
};

TEST_F(Wall, StopsTheEyeOneRadiusShort) {
    const ViewerResult result = runAtWall();
    EXPECT_TRUE(isNear(result.eye, {0, 3.7, 96.0063}));
    EXPECT_EQ(result.sweep.normal, Vec3(0, -1, 0));
    EXPECT_EQ(result.sweep.ending, Ending::Clipped);
}

TEST_F(Wall, UnderTheStepClipStopsItOnAStepBoundary) {
    const ViewerResult result = runAtWall({"clip=step"});
    EXPECT_TRUE(isNear(result.eye, {0, 3.6538, 95.9976}));
    EXPECT_EQ(result.sweep.normal, Vec3(0, 0, 1));
}

TEST_F(Wall, OfModelZeroStopsNothingAndIsNotMissing) {
    parts.buildings[0].shell = ModelId::None;
    const ViewerResult result = run({1, 1, 95.5}, {1, 5, 96.25});
    EXPECT_TRUE(isNear(result.eye, {1, 5, 96.25}));
    EXPECT_FALSE(result.sweep.gaps.reached);
}

TEST_F(Wall, FromBehindRefusesTheStep) {
    const ViewerResult result = run({0, 7, 95.5}, {0, 3, 96.25});
    EXPECT_TRUE(isNear(result.eye, {0, 4.3462, 95.9976}));
    EXPECT_EQ(result.sweep.normal, Vec3(0, -1, 0));
    EXPECT_EQ(result.sweep.ending, Ending::Refused);
}

TEST_F(Wall, TouchingThePivotPinsTheEyeUnlessTheFirstStepGetsClear) {
    const ViewerResult along = run({0, 3.8, 95.5}, {2, 3.8, 95.5});
    EXPECT_EQ(along.eye, Vec3(0, 3.8, 95.5));
    EXPECT_TRUE(along.collided());
    const ViewerResult away = run({0, 3.9, 95.5}, {0, 1.9, 95.5});
    EXPECT_TRUE(isNear(away.eye, {0, 1.9, 95.5}));
    EXPECT_FALSE(away.collided());
}

TEST_F(Wall, GrazedBetweenTwoSamplesIsMissed) {
    EXPECT_FALSE(run({3.27, 2.95, 95.5}, {3.27, 6, 95.5}).collided());
    EXPECT_TRUE(run({3.27, 2.8, 95.5}, {3.27, 6, 95.5}).collided());
}

TEST_F(Wall, IsNotTestedByASweepOfNoLength) {
    const ViewerResult result = run({0, 3.9, 95.5}, {0, 3.9001, 95.5});
    EXPECT_EQ(result.sweep.ending, Ending::ZeroLength);
    EXPECT_FALSE(result.collided());
}

TEST_F(Wall, IsIgnoredWhereItOverhangsAnotherLandCell) {
    parts.buildings[0].pose.origin.x = 23;
    EXPECT_TRUE(run({24.2, 1, 95.5}, {24.2, 5, 95.5}).collided());
    EXPECT_FALSE(run({25, 1, 95.5}, {25, 5, 95.5}).collided());
    EXPECT_TRUE(run({25, 1, 95.5}, {25, 5, 95.5}, {"shell=landblock"}).collided());
}

TEST_F(Wall, IsNamedByTheTrace) {
    const World world(parts);
    SweepTrace trace;
    updateViewer(world, {}, fromPivot(field, {1, 1.1, 96}, {1, 5, 96}), trace);
    ASSERT_EQ(trace.steps.size(), 9U); // 2.6 m to the contact.
    ASSERT_NE(trace.stopper(), nullptr);
    EXPECT_EQ(trace.stopper()->with, Contact::With::Shell);
    EXPECT_THAT(trace.stopper()->outline, testing::Contains(Vec3(3, 4, 99)));
    EXPECT_THAT(trace.steps[0].listed, testing::ElementsAre(field));
}

TEST_F(Outdoors, ACylinderStopsTheEyeUnlessItIsIntangible) {
    EXPECT_FALSE(runAtWall().collided());
    addCylinder(parts, field, {0, 3, 94}, 1, 4);
    EXPECT_NEAR(runAtWall().eye.y, 1.7, 0.001);
    for (const std::uint32_t state : {0x14U, 0x40U}) {
        parts.objects[0].state = state;
        EXPECT_FALSE(runAtWall().collided());
    }
}

TEST_F(Outdoors, RoundShapesStopItAtTheContactUnlessTheyAreCreatures) {
    for (const bool sphere : {true, false}) {
        parts.objects.clear();
        Placement& object =
            sphere ? addSphere(parts, field, {12, 14, 1}, 1) : addCylinder(parts, field, {12, 14, 0}, 1, 2);
        EXPECT_TRUE(isNear(run({12, 10, 1}, {12, 20, 1}).eye, {12, 12.7, 1}));
        object.creature = true;
        EXPECT_FALSE(run({12, 10, 1}, {12, 20, 1}).collided());
    }
}

TEST_F(Outdoors, ACylinderHasEndsAndADefaultHeight) {
    addCylinder(parts, field, {12, 12, 0}, 1, 0);
    EXPECT_TRUE(isNear(run({12, 12, 6}, {12, 12, 2}).eye, {12, 12, 4.3}));
    EXPECT_TRUE(isNear(run({12, 12, -2}, {12, 12, 2}).eye, {12, 12, -0.3}));
}

TEST_F(Outdoors, ACylindersRimSendsTheEyeBackwards) {
    addCylinder(parts, field, {12, 12, 0}, 1, 2);
    // One step of (0, 0.18, -0.24) meets the padded side halfway, and upstream goes that far the other way.
    EXPECT_TRUE(isNear(run({12, 10.61, 2.4}, {12, 11.21, 1.6}).eye, {12, 10.52, 2.52}));
}

TEST_F(Outdoors, ASphereStopsEveryBoomAtTheSamePoint) {
    addSphere(parts, field, {12, 12, 1.504}, 1.504F);
    const Vec3 pivot{12, 15.7, 1.5};
    for (const float length : {2.1F, 2.2F, 2.6F, 3.5F}) {
        const Vec3 sought = pivot + glm::normalize(Vec3{0, -2.5, 0.75}) * length;
        EXPECT_TRUE(isNear(run(pivot, sought).eye, {12, 13.7030, 2.0991}));
        EXPECT_TRUE(isNear(run(pivot, sought, {"spheres=step"}).eye, {12, 13.9759, 2.0172}));
    }
}

TEST_F(Outdoors, AScaledMeshIsMetAtItsScaledSize) {
    addObject(parts, field, {12, 12, 0}, wallModel()).pose.scale = 2;
    EXPECT_TRUE(isNear(run({17, 10, 0}, {17, 14, 0}).eye, {17, 11.7, 0}, clipTolerance));
}

TEST_F(Outdoors, AnEtherealObjectRefusesIfStaticAndElseErasesTheNormal) {
    Placement& mist = addCylinder(parts, field, {12, 14, 0}, 1, 2);
    mist.state = object_state::ethereal | object_state::fixed;
    EXPECT_TRUE(isNear(run({12, 10.1, 1}, {12, 20, 1}).eye, {12, 12.5, 1}));
    mist.state = object_state::ethereal;
    addWallBuilding(parts, town, {12, 14, 0});
    const ViewerResult result = run({12, 10.1, 1}, {12, 13.75, 1});
    EXPECT_NEAR(result.eye.y, 13.7, clipTolerance);
    EXPECT_FALSE(result.collided());
}

TEST_F(Outdoors, TheGroundPullsBackAlongTheRayOrPushesUpOffIt) {
    addFlatGround(parts, town, 0);
    EXPECT_TRUE(isNear(run({12, 10, 1}, {12, 20, -1}).eye, {12, 13.5, 0.3}));
    EXPECT_TRUE(isNear(run({12, 10, 1}, {12, 20, -1}, {"terrain=push-up"}).eye, {12, 13.5301, 0.3}));
}

TEST_F(Outdoors, ALevelSweepUnderTheGroundEndsAfterOneStep) {
    addFlatGround(parts, town, 0);
    EXPECT_TRUE(isNear(run({12, 10, -1}, {12, 20, -1}).eye, {12, 10.3, -1}));
}

TEST_F(Outdoors, PushUpLetsTheEyeSinkInWaterUnlessItIsLifted) {
    addFlatGround(parts, town, 0, true);
    EXPECT_NEAR(run({12, 10, 1}, {12, 10, -3}, {"terrain=push-up", "water-lift=off"}).eye.z, 0.3 - 0.9, 0.001);
    for (const auto& [z, lifted] : {std::pair{-3.0F, 0.3F}, {0.1F, 0.3F}, {2.0F, 2.0F}}) {
        EXPECT_FLOAT_EQ(run({12, 10, z}, {12, 10, z}).eye.z, lifted);
    }
}

TEST_F(Outdoors, AnObjectOfTheNextLandblockIsMet) {
    addFlatGround(parts, LandblockId{0xA9B3}, -1000);
    addSphere(parts, CellId{0xA9B30008}, {12, 189, 1}, 1);
    const ViewerResult result = run({12, 1, 1}, {12, -4, 1});
    EXPECT_TRUE(isNear(result.eye, {12, -1.7, 1}));
    EXPECT_EQ(result.viewerCell, CellId{0xA9B30008});
}

TEST_F(Outdoors, MapModeTakes1501Steps) {
    SweepTrace trace;
    updateViewer(World(parts), {}, fromPivot(field, {12, 12, 0}, {12, 12, 450.1}), trace);
    EXPECT_EQ(trace.steps.size(), 1501U);
}

TEST(Sweep, InABoxTheEyeStopsAtTheExactContactWatchedOrNot) {
    const CellId room = cellIn(town, 0x100);
    const Box box{{0, 0, 0}, {5, 4, 3}};
    WorldParts parts;
    addRoom(parts, room, box);
    const World world(parts);
    EXPECT_TRUE(rc::check([&] {
        const auto within = [](const Box& range) {
            const auto share = [] {
                return static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(0, 1000))) / 1000;
            };
            return range.low + range.size() * Vec3{share(), share(), share()};
        };
        const Box free = box.padded(-(viewerRadius - epsilon));
        const Vec3 pivot = within(free.padded(-0.01F));
        const Vec3 boom = within(Box::around(Vec3{0}, 4));
        float contact = 1;
        for (int axis = 0; axis < 3; ++axis) {
            if (boom[axis] == 0) continue;
            contact = std::min(contact, ((boom[axis] > 0 ? free.high : free.low)[axis] - pivot[axis]) / boom[axis]);
        }
        const ViewerInput input = fromPivot(room, pivot, pivot + boom);
        const ViewerResult result = updateViewer(world, {}, input);
        RC_ASSERT(glm::distance(result.eye, pivot + boom * contact) < 2 * clipTolerance);
        SweepTrace trace;
        RC_ASSERT(isSame(updateViewer(world, {}, input, trace), result));
    }));
}

} // namespace
} // namespace flapscope::test
