#include "physics/locate.hpp"
#include "support/sweeps.hpp"
#include "support/worlds.hpp"

namespace flapscope::test {
namespace {

using testing::ElementsAre;

constexpr LandblockId holt{0xA9B4};
constexpr CellId first = cellIn(holt, 0x100);
constexpr CellId second = cellIn(holt, 0x101);
constexpr CellId third = cellIn(holt, 0x102);

/// Three rooms in a row, 4 m each from x = 10; the last has an exit to the east, at x = 22.
class Rooms : public testing::Test {
protected:
    void SetUp() override {
        addRoom(parts, first, {{10, 10, 0}, {14, 14, 3}}, {{Side::East, second}});
        addRoom(parts, second, {{14, 10, 0}, {18, 14, 3}}, {{Side::West, first}, {Side::East, third}});
        addRoom(parts, third, {{18, 10, 0}, {22, 14, 3}}, {{Side::West, second}, {Side::East, CellId::None}});
    }

    struct Listing {
        CellId picked;
        std::vector<CellId> cells{};
    };
    Listing list(CellId primary, Vec3 centre, float radius = viewerRadius, bool recovery = true) {
        const World world(parts);
        Gaps gaps;
        CellList cells(world, holt, radius, gaps);
        Listing result{cells.rebuild(*world.find(primary), centre, recovery)->id};
        for (const Cell* cell : cells.cells()) result.cells.push_back(cell->id);
        return result;
    }
    ViewerResult run(CellId cell, float fromX, float toX) {
        return sweep(World(parts), fromPivot(cell, {fromX, 12, 1.5}, {toX, 12, 1.5}));
    }

    WorldParts parts;
};

TEST_F(Rooms, AChildIsSoughtAmongTheVisibleCellsOrThePortalNeighbours) {
    const World world(parts);
    const auto child = [&](CellId start, float x, ChildSearch search) {
        const Cell* found = findVisibleChildCell(world.find(start), {x, 12, 1}, search);
        return found != nullptr ? found->id : CellId::None;
    };
    EXPECT_EQ(child(first, 11, ChildSearch::VisibleList), first);
    EXPECT_EQ(child(first, 19, ChildSearch::VisibleList), third);
    EXPECT_EQ(child(first, 5, ChildSearch::VisibleList), CellId::None);
    EXPECT_EQ(child(cellIn(holt, 0x999), 11, ChildSearch::VisibleList), CellId::None);
    EXPECT_EQ(child(first, 15, ChildSearch::PortalNeighbours), second);
    EXPECT_EQ(child(first, 19, ChildSearch::PortalNeighbours), CellId::None);
}

TEST_F(Rooms, OnlyACellSeenOutsideGivesAStrayPointToTheLand) {
    addFlatGround(parts, holt, 0);
    const World world(parts);
    const Vec3 underground{30, 12, -50};
    EXPECT_EQ(adjustPosition(world, third, world.find(third), underground, true), world.find(cellIn(holt, 9)));
    EXPECT_EQ(adjustPosition(world, third, world.find(third), underground, false), nullptr);
    EXPECT_EQ(adjustPosition(world, first, world.find(first), underground, true), nullptr);
}

TEST_F(Rooms, ACellWithoutPortalsHoldsNothing) {
    parts.cells[first].portals.clear();
    EXPECT_FALSE(World(parts).find(first)->holds({12, 12, 1}));
}

TEST_F(Rooms, ANeighbourIsListedWithinTheRadiusAndACentimetre) {
    EXPECT_THAT(list(first, {13.685, 12, 1}).cells, ElementsAre(first));
    EXPECT_THAT(list(first, {13.695, 12, 1}).cells, ElementsAre(first, second));
}

TEST_F(Rooms, ThePrimaryCellWinsATieAndIsKeptInTheVoid) {
    EXPECT_EQ(list(first, {14, 12, 1}).picked, first);
    EXPECT_EQ(list(second, {14, 12, 1}).picked, second);
    EXPECT_EQ(list(first, {-10, 12, 0}, 0.5F).picked, first);
}

TEST_F(Rooms, RecoveryFindsACellThatNoListedPortalLeadsTo) {
    EXPECT_EQ(list(first, {20, 12, 1}).picked, third);
    EXPECT_EQ(list(first, {20, 12, 1}, viewerRadius, false).picked, first);
}

TEST_F(Rooms, LandCellsAreListedAcrossBordersAndPickedOnlyIfLoaded) {
    addFlatGround(parts, holt, 0);
    EXPECT_EQ(list(CellId{0xA9B40031}, {150, -0.2, 0}, 0.5F).picked, CellId{0xA9B40031});
    addFlatGround(parts, LandblockId{0xA9B3}, 0);
    EXPECT_EQ(list(CellId{0xA9B40031}, {150, -0.2, 0}, 0.5F).picked, CellId{0xA9B30038});
    EXPECT_THAT(list(cellIn(holt, 1), {23.9, 23.9, 0}).cells,
                ElementsAre(cellIn(holt, 1), cellIn(holt, 9), cellIn(holt, 10), cellIn(holt, 2)));
}

TEST_F(Rooms, AListCanOutgrowItsArray) {
    for (std::uint32_t i = 0; i < 40; ++i) {
        addRoom(parts, cellIn(holt, 0x200 + i), {{50, 50, 0}, {54, 54, 3}}, {{Side::East, cellIn(holt, 0x201 + i)}});
    }
    EXPECT_EQ(list(cellIn(holt, 0x200), {52, 52, 1}).cells.size(), 40U);
}

TEST_F(Rooms, AMissingCellLetsTheEyeThroughWithAStaleCell) {
    parts.cells.erase(second);
    EXPECT_FALSE(run(first, 11, 13).sweep.gaps.reached);
    const ViewerResult into = run(first, 12, 16);
    EXPECT_FALSE(into.collided());
    EXPECT_EQ(into.viewerCell, first);
    EXPECT_EQ(into.sweep.gaps.reached, Missing::cell(second));
    EXPECT_EQ(run(first, 12, 20).viewerCell, third);
}

TEST_F(Rooms, AnExitToAMissingLandblockKeepsTheIndoorCell) {
    const ViewerResult result = run(third, 20, 23);
    EXPECT_EQ(result.viewerCell, third);
    EXPECT_EQ(result.sweep.gaps.reached, Missing::cell(cellIn(holt, 1)));
}

TEST_F(Rooms, AnObjectIsMetFromTheCellsThatItOverlaps) {
    addSphere(parts, third, {18.5, 12, 1.5}, 1.5F);
    EXPECT_NEAR(run(first, 12, 19).eye.x, 16.7, 0.001);
}

TEST_F(Rooms, TheGateHidesAShellFromIndoors) {
    addFlatGround(parts, holt, -1000);
    addWallBuilding(parts, holt, {12, 13, 1});
    const World world(parts);
    const ViewerInput input = fromPivot(first, {12, 11, 1.5}, {12, 13.5, 1.5});
    EXPECT_FALSE(sweep(world, input, "gated").collided());
    EXPECT_TRUE(sweep(world, input, "feet").collided());
    EXPECT_FALSE(sweep(world, input, "rust").collided()); // No exit is near, so its land cell is not listed.
}

} // namespace
} // namespace flapscope::test
