#include "camera/chase_camera.hpp"
#include "replay/scan.hpp"
#include "support/studies.hpp"

#include <glm/trigonometric.hpp>

namespace flapscope::test {
namespace {

/// A player stands with their back to a sphere of radius 1.504 m, filmed for five seconds.
struct Lifestone {
    WorldParts parts;

    Lifestone() {
        addFlatGround(parts, block, 0);
        addSphere(parts, field0, {12, 12, 1.504F}, 1.504F);
    }
    [[nodiscard]] std::string log(const char* portName, bool timed = true) const {
        const World world(parts);
        const Port port = presetNamed(portName).port;
        ChaseCamera camera(world, port);
        std::string text;
        for (int frame = 0; frame < 300; ++frame) {
            const auto [input, result, cell] =
                camera.update(field0, {12, 15.7F, 0}, glm::radians(90.0F), Boom::defaultOf(port), 1 / 60.0);
            text += Line{result.eye,
                         input.pivot,
                         input.sought,
                         cell,
                         field0,
                         6,
                         timed ? fmt::format("t={:.3f}", frame / 60.0) : ""};
        }
        return text;
    }
};

StudyOptions closedLoop(std::string port, std::optional<double> fps = {}) {
    return {std::move(port), {}, true, fps};
}

TEST(ClosedLoop, ShowsTheSawtoothUnderCsharpAndNotUnderRust) {
    const Lifestone stone;
    for (const char* recordedBy : {"csharp", "rust"}) {
        const auto scene = sceneOf(stone.log(recordedBy), stone.parts);
        EXPECT_GT(summaryOf(Study(scene, closedLoop("csharp"))).total.framesWith(FindingKind::Jitter), 200U)
            << recordedBy;
        EXPECT_THAT(findingList(Study(scene, closedLoop("rust"))), testing::IsEmpty()) << recordedBy;
    }
}

TEST(ClosedLoop, RetracesARecordingUnderItsOwnPort) {
    const Lifestone stone;
    const Study study(sceneOf(stone.log("rust"), stone.parts), closedLoop("rust"));
    for (std::size_t row = 0; row < study.size(); ++row) {
        ASSERT_LT(glm::distance(study.replayed(row)->eye, *study.frames().get(field::eye, row)), 0.001F) << row;
        ASSERT_EQ(study.reason(row), Reason::Simulated);
    }
}

TEST(ClosedLoop, NeedsTimesOrAFrameRate) {
    const Lifestone stone;
    const auto scene = sceneOf(stone.log("rust", false), stone.parts);
    EXPECT_THAT(refusalOf([&] { const Study study(scene, closedLoop("rust")); }), testing::HasSubstr("--fps"));
    EXPECT_GT(summaryOf(Study(scene, closedLoop("csharp", 60))).total.framesWith(FindingKind::Jitter), 200U);
}

std::set<std::array<float, 3>> standingPlaces(WorldParts parts, CellId cell) {
    const World world(std::move(parts));
    const ScanPlan plan = planScan(world, Solids(world, {block}), {cell}, Port{});
    std::set<std::array<float, 3>> places;
    for (std::size_t row = 0; row < plan.frames.size(); ++row) {
        const Vec3 feet = *plan.frames.get(field::player, row);
        places.insert({feet.x, feet.y, feet.z});
    }
    EXPECT_EQ(plan.frames.size(), places.size() * 24 * 5 * 3);
    return places;
}

TEST(Scan, StandsOnTheFloorIntoTheCornersAndClearOfObjects) {
    WorldParts parts = twoRooms();
    addCylinder(parts, room, {15, 12, 0}, 1, 2);
    const auto places = standingPlaces(parts, room);
    EXPECT_GT(places.size(), 30U); // About 27 square metres are free, at one place to 0.81.
    EXPECT_TRUE(places.contains({10.5F, 10.5F, 0}));
    for (const auto& [x, y, z] : places) {
        EXPECT_EQ(z, 0);
        EXPECT_TRUE(x >= 10.47F && y >= 10.47F && y <= 13.53F);
        EXPECT_GE(std::hypot(x - 15, y - 12), 1.47F);
    }
}

TEST(Scan, IncludesTheAirUnderAHatch) {
    WorldParts parts;
    addRoom(parts, room, {{10, 10, 0}, {14, 14, 4}}, {{Side::Ceiling, annex}});
    addRoom(parts, annex, {{10, 10, 4}, {14, 14, 8}}, {{Side::Floor, room}});
    EXPECT_THAT(standingPlaces(parts, room),
                testing::Contains(testing::ElementsAre(10.5F, 10.5F, testing::FloatNear(3.5F, 0.01F))));
    EXPECT_THAT(standingPlaces(parts, annex), testing::IsEmpty());
}

} // namespace
} // namespace flapscope::test
