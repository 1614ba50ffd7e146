#include "report/document.hpp"
#include "report/frames_csv.hpp"
#include "support/studies.hpp"

#include <nlohmann/json.hpp>

namespace flapscope::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Rendering, TextFromALogStaysText) {
    const std::string log = times(1, Line{.more = "terrain=<script>alert(1)</script>"}) +
                            times(1, Line{.more = "terrain==HYPERLINK(1)"}) +
                            times(1, Line{.more = "terrain=a*b*[c](d){}%s"});
    const Study study(sceneOf(log), {});
    const Summary summary = summaryOf(study);

    EXPECT_THAT(renderReport(summary, Format::Html),
                testing::AllOf(HasSubstr("&lt;script&gt;"), Not(HasSubstr("<script"))));
    EXPECT_THAT(
        renderReport(summary, Format::Markdown),
        testing::AllOf(HasSubstr("&lt;script&gt;"), HasSubstr("a\\*b\\*\\[c\\](d){}%s"), Not(HasSubstr("<script"))));
    EXPECT_THAT(renderReport(summary, Format::Text), HasSubstr("{}%s"));
    EXPECT_THAT(renderReport(summary, Format::Csv), HasSubstr(",'=HYPERLINK(1),"));
    std::string frames;
    writeFramesCsv(study, Selection(study), {"terrain"}, [&](std::string_view text) { frames += text; });
    EXPECT_THAT(frames, HasSubstr(",'=HYPERLINK(1),"));
}

TEST(Rendering, CsvQuotesAndDisarms) {
    EXPECT_EQ(csvRow({"a,b", "say \"x\"", "-1.5", "-1+cmd", "@x", "plain"}),
              "\"a,b\",\"say \"\"x\"\"\",-1.5,'-1+cmd,'@x,plain\n");
}

TEST(Rendering, ARateIsNeverRoundedToAllOrNothing) {
    EXPECT_EQ(percent(186349, 186819), "99.75%");
    EXPECT_EQ(percent(1, 3'000'000), "<0.01%");
    EXPECT_EQ(percent(2'999'999, 3'000'000), ">99.99%");
    EXPECT_EQ(percent(5, 5), "100.00%");
}

TEST(Rendering, ControlCharactersNeverReachATerminal) {
    EXPECT_EQ(printable("a\x1B[2Jb\xFF\xC3\xA9"), "a\uFFFD[2Jb\uFFFD\u00E9");
}

TEST(Rendering, ExplainGivesInputsThatRoundTrip) {
    const Vec3 sought{15.123456F, 14.987654F, 1.5000001F};
    const Study study(sceneOf(Line{.sought = sought, .decimals = 9}), {});
    const auto json = nlohmann::json::parse(renderExplanation(explain(study, 0), Format::Json));
    EXPECT_EQ((json["inputs"]["sought"].get<std::array<float, 3>>()), (std::array{sought.x, sought.y, sought.z}));
    EXPECT_EQ(json["stopped_by"]["polygon"], static_cast<int>(Side::North));
    EXPECT_EQ(json["steps"].size(), 6U); // The wall is met 1.7 m out.
}

TEST(Rendering, OneBadFrameShowsOnTheTimelineOfAPage) {
    const Study study(sceneOf(times(9000, Line{}) + times(1, Line{{15, 14.4F, 1.5F}}) + times(8999, Line{})), {});
    // The label takes 170 units and the frames 900, so frame 9000 of 18,000 is at 620.
    EXPECT_THAT(renderReport(summaryOf(study), Format::Html), HasSubstr("<path fill=\"var(--bad)\" d=\"M620.0 "));
}

} // namespace
} // namespace flapscope::test
