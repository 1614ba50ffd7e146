#include "analysis/marks.hpp"
#include "ui/model/commands.hpp"
#include "ui/model/playback.hpp"
#include "ui/model/stripes.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace flapscope::ui {
namespace {

ColumnInfo columnFrom(std::string name, ColumnType type, const std::function<double(std::size_t)>& valueAt) {
    const auto read = [valueAt](std::size_t first, std::span<double> values) {
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = valueAt(first + i);
    };
    return {std::move(name), type, "", "", {"agrees", "diverges", "unverifiable"}, read};
}

TEST(TimeAxis, ZoomKeepsTheRowUnderThePointer) {
    TimeAxis axis(1000);
    axis.zoom(0.25, 10);
    EXPECT_DOUBLE_EQ(axis.span(), 100);
    EXPECT_DOUBLE_EQ(axis.first(), 225);
    EXPECT_EQ(axis.rowAt(0.25), 250);
}

TEST(TimeAxis, NeverLeavesTheCapture) {
    TimeAxis axis(1000);
    axis.zoom(0.5, 1e9);
    EXPECT_EQ(axis.span(), TimeAxis::fewestRowsShown);
    axis.pan(1e9);
    EXPECT_EQ(axis.first(), 992);
    EXPECT_EQ(axis.rowAt(5), 999);
    axis.zoom(0, 1e-9);
    EXPECT_EQ(std::pair(axis.first(), axis.span()), std::pair(0.0, 1000.0));

    TimeAxis single(1);
    single.zoom(0.5, 3);
    EXPECT_EQ(single.rowAt(1), 0);
    EXPECT_EQ(single.buckets(500).count, 1);
}

TEST(TimeAxis, RevealScrollsOnlyForARowOutOfView) {
    TimeAxis axis(1000);
    axis.show({100, 200});
    axis.reveal(199);
    EXPECT_EQ(axis.first(), 100);
    axis.reveal(200);
    EXPECT_EQ(axis.rowAt(0.5), 200);
}

TEST(TimeAxis, OnlyAViewOfEverythingGrowsWithTheCapture) {
    TimeAxis axis(100);
    axis.resize(150);
    EXPECT_EQ(axis.span(), 150);
    axis.show({10, 30});
    axis.resize(200);
    EXPECT_EQ(std::pair(axis.first(), axis.span()), std::pair(10.0, 20.0));
}

TEST(TimeAxis, TicksAreRound) {
    TimeAxis axis(10'000);
    axis.show({130, 2130});
    EXPECT_THAT(axis.ticks(5), testing::ElementsAre(500, 1000, 1500, 2000));
}

TEST(Pyramid, AgreesWithCountingRowByRow) {
    EXPECT_TRUE(rc::check([] {
        const auto rows = *rc::gen::inRange<std::size_t>(1, 9000);
        const auto seed = *rc::gen::inRange<std::size_t>(1, 1000);
        const auto flagAt = [seed](std::size_t row) {
            const std::size_t noise = (row * row + seed) * seed % 97;
            return noise < 20 ? notSaid : static_cast<double>(noise > 90);
        };
        TimeAxis axis(rows);
        axis.show(RowRange::between(*rc::gen::inRange<std::size_t>(0, rows), *rc::gen::inRange<std::size_t>(0, rows)));
        const Buckets buckets = axis.buckets(*rc::gen::inRange(1, 400));
        RC_ASSERT(buckets.first <= axis.rowAt(0));
        RC_ASSERT(buckets.first + buckets.size * buckets.count > axis.rowAt(1));

        std::vector<Digest> expected(buckets.count);
        for (std::size_t row = buckets.first; row < std::min(rows, buckets.first + buckets.size * buckets.count);
             ++row) {
            if (!isSaid(flagAt(row))) continue;
            Digest& digest = expected[(row - buckets.first) / buckets.size];
            digest = {std::min(digest.low, flagAt(row)), std::max(digest.high, flagAt(row)), digest.said + 1,
                      digest.tally + (flagAt(row) == 1 ? 1 : 0)};
        }
        RC_ASSERT(Pyramid(columnFrom("flag", ColumnType::Flag, flagAt), rows).digests(buckets) == expected);
    }));
}

TEST(Stripes, OneOddFrameInThreeMillionShowsAtEveryZoom) {
    constexpr std::size_t rows = 3'000'000;
    constexpr std::size_t odd = 1'234'567;
    // Its value lies between those of its neighbours, where a minimum and a maximum would lose it.
    const auto verdictAt = [](std::size_t row) { return row == odd ? 1.0 : static_cast<double>(row % 2 * 2); };
    const Pyramid pyramid(columnFrom("verdict", ColumnType::Choice, verdictAt), rows);
    for (TimeAxis axis(rows); axis.span() > 10; axis.zoom(axis.placeOf(odd), 1.7)) {
        std::vector<Stripe> stripes = stripesOf(pyramid, axis.buckets(800), 0);
        std::erase_if(stripes, [](const Stripe& stripe) { return stripe.colour != palette::notable; });
        ASSERT_EQ(stripes.size(), 1) << axis.span();
        EXPECT_TRUE(stripes[0].rows.contains(odd) && stripes[0].urgent);
    }
}

TEST(Stripes, AFaultOutranksALesserFindingInItsBucket) {
    const auto findingAt = [](std::size_t row) { return bitOf(row == 70 ? FindingKind::TooClose : FindingKind::Jump); };
    const auto stripes = stripesOf(Pyramid(columnFrom("finding", ColumnType::LabelSet, findingAt), 128), {0, 64, 2}, 0);
    ASSERT_EQ(stripes.size(), 2);
    EXPECT_EQ(stripes[0].colour, palette::notable);
    EXPECT_EQ(stripes[1].colour, palette::fault);
    EXPECT_EQ(stripes[1].value, bitOf(FindingKind::TooClose));
}

TEST(Stripes, NotLoggedIsAGapAndNoIsNot) {
    const auto flagAt = [](std::size_t row) { return row >= 10 && row < 20 ? notSaid : 0; };
    const auto stripes = stripesOf(Pyramid(columnFrom("collided", ColumnType::Flag, flagAt), 30), {0, 1, 30}, 0);
    ASSERT_EQ(stripes.size(), 2);
    EXPECT_EQ(stripes[0].rows, (RowRange{0, 10}));
    EXPECT_EQ(stripes[1].rows, (RowRange{20, 30}));
}

TEST(Stripes, AGraphKeepsASpike) {
    const auto lengthAt = [](std::size_t row) { return row == 5000 ? 9.0 : 2.0; };
    const Pyramid pyramid(columnFrom("eye_back", ColumnType::Float, lengthAt), 8192);
    const auto stripes = stripesOf(pyramid, {0, 4096, 2}, palette::sky);
    ASSERT_EQ(stripes.size(), 2);
    EXPECT_EQ(std::pair(stripes[1].low, stripes[1].high), std::pair(2.0, 9.0));
}

TEST(Stripes, TooltipsGiveCounts) {
    const ColumnInfo flag = columnFrom("recorded.collided", ColumnType::Flag, {});
    EXPECT_EQ(digestText(flag, {0, 1, 8, 2}), "yes in 2 of 8 (25.00%)");
    EXPECT_EQ(digestText(flag, {}), "not logged");
    EXPECT_EQ(digestText(columnFrom("verdict", ColumnType::Choice, {}), {0, 2, 8, 0b101}), "agrees, unverifiable");
}

TEST(Playback, CarriesPartsOfAFrameAndStopsAtTheEnd) {
    Playback playback{.playing = true, .speed = 0.25, .frameRate = 32};
    EXPECT_EQ(playback.advance(10, {0, 20}, 0.0625), 10);
    EXPECT_EQ(playback.advance(10, {0, 20}, 0.0625), 11);
    EXPECT_EQ(playback.advance(11, {0, 20}, 100), 19);
    EXPECT_FALSE(playback.playing);
}

TEST(Playback, LoopsWithinTheRange) {
    Playback playback{.playing = true, .loop = true, .frameRate = 4};
    EXPECT_EQ(playback.advance(18, {10, 20}, 1), 12);
    EXPECT_TRUE(playback.playing);
}

TEST(Playback, TakesItsRateFromTheLogDespiteAPause) {
    FrameTable frames(10);
    EXPECT_EQ(frameRateOf(frames), 60);
    for (std::size_t row = 0; row < 10; ++row)
        frames.set(field::time, row, static_cast<double>(row) / 32 + (row > 4 ? 9 : 0));
    EXPECT_EQ(frameRateOf(frames), 32);
}

TEST(Shortcuts, EachCommandHasAKeyOfItsOwn) {
    for (std::size_t i = 0; i <= static_cast<std::size_t>(Command::Quit); ++i) {
        EXPECT_EQ(commandOfKey(shortcutOf(static_cast<Command>(i)).key), static_cast<Command>(i));
    }
}

} // namespace
} // namespace flapscope::ui
