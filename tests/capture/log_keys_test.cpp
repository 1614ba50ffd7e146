#include "capture/logs.hpp"

namespace flapscope::test {
namespace {

TEST(LogKeys, ReadsTheFullDialectInAnyOrderAndCase) {
    const Capture capture = readText("noise\n12:00:01 \x1E[FLAP-Sweep] EYE=(1.5,2,3) word viewercell=0 Frame=7 t=0.25 "
                                     "cell=0x12340101 ok=no branch=Fallback2 eye=(9,9,9) cut=1\n");
    const FrameTable& frames = capture.frames;
    ASSERT_EQ(frames.size(), 1U);
    EXPECT_EQ(frames.get(field::line, 0), 2U);
    EXPECT_EQ(frames.get(field::frame, 0), 7U);
    EXPECT_EQ(frames.get(field::time, 0), 0.25);
    EXPECT_EQ(frames.get(field::eye, 0), Vec3(1.5, 2, 3));
    EXPECT_EQ(frames.get(field::cell, 0), CellId{0x12340101});
    EXPECT_EQ(frames.get(field::viewerCell, 0), CellId::None);
    EXPECT_EQ(frames.get(field::ok, 0), false);
    EXPECT_EQ(frames.get(field::branch, 0), Branch::Fallback2);
    EXPECT_EQ(frames.get(field::cut, 0), true);
    EXPECT_FALSE(frames.column(field::collided).isUsed());
    EXPECT_EQ(capture.summary.lines, 2U);
    EXPECT_EQ(capture.summary.ignored, 1U);
    EXPECT_EQ(capture.summary.tags.at(0).keys.at(0), (ReadSummary::Key{"EYE", "eye", ValueKind::Point, 1, 1}));
}

TEST(LogKeys, UnknownKeysBecomeColumnsOfTheirKind) {
    const Capture capture =
        readText("[flap-cam] lit=True far=0x12340101 fov=1.25 at=(1,2,3) mode=n mixed=2 line=4 clip.n=[1, eye=2]\n"
                 "[flap-cam] lit=n/a far=null fov=2 at=(4,5,6) mode=\"a b\" mixed=idle 9x=1\n");
    const std::vector<std::pair<std::string, ValueKind>> expected{
        {"lit", ValueKind::Flag},     {"far", ValueKind::Cell},   {"fov", ValueKind::Number},
        {"at", ValueKind::Point},     {"mode", ValueKind::Text},  {"mixed", ValueKind::Text},
        {"line_", ValueKind::Number}, {"clip_n", ValueKind::Text}};
    ASSERT_EQ(capture.frames.otherColumns().size(), expected.size());
    for (const auto& [name, kind] : expected) EXPECT_EQ(columnNamed(capture, name).kind, kind) << name;
    EXPECT_EQ(framesOf(capture)[1], "frame=1 fov=2.00 at=(4,5,6) mode=\"a b\" mixed=idle");
    EXPECT_THAT(columnNamed(capture, "mixed").labels, ElementsAre("2", "idle"));
}

TEST(LogKeys, TakesGuessedSynonyms) {
    const Capture capture = readText("[flap-sweep] tick=3 time=1.5 playerCell=0x12340101 feet=(0,0,0) in=(2,0,1.5) "
                                     "startCell=0x12340102 out=(1,0,1.5) endCell=0102 collNormValid=1 desiredBack=2\n");
    EXPECT_THAT(framesOf(capture), ElementsAre("frame=3 t=1.5 cell=0x12340101 player=(0,0,0) sought=(2.0,0.0,1.5) "
                                               "start=0x12340102 collided=Y eye=(1.0,0.0,1.5) viewerCell=0x12340102 "
                                               "desiredBack=2"));
    EXPECT_THAT(capture.summary.warnings, IsEmpty());
}

TEST(LogKeys, ASynonymOfAnotherKindIsAColumnOfItsOwn) {
    const Capture capture = readText("[flap-sweep] in=3 time=12:00:01 collNorm=(0,0,1)\n"
                                     "[flap-sweep] in=4 time=12:00:02 collNorm=(0,0,0)\n");
    EXPECT_EQ(capture.summary.malformed, 0U);
    EXPECT_FALSE(capture.frames.column(field::sought).isUsed());
    EXPECT_THAT(framesOf(capture), ElementsAre("frame=0 collided=Y in=3 time=12:00:01 collNorm=(0,0,1)",
                                               "frame=1 collided=n in=4 time=12:00:02 collNorm=(0,0,0)"));
}

TEST(LogKeys, ASynonymBesideOurOwnKeyMeansSomethingElse) {
    const Capture capture = readText("[flap-sweep] out=(7,7,7) eye=(1,2,3) tick=9 frame=1\n");
    EXPECT_THAT(framesOf(capture), ElementsAre("frame=1 eye=(1,2,3) out=(7,7,7) tick=9"));
}

TEST(LogKeys, DropsASynonymThatMostFramesContradict) {
    const std::string right = "[flap-sweep] pivot=(0.00,0.00,1.50) in=(3.00,0.00,1.50) desiredBack=3.00\n";
    const std::string wrong = "[flap-sweep] pivot=(0.00,0.00,1.50) in=(0.00,0.00,1.20) desiredBack=3.00\n";
    EXPECT_TRUE(readText(right + right + wrong).frames.column(field::sought).isUsed());

    const Capture capture = readText(right + wrong + wrong);
    EXPECT_FALSE(capture.frames.column(field::sought).isUsed());
    EXPECT_THAT(capture.summary.warnings, ElementsAre(HasSubstr("in= on [flap-sweep] is dropped")));
    EXPECT_EQ(capture.summary.tags[0].keys[1].takenFor, "");
    EXPECT_TRUE(readText(wrong, {"in=sought"}).frames.column(field::sought).isUsed());
}

TEST(LogKeys, DropsAnInThatIsWhereTheSweepBegan) {
    const Capture capture = readText("[flap-sweep] player=(0.00,0.00,0.00) in=(0.00,0.00,1.20) eye=(2.50,0.00,2.00)\n");
    EXPECT_FALSE(capture.frames.column(field::sought).isUsed());
}

TEST(LogKeys, ATickThatRepeatsIsNoFrameNumber) {
    const Capture capture = readText("[flap-sweep] tick=5\n[flap-sweep] tick=5\n[flap-sweep] tick=6\n");
    EXPECT_THAT(framesOf(capture), ElementsAre("frame=0 tick=5", "frame=1 tick=5", "frame=2 tick=6"));
}

TEST(LogKeys, MapRedirectsAnyKey) {
    const Capture capture = readText("[flap-cam] camPos=(1,2,3) in=(4,5,6) root=outdoors\n",
                                     {"CAMPOS=Eye", "in=pivot", "root=ignore", "absent=cell"});
    EXPECT_THAT(framesOf(capture), ElementsAre("frame=0 pivot=(4,5,6) eye=(1,2,3)"));
    EXPECT_THAT(capture.summary.warnings, ElementsAre(HasSubstr("--map absent=cell did nothing")));
}

TEST(LogKeys, RefusesAFaultyMap) {
    const std::string log = "[flap-cam] a=1\n";
    EXPECT_THAT(refusalOfText(log, {"a=eyes"}),
                testing::AllOf(HasSubstr("did you mean eye?"), HasSubstr("viewerCell")));
    for (const char* option : {"a", "=eye", "a=", ""})
        EXPECT_THAT(refusalOfText(log, {option}), HasSubstr("THEIRS=OURS"));
    EXPECT_THAT(refusalOfText(log, {"a=eye", "A=pivot"}), HasSubstr("already mapped"));
}

TEST(LogKeys, ShortIdsStayShortWhereTheLandblockIsInDoubt) {
    const Capture capture = readText("[flap-cam] cell=0x12340101 root=0174\n[flap-cam] cell=0x12350101\n");
    EXPECT_EQ(capture.frames.get(field::root, 0), CellId{0x174});
    EXPECT_THAT(capture.summary.warnings, ElementsAre(HasSubstr("lack their landblock")));
}

std::vector<int> eyeBackDecimals(std::initializer_list<const char*> values) {
    std::string log;
    for (const char* value : values) log += fmt::format("[flap-sweep] eyeBack={}\n", value);
    const Capture capture = readText(log);
    std::vector<int> decimals;
    for (std::size_t row = 0; row < values.size(); ++row) {
        decimals.push_back(capture.frames.column(field::eyeBack).decimalsAt(row));
    }
    return decimals;
}

TEST(LogPrecision, ShortestSpellingsShareTheMostDecimals) {
    EXPECT_THAT(eyeBackDecimals({"94", "93.11", "2.5"}), ElementsAre(2, 2, 2));
    EXPECT_THAT(eyeBackDecimals({"94.0", "93.1125"}), ElementsAre(4, 4));
    EXPECT_THAT(eyeBackDecimals({"1.5", "8.25E-03"}), ElementsAre(5, 5));
}

TEST(LogPrecision, ARunInAFixedFormatKeepsItsOwn) {
    EXPECT_THAT(eyeBackDecimals({"1.25", "94.00", "NaN", "3.75", "1.250000", "2.123456", "3.0", "3.5"}),
                ElementsAre(2, 2, 2, 2, 6, 6, 1, 1));
}

TEST(LogPrecision, TheFinerLineWinsFrameByFrame) {
    const Capture capture = readText("[flap-sweep] eye=(1.23,2.34,3.45)\n[flap-cam] eye=(1.2345,2.3444,3.4511)\n"
                                     "[flap-sweep] eye=(4.56,5.67,6.78)\n");
    EXPECT_EQ(capture.frames.get(field::eye, 0), Vec3(1.2345F, 2.3444F, 3.4511F));
    EXPECT_FLOAT_EQ(capture.frames.column(field::eye).rounding(0), 0.00005F);
    EXPECT_FLOAT_EQ(capture.frames.column(field::eye).rounding(1), 0.005F);
}

} // namespace
} // namespace flapscope::test
