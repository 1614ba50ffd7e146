#include "replay/port_fit.hpp"
#include "support/studies.hpp"

#include <rapidcheck.h>

namespace flapscope::test {
namespace {

Reason reasonOf(const std::string& log, WorldParts parts = twoRooms(), const std::string& port = "rust") {
    return Study(sceneOf(log, std::move(parts)), under(port)).reason(0);
}

/// As the original probe might have printed it: two decimals, and no sought eye.
std::string terseLine(Vec3 pivot, Vec3 eye, float boom) {
    return fmt::format("[flap-sweep] cell={0} desiredBack={1:.2f} viewerCell={0}\n[flap-cam] eye={2} player={3}\n",
                       hexId(room), boom, vec(eye, 2), vec(pivot - pivotLift, 2));
}

TEST(Verdict, AgreesWithAnEyeOneRadiusFromTheWall) {
    EXPECT_EQ(reasonOf(Line{}), Reason::Same);
    EXPECT_EQ(reasonOf(Line{{15, 13.696F, 1.5F}}), Reason::Same);
}

TEST(Verdict, SaysWhichWayAFrameDiverges) {
    EXPECT_EQ(reasonOf(Line{{15, 13.71F, 1.5F}}), Reason::WentFurther);
    EXPECT_EQ(reasonOf(Line{{15, 13.2F, 1.5F}}), Reason::StoppedShort);
    EXPECT_EQ(reasonOf(Line{{15.3F, 13.7F, 1.5F}}), Reason::OffTheRay);
    EXPECT_EQ(reasonOf(Line{.viewerCell = annex}), Reason::OtherCell);
    EXPECT_EQ(reasonOf(Line{.eye = {15, 12, 0}, .viewerCell = CellId::None, .more = "ok=False"}), Reason::OtherBranch);
}

TEST(Verdict, AllowsForACellThatTheRoundingDecides) {
    // The eye is printed on the portal's plane, x = 20, so either cell may be right.
    for (const CellId cell : {room, annex}) {
        Line line = clearTo({20, 12, 1.5F}, cell, {18, 12, 1.5F});
        line.decimals = 2;
        EXPECT_EQ(verdictOf(reasonOf(line)), Verdict::Agrees);
    }
    Line beyond = clearTo({20.02F, 12, 1.5F}, room, {18, 12, 1.5F});
    beyond.decimals = 2;
    EXPECT_EQ(reasonOf(beyond), Reason::OtherCell);
}

TEST(Verdict, TwoDecimalsNeitherBlameACorrectClientNorHideAFault) {
    EXPECT_TRUE(rc::check([] {
        const auto within = [](float low, float high) {
            return glm::mix(low, high, static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(0, 10000))) / 10000);
        };
        const Vec3 pivot{within(14, 16), within(11, 13.2F), within(1.4F, 2)};
        const Vec3 direction = glm::normalize(Vec3{within(-1, 1), 1, within(-0.2F, 0.3F)});
        const float toWall = (13.7F - pivot.y) / direction.y;
        const float boom = toWall + within(0.5F, 2);
        RC_ASSERT(verdictOf(reasonOf(terseLine(pivot, pivot + direction * toWall, boom))) == Verdict::Agrees);
        RC_ASSERT(reasonOf(terseLine(pivot, pivot + direction * (toWall + 0.1F), boom)) == Reason::WentFurther);
    }));
}

TEST(Verdict, NamesWhatIsTooLittle) {
    const std::string cell = "[flap-sweep] cell=" + hexId(room);
    const auto scene = sceneOf(cell + " player=(15,12,0) sought=(15,15,1.5) viewerCell=" + hexId(room) + "\n" + cell +
                               " player=(15,12,0) eye=(15,13.70,1.5) pulledIn=1.30\n" + cell +
                               " player=(15,12,0) eye=(15,13.70,1.5)\n" + cell + " eyeInRoot=Y\n" + cell +
                               " player=(15,12,0) eye=(15,12,1.5) desiredBack=2.00\n" + cell +
                               " player=(NaN,12,0) sought=(15,15,1.5) eye=(15,13.70,1.5)\n" + cell +
                               " player=(15,12,0) sought=(15,1e9,1.5) eye=(15,13.70,1.5)\n");
    const Study study(scene, under("rust"));
    const std::vector<std::pair<InputKind, Reason>> expected{
        {InputKind::Logged, Reason::NoResultLogged}, {InputKind::Reconstructed, Reason::Same},
        {InputKind::Audit, Reason::TooLittleLogged}, {InputKind::None, Reason::TooLittleLogged},
        {InputKind::Audit, Reason::RayUnknown},      {InputKind::Audit, Reason::NotANumber},
        {InputKind::Audit, Reason::BoomTooLong}};
    ASSERT_EQ(study.size(), expected.size());
    for (std::size_t row = 0; row < study.size(); ++row) {
        EXPECT_EQ(std::pair(study.inputKind(row), study.reason(row)), expected[row]) << row;
    }
    EXPECT_NEAR(study.replayed(0)->eye.y, 13.7F, 0.001F);
}

TEST(Verdict, MissingGeometryCostsOnlyTheSweepsThatReachIt) {
    WorldParts parts = twoRooms();
    parts.cells.erase(annex);
    const Study study(sceneOf(std::string(clearTo({22, 12, 1.5F}, annex, {19, 12, 1.5F})) + std::string(Line{}), parts),
                      under("rust"));
    EXPECT_EQ(study.reason(0), Reason::GeometryMissing);
    EXPECT_EQ(study.replayed(0)->missing(), (Missing{Missing::Kind::Cell, raw(annex)}));
    EXPECT_EQ(study.replayed(0)->viewerCell, room); // Still replayed as upstream would: stale.
    EXPECT_EQ(study.reason(1), Reason::Same);
}

TEST(Verdict, DoesNotBlameAClientForAWorldThatIsNotItsOwn) {
    const Vec3 away{0, 30, 0};
    EXPECT_EQ(reasonOf(Line{Line{}.eye + away, Line{}.pivot + away, Line{}.sought + away}), Reason::NotAtCell);
}

TEST(RecordedBranch, IsTheFallbackThatAFailedSweepTook) {
    const std::string failed = "[flap-sweep] ok=False player=(15,12,0) cell=" + hexId(room);
    const auto scene = sceneOf(
        failed + " viewerCell=" + hexId(annex) + "\n" + failed + " viewerCell=0x00000000\n" + failed +
        " eye=(15,12,0) viewerCell=" + hexId(room) + "\n" + failed + "\n" +
        "[flap-sweep] ok=True cell=0x00000000\n[flap-sweep] ok=True\n[flap-sweep] viewerCell=" + hexId(room) + "\n");
    const std::vector<std::optional<Branch>> expected{Branch::Fallback1, Branch::Fallback2, Branch::Fallback2,
                                                      std::nullopt,      Branch::NoCell,    Branch::Sweep,
                                                      std::nullopt};
    for (std::size_t row = 0; row < expected.size(); ++row) {
        EXPECT_EQ(recordedBranch(scene->capture.frames, row), expected[row]) << row;
    }
}

TEST(Origins, FollowATeleportAndKeepTheLastWhereAFrameCannotTell) {
    const auto moved = [](Vec3 offset, CellId cell = room) -> std::string {
        return Line{Line{}.eye + offset, Line{}.pivot + offset, Line{}.sought + offset, room, cell};
    };
    const Vec3 offset{-192, 384, 0};
    const Study study(sceneOf(moved(Vec3{0}) + moved(offset) + moved(offset, cellIn(block, 0x999)) + moved(Vec3{0})),
                      under("rust"));
    EXPECT_EQ((std::vector{study.offset(0), study.offset(1), study.offset(2), study.offset(3)}),
              (std::vector{Vec3{0}, offset, offset, Vec3{0}}));
    EXPECT_EQ(study.reason(1), Reason::Same);
    EXPECT_NEAR(study.replayed(1)->eye.y, 13.7F + 384, 0.001F);
}

TEST(AutoPort, TakesTheBestFitAndTheNewestOfEquals) {
    EXPECT_EQ(Study(sceneOf(Line{}), {}).port().preset, "rust");
    // Five whole steps, and the sixth would touch: the step clip of the three oldest ports.
    EXPECT_EQ(Study(sceneOf(Line{{15, 13.5F, 1.5F}}), {}).port().preset, "pivot");
}

} // namespace
} // namespace flapscope::test
