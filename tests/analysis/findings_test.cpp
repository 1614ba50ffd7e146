#include "analysis/conclusion.hpp"
#include "support/studies.hpp"

namespace flapscope::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> found(FindingKind kind, const std::string& log, WorldParts parts = twoRooms()) {
    return findingList(Study(sceneOf(log, std::move(parts)), under("rust")), bitOf(kind));
}

TEST(Findings, ThroughWall) {
    const std::string log = times(2, Line{}) + times(3, Line{{15, 14.4F, 1.5F}}) + times(1, Line{});
    const Study study(sceneOf(log), under("rust"));
    EXPECT_THAT(findingList(study, bitOf(FindingKind::ThroughWall)), ElementsAre("through_wall 2-4"));
    EXPECT_THAT(describe(study, FindingKind::ThroughWall, 2), HasSubstr("0.40 m beyond a wall"));
    EXPECT_THAT(found(FindingKind::ThroughWall, Line{{15, 12, 4.2F}}), ElementsAre("through_wall 0-0")); // The ceiling.

    EXPECT_THAT(found(FindingKind::ThroughWall, clearTo({24, 12, 1.5F}, annex)), IsEmpty()); // An opening.
    EXPECT_THAT(found(FindingKind::ThroughWall, Line{{15, 13.99F, 1.5F}}), IsEmpty());
    EXPECT_THAT(found(FindingKind::ThroughWall, Line{.eye = {15, 14.004F, 1.5F}, .decimals = 2}), IsEmpty());
}

TEST(Findings, ALineAlongARimIsWithinTheRounding) {
    WorldParts parts;
    addFlatGround(parts, block, -10);
    addWallBuilding(parts, block, {10, 12, 1.5F}); // x 7..13
    const auto past = [&](float x) {
        return found(FindingKind::ThroughWall, Line{{x, 14, 1.5F}, {x, 10, 1.5F}, {x, 14, 1.5F}, field0, field0, 2},
                     parts);
    };
    EXPECT_THAT(past(13.0F), IsEmpty());
    EXPECT_THAT(past(12.98F), ElementsAre("through_wall 0-0"));
}

TEST(Findings, TheGroundIsNoWallInsideARoom) {
    WorldParts parts = twoRooms();
    addFlatGround(parts, block, 2); // The rooms are half sunk.
    EXPECT_THAT(findingList(Study(sceneOf(clearTo({16, 12, 2.1F}), parts), under("rust"))), IsEmpty());
    const Line outdoors{{5, 5, 1.5F}, {5, 3, 3.5F}, {5, 5, 1.5F}, field0, field0};
    EXPECT_THAT(found(FindingKind::ThroughWall, outdoors, parts), ElementsAre("through_wall 0-0"));
}

TEST(Findings, TooClose) {
    EXPECT_THAT(found(FindingKind::TooClose, Line{{15, 13.8F, 1.5F}}), ElementsAre("too_close 0-0"));
    EXPECT_THAT(found(FindingKind::TooClose, Line{{15, 13.71F, 1.5F}}), IsEmpty());
    EXPECT_THAT(found(FindingKind::TooClose, Line{{15, 13.9F, 1.5F}, {15, 13.9F, 1.5F}}), IsEmpty()); // On the pivot.
}

TEST(Findings, StaleCell) {
    EXPECT_THAT(found(FindingKind::StaleCell, clearTo({20.5F, 12, 1.5F}, room)), ElementsAre("stale_cell 0-0"));
    EXPECT_THAT(found(FindingKind::StaleCell, clearTo({20.005F, 12, 1.5F}, room)), IsEmpty());
    WorldParts parts = twoRooms();
    addFlatGround(parts, block, -5);
    EXPECT_THAT(found(FindingKind::StaleCell, clearTo({16, 12, 1.5F}, field0), parts), ElementsAre("stale_cell 0-0"));
}

TEST(Findings, VoidAndFallbackNeedNoWorld) {
    const std::string log = times(1, Line{.more = "ok=Y"}) + times(2, Line{.viewerCell = annex, .more = "ok=n"}) +
                            times(1, Line{.eye = {15, 12, 0}, .viewerCell = CellId::None, .more = "ok=n"});
    EXPECT_THAT(findingList(Study(sceneOf(log, std::nullopt), {}), faultKinds),
                ElementsAre("void 3-3", "fallback 1-2", "fallback 3-3"));
}

TEST(Findings, AFailedSweepIsAFallbackEvenIfItsReplaySucceeds) {
    const std::string log = "[flap-sweep] ok=False pivot=(15,12,1.5) sought=(15,15,1.5) cell=" + hexId(room) + "\n";
    EXPECT_THAT(found(FindingKind::Fallback, log), ElementsAre("fallback 0-0"));
}

TEST(Findings, CellFlap) {
    const std::string here = clearTo({19.99F, 12, 1.5F}, room);
    const std::string there = clearTo({20.01F, 12, 1.5F}, annex);
    EXPECT_THAT(found(FindingKind::CellFlap, times(5, here) + times(2, there) + times(5, here)),
                ElementsAre("cell_flap 5-6"));
    EXPECT_THAT(found(FindingKind::CellFlap, times(5, here) + times(10, there) + times(5, here)), IsEmpty());
    EXPECT_THAT(found(FindingKind::CellFlap, times(5, here) + times(2, there)), IsEmpty());
}

TEST(Findings, Jitter) {
    const auto shaking = [](float amplitude, float playerStep) {
        std::string log;
        for (int frame = 0; frame < 12; ++frame) {
            const Vec3 pivot{15 + playerStep * static_cast<float>(frame), 12, 1.5F};
            log += clearTo({13, 12 + (frame % 2 == 0 ? 0 : amplitude), 1.5F}, room, pivot);
        }
        return found(FindingKind::Jitter, log);
    };
    EXPECT_THAT(shaking(0.03F, 0), ElementsAre("jitter 2-11"));
    EXPECT_THAT(shaking(0.002F, 0), IsEmpty());
    EXPECT_THAT(shaking(0.03F, 0.05F), IsEmpty());
}

TEST(Findings, Jump) {
    const std::string start = times(3, clearTo({12, 12, 1.5F}));
    EXPECT_THAT(found(FindingKind::Jump, start + times(3, clearTo({13, 12, 1.5F}))), ElementsAre("jump 3-3"));
    EXPECT_THAT(found(FindingKind::Jump, start + times(3, clearTo({12.4F, 12, 1.5F}))), IsEmpty());
    EXPECT_THAT(found(FindingKind::Jump, start + times(3, clearTo({17, 12, 1.5F}, room, {19, 12, 1.5F}))),
                IsEmpty()); // A teleport.
}

TEST(Findings, NothingRunsOnFromOneRunOfTheClientIntoTheNext) {
    const auto bad = [](int frame) -> std::string {
        return Line{.eye = {15, 14.4F, 1.5F}, .more = fmt::format("frame={}", frame)};
    };
    EXPECT_THAT(found(FindingKind::ThroughWall, bad(0) + bad(1) + bad(2) + bad(0) + bad(1)),
                ElementsAre("through_wall 0-2", "through_wall 3-4"));
}

TEST(Findings, AreFoundAcrossTheBlocksThatThreadsShare) {
    const std::string here = clearTo({19.99F, 12, 1.5F}, room);
    const std::string log =
        times(rowsPerBlock - 1, here) + times(2, clearTo({20.01F, 12, 1.5F}, annex)) + times(3, here);
    EXPECT_THAT(found(FindingKind::CellFlap, log), ElementsAre("cell_flap 4095-4096"));
}

TEST(Findings, Diverged) {
    EXPECT_THAT(found(FindingKind::Diverged, times(1, Line{}) + times(2, Line{{15, 13.4F, 1.5F}})),
                ElementsAre("diverged 1-2"));
}

TEST(Conclusion, ClearsTheCameraOnlyWhereItCouldLook) {
    const auto kindOf = [](const std::string& log, std::optional<WorldParts> parts) {
        return conclude(summaryOf(Study(sceneOf(log, std::move(parts)), {}))).kind;
    };
    EXPECT_EQ(kindOf(Line{}, twoRooms()), Conclusion::Kind::NotAtFault);
    EXPECT_EQ(kindOf(Line{{15, 14.4F, 1.5F}}, twoRooms()), Conclusion::Kind::AtFault);
    EXPECT_EQ(kindOf(Line{{15, 14.4F, 1.5F}}, std::nullopt), Conclusion::Kind::CannotTell);
    EXPECT_EQ(kindOf(Line{.cell = cellIn(block, 0x999)}, twoRooms()), Conclusion::Kind::CannotTell);
    EXPECT_EQ(kindOf("[flap-cam] eyeInRoot=Y\n", twoRooms()), Conclusion::Kind::CannotTell);
}

} // namespace
} // namespace flapscope::test
