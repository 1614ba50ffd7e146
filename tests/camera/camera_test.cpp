#include "camera/chase_camera.hpp"
#include "support/files.hpp"
#include "support/sweeps.hpp"
#include "support/worlds.hpp"

#include <numbers>

namespace flapscope::test {
namespace {

constexpr CellId meadow{0xA9B40001};
constexpr double frameAt60 = 1.0 / 60;

TEST(UpdateViewer, APlayerWithoutACellGetsNoSweep) {
    const World empty({});
    for (const Vec3 feet : {Vec3{0}, Vec3{7, 8, 9}}) {
        const auto input = ViewerInput::fromFeet(CellId::None, feet, feet + Vec3{-2, 0, 2.2});
        const ViewerResult result = sweep(empty, input);
        EXPECT_EQ(result.eye, feet);
        EXPECT_EQ(result.viewerCell, CellId::None);
        EXPECT_EQ(result.branch, Branch::NoCell);
        EXPECT_EQ(sweep(empty, input, "feet").eye, input.sought);
    }
}

TEST(UpdateViewer, StartsInTheCellThatHoldsThePivot) {
    const CellId below{0xA9B40174};
    const CellId above{0xA9B40171};
    WorldParts parts;
    addRoom(parts, below, {{-9, -9, 90}, {9, 9, 94}});
    addRoom(parts, above, {{-9, -9, 94}, {9, 9, 99}});
    const World world(parts);
    const auto input = ViewerInput::fromFeet(below, {0, 0, 93}, {0, 3, 95.5});
    EXPECT_EQ(sweep(world, input).startCell, above);
    EXPECT_EQ(sweep(world, input).viewerCell, above);
    EXPECT_EQ(sweep(world, input, "feet").viewerCell, below);
}

TEST(UpdateViewer, AnUnloadedStartSweepsClearUnlessItIsSetToFail) {
    const World empty({});
    const auto input = ViewerInput::fromFeet(CellId{0xA9B40100}, {5, 5, 0}, {5, 8, 2});
    const ViewerResult upstream = sweep(empty, input);
    EXPECT_EQ(upstream.branch, Branch::Sweep);
    EXPECT_TRUE(isNear(upstream.eye, input.sought));
    EXPECT_EQ(upstream.sweep.gaps.reached, Missing::cell(input.playerCell));
    EXPECT_EQ(sweep(empty, input, "rust", {"unloaded-start=fail"}).branch, Branch::Fallback2);
    EXPECT_EQ(sweep(empty, input, "feet", {"unloaded-start=fail"}).eye, input.pivot);
}

TEST(ChaseCamera, StartsOnItsTargetAndThenEases) {
    const World empty({});
    EXPECT_TRUE(
        isNear(ChaseCamera(empty, {}).update(meadow, {10, 20, 30}, 0, {5}, frameAt60).result.eye, {5, 20, 31.5}));
    ChaseCamera camera(empty, {});
    camera.update(meadow, Vec3{0}, 0, {5}, frameAt60);
    EXPECT_TRUE(isNear(camera.update(meadow, {10, 0, 0}, 0, {5}, frameAt60).result.eye, {-4.25, 0, 1.5}));
}

TEST(ChaseCamera, TheDefaultBoomsAndTheOrbit) {
    EXPECT_TRUE(isNear(chaseTarget(Vec3{0}, 0, Boom::defaultOf(presetNamed("rust").port)), {-2.75, 0, 0.825}));
    EXPECT_TRUE(isNear(chaseTarget(Vec3{0}, 0, Boom::defaultOf(presetNamed("csharp").port)), {-2.5003, 0, 0.7488}));
    EXPECT_TRUE(isNear(chaseTarget(Vec3{0}, 0, {2, 0, std::numbers::pi_v<float> / 2}), {0, -2, 0}));
}

TEST(ChaseCamera, PublishesThePlayersCellForTheVoidAndEasesOutFromTheFeet) {
    const World empty({});
    ChaseCamera camera(empty, NamedPort::of("rust", {"unloaded-start=fail"}).port);
    const Vec3 feet{5, 5, 0};
    const ChaseCamera::Frame lost = camera.update(CellId{0x100}, feet, 0, {2.61F, 0.291F}, frameAt60);
    EXPECT_EQ(lost.result.eye, feet);
    EXPECT_EQ(lost.publishedCell, CellId{0x100});
    EXPECT_TRUE(isNear(camera.update(CellId{0x100}, feet, 0, {2.61F, 0.291F}, frameAt60).input.sought, feet, 0.3F));
}

TEST(ChaseCamera, ParksBitStableShortOfItsTarget) {
    const World empty({});
    ChaseCamera camera(empty, {});
    camera.teleport(meadow, {10, 10, 0});
    ChaseCamera::Frame frame;
    for (int i = 0; i < 300; ++i) frame = camera.update(meadow, {10, 10, 0}, 0, {2}, frameAt60);
    EXPECT_NEAR(glm::distance(frame.result.eye, {8, 10, 1.5}), 0.0004 / 0.075, 0.0005);
    EXPECT_EQ(camera.update(meadow, {10, 10, 0}, 0, {2}, frameAt60).input.sought, frame.result.eye);
}

TEST(ChaseCamera, CarriesItsEyeOverALandblockBorder) {
    const World empty({});
    ChaseCamera camera(empty, {});
    camera.update(CellId{0xA9B40039}, {192, 5, 0}, 0, {2}, frameAt60);
    EXPECT_TRUE(isNear(camera.update(CellId{0xAAB40001}, {0, 5, 0}, 0, {2}, frameAt60).result.eye, {-2, 5, 1.5}));
}

TEST(ChaseCamera, RestsAgainstALifestone) {
    const Vec3 centre{12, 12, 1.504};
    WorldParts parts;
    addFlatGround(parts, landblockOf(meadow), 0);
    addSphere(parts, meadow, centre, 1.504F);
    const World world(parts);
    for (const float north : {2.3F, 2.8F, 3.2F, 3.7F}) {
        ChaseCamera camera(world, {});
        const Vec3 feet{12, 12 + north, 0};
        Box eyes;
        for (int i = 0; i < 600; ++i) {
            const Vec3 eye =
                camera.update(meadow, feet, std::numbers::pi_v<float> / 2, Boom::defaultOf({}), frameAt60).result.eye;
            if (i >= 300) eyes.add(eye);
        }
        EXPECT_LT(glm::length(eyes.size()), 0.001F) << north;
        EXPECT_NEAR(glm::distance(eyes.centre(), centre) - 1.804, 0.002, 0.003) << north;
    }
}

TEST(Port, EachPresetDiffersFromTheLastAsTheHistorySays) {
    const auto between = [](std::string_view from, std::string_view to) {
        return joined(settingsBetween(presetNamed(from).port, presetNamed(to).port), " ");
    };
    EXPECT_EQ(between("gated", "feet"), "shell=landblock");
    EXPECT_EQ(between("feet", "pivot"), "start-cell=pivot fallbacks=on no-cell=player");
    EXPECT_EQ(between("pivot", "csharp"), "shell=land-cell seen-outside=on recovery=on clip=contact");
    EXPECT_EQ(between("csharp", "rust"), "terrain=pull-back spheres=contact water-lift=on boom=2.87");
}

TEST(Port, IsNamedWithItsSettingsAndRefusesUnknownOnes) {
    EXPECT_EQ(NamedPort::of("Rust", {"CLIP=step", "recovery=on"}).label(), "rust with clip=step");
    EXPECT_THAT(refusalOf([] { NamedPort::of("go"); }), testing::HasSubstr("choose auto, gated"));
    EXPECT_THAT(refusalOf([] { NamedPort::of("rust", {"clipp=step"}); }), testing::HasSubstr("the nearest is 'clip'"));
    EXPECT_THAT(refusalOf([] { NamedPort::of("rust", {"clip"}); }), testing::HasSubstr("clip=step|contact"));
}

} // namespace
} // namespace flapscope::test
