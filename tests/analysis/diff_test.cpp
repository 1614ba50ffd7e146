#include "analysis/diff.hpp"
#include "analysis/explanation.hpp"
#include "support/studies.hpp"

namespace flapscope::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Compared {
    Study before;
    Study after;
    Diff diff;

    Compared(const std::string& first, const std::string& second, const std::optional<WorldParts>& parts = twoRooms(),
             const DiffOptions& options = {})
        : before(sceneOf(first, parts), under("rust")), after(sceneOf(second, parts), under("rust")),
          diff(diffStudies(before, after, options)) {}
};

/// Walks east along the north wall with the boom into it, `dwell` frames at each metre. The eye gets to `eyeY`.
std::string alongTheWall(int from, int to, std::size_t dwell, float eyeY = 13.7F) {
    std::string log;
    for (int metre = from; metre <= to; ++metre) {
        const auto x = static_cast<float>(metre);
        log += times(
            dwell,
            Line{
                {x, eyeY, 1.5F}, {x, 12, 1.5F}, {x, 15, 1.5F}, room, room, 5, eyeY < 15 ? "collided=Y" : "collided=n"});
    }
    return log;
}

TEST(DiffByFrames, FindsTheRunsAndWhatWasFixed) {
    const Compared compared(times(2, Line{}) + times(3, Line{{15, 15, 1.5F}}) + times(2, Line{}), times(7, Line{}));
    const Diff& diff = compared.diff;
    ASSERT_EQ(diff.mode, Diff::Mode::Frames);
    EXPECT_EQ(diff.changed, 3U);
    ASSERT_EQ(diff.runs.size(), 1U);
    EXPECT_EQ(diff.runs[0].firstRow, 2U);
    EXPECT_NEAR(diff.runs[0].largestMove, 1.3F, 1e-4F);
    EXPECT_TRUE(diff.findings.front().fixed && diff.findings.front().kind == FindingKind::ThroughWall);
    EXPECT_EQ(diff.findings.front().frames, 3U);
}

TEST(DiffByFrames, HasATolerance) {
    const std::string nearly = Line{{15, 13.696F, 1.5F}};
    EXPECT_FALSE(Compared(Line{}, nearly).diff.differs());
    EXPECT_TRUE(Compared(Line{}, nearly, twoRooms(), {"", 0.001F}).diff.differs());
    EXPECT_FALSE(Compared(Line{{15, 13.712F, 1.5F}}, Line{.decimals = 2}).diff.differs());
    EXPECT_TRUE(Compared(Line{{15, 13.72F, 1.5F}}, Line{.decimals = 2}).diff.differs());
}

TEST(DiffByPlaces, TimeSpentSomewhereIsNoChange) {
    const Compared compared(alongTheWall(11, 16, 1), alongTheWall(14, 19, 40), std::nullopt);
    ASSERT_EQ(compared.diff.mode, Diff::Mode::Places);
    EXPECT_FALSE(compared.diff.differs());
    ASSERT_EQ(compared.diff.cells.size(), 1U);
    const CellComparison& cell = compared.diff.cells[0];
    EXPECT_EQ(std::tuple(cell.shared, cell.onlyBefore, cell.onlyAfter), std::tuple(3U, 3U, 3U));
}

TEST(DiffByPlaces, SeesAnEyeThatNowGoesFurtherEvenWithoutAWorld) {
    const Compared compared(alongTheWall(11, 17, 1), alongTheWall(13, 19, 2, 15), std::nullopt);
    EXPECT_EQ(compared.diff.changed, 5U);
    EXPECT_THAT(compared.diff.cells[0].changes, ElementsAre(HasSubstr("goes further in 5 of 5")));
}

TEST(DiffByPlaces, CallsAFaultFixedOnlyWhereTheLaterWalkWent) {
    const std::string before = alongTheWall(11, 14, 1) + alongTheWall(18, 18, 1, 15);
    EXPECT_THAT(Compared(before, alongTheWall(11, 14, 3)).diff.findings, IsEmpty());
    const Compared revisited(before, alongTheWall(11, 19, 3));
    ASSERT_FALSE(revisited.diff.findings.empty());
    EXPECT_TRUE(revisited.diff.findings[0].fixed && revisited.diff.findings[0].kind == FindingKind::ThroughWall);
}

TEST(DiffByPlaces, SeesAChangeOfPortInASinglePlace) {
    const Study contact(sceneOf(alongTheWall(11, 14, 1)), {});
    const Study stepped(sceneOf(alongTheWall(14, 19, 1, 13.5F)), {});
    const Diff diff = diffStudies(contact, stepped);
    EXPECT_EQ(diff.changed, 1U);
    EXPECT_THAT(diff.causes, ElementsAre("clip=step"));
}

// Upstream's recorded bugs, each rebuilt on synthetic geometry.

std::vector<std::string> causesBetween(const std::shared_ptr<const Scene>& scene, const char* before,
                                       const char* after) {
    return diffStudies(Study(scene, under(before, {}, Subject::Replayed)),
                       Study(scene, under(after, {}, Subject::Replayed)))
        .causes;
}

TEST(KnownBugs, CellarCorner) {
    const CellId hatch = cellIn(block, 0x102);
    WorldParts parts;
    addRoom(parts, annex, {{10, 10, -3}, {14, 14, -0.35F}}, {{Side::Ceiling, hatch}});
    addRoom(parts, hatch, {{10, 10, -0.35F}, {14, 14, 0}}, {{Side::Floor, annex}, {Side::Ceiling, room}});
    addRoom(parts, room, {{10, 10, 0}, {14, 14, 4}}, {{Side::Floor, hatch}});
    const auto scene = sceneOf(Line{{12, 15.5F, 1}, {12, 13, 0.65F}, {12, 15.5F, 1}, annex, annex}, parts);

    const Study study(scene, under("feet"));
    const Explanation explanation = explain(study, 0);
    EXPECT_EQ(explanation.findings.front().kind, FindingKind::ThroughWall);
    EXPECT_THAT(explanation.cures, Contains("start-cell=pivot"));
    EXPECT_THAT(explanation.reproducingPresets, ElementsAre("gated", "feet"));
    EXPECT_THAT(causesBetween(scene, "feet", "pivot"), ElementsAre("start-cell=pivot"));
    // Today's client would need two things undone, because recovery also finds the room.
    EXPECT_THAT(explain(Study(scene, under("rust")), 0).reproducingSettings,
                ElementsAre(ElementsAre("start-cell=feet", "recovery=off")));
}

TEST(KnownBugs, StopsOnAStepBoundary) {
    const auto scene = sceneOf(Line{{15, 13.5F, 1.5F}}); // Five steps of 0.3 m.
    EXPECT_THAT(explain(Study(scene, under("rust")), 0).reproducingSettings, ElementsAre(ElementsAre("clip=step")));
    EXPECT_THAT(causesBetween(scene, "pivot", "csharp"), ElementsAre("clip=contact"));
}

TEST(KnownBugs, Lifestone) {
    WorldParts parts;
    addFlatGround(parts, block, 0);
    addSphere(parts, field0, {12, 12, 1.5F}, 1.504F);
    // Contact is 1.896 m out; six whole steps make 1.8.
    const auto scene = sceneOf(Line{{12, 13.9F, 1.5F}, {12, 15.7F, 1.5F}, {12, 13, 1.5F}, field0, field0}, parts);
    EXPECT_THAT(explain(Study(scene, under("rust")), 0).reproducingSettings, ElementsAre(ElementsAre("spheres=step")));
    EXPECT_THAT(causesBetween(scene, "csharp", "rust"), ElementsAre("spheres=contact"));
}

TEST(KnownBugs, SlopeClimb) {
    WorldParts parts;
    Terrain::Heights heights{};
    for (std::size_t i = 0; i < heights.size(); ++i) heights[i] = 12 * static_cast<float>(i % 9); // z = y / 2
    parts.landblocks.emplace(block, Landblock{Terrain(block, heights, {})});
    // A level boom into the hill. Its ninth step ends at y = 12.7, where push-up lifts the eye to 6.35 + 0.3.
    const auto scene = sceneOf(Line{{12, 12.7F, 6.65F}, {12, 10, 6.52F}, {12, 16, 6.52F}, field0, field0}, parts);
    EXPECT_THAT(explain(Study(scene, under("rust")), 0).reproducingSettings,
                ElementsAre(ElementsAre("terrain=push-up")));
    EXPECT_THAT(causesBetween(scene, "csharp", "rust"), ElementsAre("terrain=pull-back"));
}

} // namespace
} // namespace flapscope::test
