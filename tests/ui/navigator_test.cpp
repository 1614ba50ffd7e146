#include "fixtures.hpp"
#include "ui/model/cell_table.hpp"

namespace flapscope::ui {
namespace {

TEST(Navigator, StartsInTheMiddleOfTheLongestFaultAndWrapsRound) {
    Navigator navigator(cottageDocument());
    EXPECT_EQ(navigator.cursor(), 75);
    EXPECT_TRUE(navigator.visitFinding(Direction::Forward));
    EXPECT_EQ(navigator.cursor(), 22);
    navigator.visitFinding(Direction::Back);
    EXPECT_EQ(navigator.cursor(), 75);

    navigator.seek(0);
    navigator.faultsOnly = false;
    navigator.visitFinding(Direction::Forward);
    EXPECT_EQ(navigator.cursor(), 22); // The jump through the wall, at 20, is part of that fault.
    navigator.visitFinding(Direction::Forward);
    EXPECT_EQ(navigator.cursor(), 25); // The jump back.
}

TEST(Navigator, StepsAndPlaysOverFramesThatFailTheFilter) {
    Navigator navigator(cottageDocument("eye_y > 16"));
    navigator.seekEnd(Direction::Back);
    EXPECT_EQ(navigator.cursor(), 20);
    navigator.step(Direction::Back, 1);
    EXPECT_EQ(navigator.cursor(), 20);
    navigator.step(Direction::Forward, 5);
    EXPECT_EQ(navigator.cursor(), 70);
    navigator.seekEnd(Direction::Forward);
    EXPECT_EQ(navigator.cursor(), 80);

    navigator.togglePlay();
    navigator.play(0);
    EXPECT_EQ(navigator.cursor(), 20);
    navigator.play(0.25); // 15 frames.
    EXPECT_EQ(navigator.cursor(), 70);
    navigator.play(0.25);
    EXPECT_EQ(navigator.cursor(), 80);
    EXPECT_FALSE(navigator.playback.playing);
}

TEST(Navigator, FitShowsTheSelectionAndThenEverything) {
    Navigator navigator(cottageDocument());
    navigator.select(RowRange::between(500, 60));
    EXPECT_EQ(navigator.selection(), (RowRange{60, 100}));
    navigator.fit();
    EXPECT_EQ(std::pair(navigator.axis.first(), navigator.axis.span()), std::pair(60.0, 40.0));
    navigator.fit();
    EXPECT_TRUE(navigator.axis.showsAll());
}

TEST(Navigator, GoesFromOneChangedRunToTheNext) {
    test::TempFolder folder;
    std::string fixed;
    for (std::size_t frame = 100; frame < 200; ++frame) fixed += cottageLine(frame);
    Navigator navigator(
        loadDocument(inCottage({folder.write("a.log", cottageLog()), folder.write("b.log", fixed)}), nullptr));
    for (const std::size_t expected : {20U, 70U, 20U}) {
        EXPECT_TRUE(navigator.visitDifference(Direction::Forward));
        EXPECT_EQ(navigator.cursor(), expected);
    }
}

TEST(Navigator, StaysWithinTheShorterOfTwoCaptures) {
    test::TempFolder folder;
    Navigator navigator(loadDocument(
        inCottage({folder.write("a.log", cottageLog()), folder.write("b.log", cottageLine(1) + cottageLine(2))}),
        nullptr));
    navigator.select(RowRange{50, 60});
    navigator.chooseSide(1);
    EXPECT_EQ(navigator.cursor(), 1);
    EXPECT_FALSE(navigator.selection());
}

TEST(Document, ChangingOnePortLeavesTheOther) {
    const auto document = cottageDocument("", {"gated", {}});
    const auto changed = loadDocument(
        document->withPort(0, NamedPort::of("rust", {"start-cell=pivot", "recovery=off", "shell=landblock"})),
        document.get());
    EXPECT_EQ(changed->sides[0].study->port().settings().size(), 2);
    EXPECT_EQ(changed->sides[1].study->port().label(), "gated");
    // The log's folder is gone, so this also shows that it was not read again.
    EXPECT_EQ(&changed->sides[0].study->scene(), &document->sides[0].study->scene());
}

TEST(Document, PairsRecordedWithReplayedAndAddsAnyColumn) {
    const auto document = cottageDocument();
    Recipe recipe = document->recipe;
    recipe.tracks = {"viewer cell", "pivot_x", "no such column"};
    const auto changed = loadDocument(recipe, document.get());
    std::vector<std::string> columns;
    for (const Track& track : changed->tracks) {
        for (const Lane& lane : track.lanes) columns.push_back(lane.pyramid->column().name);
    }
    EXPECT_THAT(columns, testing::ElementsAre("recorded.viewer_cell", "replayed.viewer_cell", "pivot_x"));
}

TEST(CellTable, SortsByRateWithUnknownsLast) {
    test::TempFolder folder;
    Recipe recipe;
    recipe.captures = {folder.write("walk.log", "[flap-sweep] cell=0x8C7A0101 collided=Y\n"
                                                "[flap-sweep] cell=0x8C7A0101 collided=n\n"
                                                "[flap-sweep] cell=0x8C7A0102\n"
                                                "[flap-sweep] cell=0x8C7A0103 collided=Y\n")};
    const auto document = loadDocument(recipe, nullptr);
    const auto order = [&](bool descending) {
        std::vector<std::uint32_t> cells;
        for (const CellRow& row : cellRowsOf(document->sides[0].figures->summary, CellOrder::Collided, descending)) {
            cells.push_back(lowWord(row.cell));
        }
        return cells;
    };
    EXPECT_THAT(order(true), testing::ElementsAre(0x103, 0x101, 0x102));
    EXPECT_THAT(order(false), testing::ElementsAre(0x101, 0x103, 0x102));

    Navigator navigator(document);
    EXPECT_TRUE(navigator.visitCell(CellId{0x8C7A0103}));
    EXPECT_EQ(navigator.cursor(), 3);
    EXPECT_FALSE(navigator.visitCell(CellId{0x8C7A0104}));
}

} // namespace
} // namespace flapscope::ui
