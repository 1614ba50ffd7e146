#include "analysis/assertion.hpp"
#include "support/studies.hpp"

namespace flapscope::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Expressions : public testing::Test {
protected:
    [[nodiscard]] std::vector<Row> rows(std::string_view where) const { return Selection(study, where).rows(); }
    [[nodiscard]] std::string mistake(std::string_view where) const {
        return refusalOf([&] { const Selection selection(study, where); });
    }
    [[nodiscard]] bool holds(std::string_view assertion) const {
        return checkAssertion(summaryOf(study), assertion).passed;
    }

    const Study study{sceneOf(times(1, Line{.more = "eyeInRoot=Y terrain=Planes fps=60 verdict=7"}) +
                              times(1, Line{.eye = {15, 14.61F, 1.5F}, .more = "eyeInRoot=n terrain=Skip fps=30"}) +
                              "[flap-sweep] cell=" + hexId(annex) + " pivot=(22,12,1.5) sought=(22,15,1.5)\n"),
                      under("rust")};
};

TEST_F(Expressions, CompareEveryTypeOfColumn) {
    EXPECT_THAT(rows("player_cell == 0101"), ElementsAre(2));
    EXPECT_THAT(rows("player_cell == 0x44550100 and frame>0"), ElementsAre(1));
    EXPECT_THAT(rows("cell == 0x99990100"), IsEmpty());
    EXPECT_THAT(rows("verdict == diverges"), ElementsAre(1));
    EXPECT_THAT(rows("finding == through_wall"), ElementsAre(1));
    EXPECT_THAT(rows("finding == none"), ElementsAre(0, 2));
    EXPECT_THAT(rows("recorded.eye_y == 14.61"), ElementsAre(1));
    EXPECT_THAT(rows("recorded.eye_y > replayed.eye_y and 40 > fps"), ElementsAre(1));
    EXPECT_THAT(rows("terrain == skip or terrain == 'Never seen'"), ElementsAre(1));
    EXPECT_THAT(rows("recorded.eyeInRoot == n"), ElementsAre(1));
    EXPECT_THAT(rows("log.verdict == 7"), ElementsAre(0));
}

TEST_F(Expressions, ABareNameIsTheRecordedValueElseTheReplayed) {
    EXPECT_THAT(rows("eye_y < 14"), ElementsAre(0, 2));
    EXPECT_THAT(rows("recorded.eye_y < 14"), ElementsAre(0));
    EXPECT_THAT(rows("replayed.eye_y < 14"), ElementsAre(0, 1, 2));
}

TEST_F(Expressions, AndBindsTighterThanOr) {
    EXPECT_THAT(rows("frame == 0 or frame == 1 and frame == 2"), ElementsAre(0));
    EXPECT_THAT(rows("(frame == 0 or frame == 1) and not frame == 0"), ElementsAre(1));
}

TEST_F(Expressions, WhatIsNotLoggedPassesNeitherATestNorItsNegation) {
    EXPECT_THAT(rows("fps != 60"), ElementsAre(1));
    EXPECT_THAT(rows("not fps == 60"), ElementsAre(1));
    EXPECT_THAT(rows("fps == 60 or frame == 2"), ElementsAre(0, 2));
}

TEST_F(Expressions, AMistakeGetsItsPositionAndTheNearestName) {
    EXPECT_THAT(mistake("frame > 1 and player_cel == 0174"),
                testing::AllOf(HasSubstr("position 15"), HasSubstr("'player_cell'")));
    EXPECT_THAT(mistake("verdict == diverged"), HasSubstr("agrees, diverges, unverifiable"));
    EXPECT_THAT(mistake("frame = 1"), HasSubstr("=="));
    EXPECT_THAT(mistake("(frame == 1"), HasSubstr("expected ')'"));
    EXPECT_THAT(mistake("eye_z < 1,5"), HasSubstr("not a number"));
    EXPECT_THAT(mistake("branch < sweep"), HasSubstr("no order"));
    EXPECT_THAT(mistake("frame == branch"), HasSubstr("cannot be compared"));
    EXPECT_THAT(mistake(times(5000, "(")), HasSubstr("nested"));
    EXPECT_THAT(mistake(times(20000, "ok or ") + "ok"), HasSubstr("65536"));
}

TEST_F(Expressions, AssertOverTheReportsValues) {
    EXPECT_TRUE(holds("recorded.eye_in_root.rate == 0.5 and recorded.eye_in_root.no == 1 and frames == 3"));
    EXPECT_TRUE(holds("verdict.diverges == 1 and findings.through_wall == 1 and port == rust"));
    EXPECT_TRUE(holds(
        "cells.0100.replayed.collided.rate >= 100% and recorded.terrain.Skip == 1 and recorded.terrain.Scissor == 0"));
    EXPECT_FALSE(holds("faults == 0"));
    EXPECT_THAT(refusalOf([&] { (void)holds("verdict.diverge == 0"); }), HasSubstr("'verdict.diverges'"));
}

TEST_F(Expressions, AnAssertionAboutWhatIsNotSaidFails) {
    EXPECT_FALSE(holds("recorded.collided.yes == 0"));
    EXPECT_FALSE(holds("not recorded.collided.rate > 0.5"));
    EXPECT_FALSE(holds("frames == 3 or recorded.collided.yes == 0"));
    EXPECT_FALSE(holds("cells.0999.recorded.void.yes == 0"));

    const Study blind(sceneOf(Line{}, std::nullopt), {});
    for (const char* assertion :
         {"verdict.diverges == 0", "faults == 0", "findings.through_wall == 0", "replayed.void.yes == 0"}) {
        EXPECT_FALSE(checkAssertion(summaryOf(blind), assertion).passed) << assertion;
    }
}

} // namespace
} // namespace flapscope::test
