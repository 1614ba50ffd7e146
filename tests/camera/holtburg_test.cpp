#include "support/files.hpp"
#include "support/sweeps.hpp"
#include "world/load_world.hpp"

namespace flapscope::test {
namespace {

constexpr CellId holtburg(std::uint32_t low) {
    return cellIn(LandblockId{0xA9B4}, low);
}

/// The real cell dumps.
class Holtburg : public testing::Test {
protected:
    void SetUp() override {
        SKIP_WITHOUT_SHARED_DATA();
        world = loadWorld({sharedPath("data/holtburg/cells")}, {}).world;
    }
    std::shared_ptr<const World> world;
};

TEST_F(Holtburg, InTheCellarCornerFeetGoesThroughTheWallAndPivotStops) {
    const auto input = ViewerInput::fromFeet(holtburg(0x174), {153.55, 9.32, 93.11}, {151.05, 9.32, 95.36});
    const ViewerResult feet = sweep(*world, input, "feet");
    EXPECT_TRUE(isNear(feet.eye, input.sought));
    EXPECT_EQ(feet.viewerCell, holtburg(0x174));
    EXPECT_FALSE(feet.sweep.gaps.reached);

    const ViewerResult pivot = sweep(*world, input, "pivot");
    EXPECT_EQ(pivot.startCell, holtburg(0x171));
    EXPECT_TRUE(pivot.collided());
    EXPECT_GE(pivot.eye.x, 153.2287);
    for (const char* start : {"start-cell=pivot", "start-cell=feet"}) { // Recovery saves the second.
        const ViewerResult today = sweep(*world, input, "rust", {start});
        EXPECT_TRUE(isNear(today.eye, {153.2290, 9.32, 94.7063}));
        EXPECT_EQ(today.viewerCell, holtburg(0x171));
    }
}

TEST_F(Holtburg, UpstreamsRecordedFramesSweepClear) {
    const auto viewerCell = [&](std::uint32_t cell, float x, float y, float soughtX, float soughtY,
                                const char* setting) {
        const ViewerInput input = fromPivot(holtburg(cell), {x, y, 95.5}, {soughtX, soughtY, 96.248833});
        const ViewerResult result = sweep(*world, input, "csharp", {setting});
        EXPECT_FALSE(result.collided());
        EXPECT_TRUE(isNear(result.eye, input.sought));
        return lowWord(result.viewerCell);
    };
    const char* const on = "seen-outside=on";
    for (const float x : {154.934845F, 154.945374F}) {
        EXPECT_EQ(viewerCell(0x170, x, 16.451527F, 154.797028F, 19.320539F, on), 0x31U);
        EXPECT_EQ(viewerCell(0x170, x, 16.451527F, 154.797028F, 19.320539F, "seen-outside=off"), 0x170U);
    }
    EXPECT_EQ(viewerCell(0x171, 155.164307F, 14.392493F, 154.804489F, 18.434128F, on), 0x31U);
    EXPECT_EQ(viewerCell(0x171, 155.475723F, 11.463923F, 154.990143F, 16.249460F, on), 0x31U);
    EXPECT_EQ(viewerCell(0x172, 159.936676F, 7.701012F, 157.477249F, 7.912723F, on), 0x171U);
}

TEST_F(Holtburg, AnUndumpedCellIsFlownThroughAndNamed) {
    const ViewerResult result = sweep(*world, fromPivot(holtburg(0x172), {163.5, 7.6, 95.5}, {166, 7.6, 96.25}));
    EXPECT_TRUE(isNear(result.eye, {166, 7.6, 96.25}));
    EXPECT_EQ(result.viewerCell, holtburg(0x172));
    EXPECT_FALSE(result.collided());
    EXPECT_EQ(result.sweep.gaps.reached, Missing::cell(holtburg(0x16F)));
}

TEST(ReferenceFallbacks, AreTakenFromAnUnloadedStart) {
    SKIP_WITHOUT_SHARED_DATA();
    const LoadedWorld loaded = loadWorld({sharedPath("data/dat")}, {LandblockId{0xA9B2}, LandblockId{0xA9B4}});
    const auto expect = [&](CellId cell, Vec3 feet, Vec3 sought, Branch branch, CellId viewerCell) {
        const ViewerResult result =
            sweep(*loaded.world, ViewerInput::fromFeet(cell, feet, sought), "rust", {"unloaded-start=fail"});
        EXPECT_EQ(result.branch, branch);
        EXPECT_EQ(result.eye, branch == Branch::Fallback1 ? sought : feet);
        EXPECT_EQ(result.viewerCell, viewerCell);
    };
    expect(CellId{0xA9B20008}, {10, 191, 94}, {10, 194, 96.25}, Branch::Fallback1, CellId{0xA9B30001});
    expect(CellId{0xA9B20008}, {10, 180, 94}, {10, 183, 96.25}, Branch::Fallback2, CellId::None);
    expect(holtburg(0x16F), {165, 7.6, 95}, {162, 7.6, 97.25}, Branch::Fallback2, CellId::None);
}

} // namespace
} // namespace flapscope::test
