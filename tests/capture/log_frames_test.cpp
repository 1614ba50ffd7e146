#include "capture/logs.hpp"

namespace flapscope::test {
namespace {

void expectEyesAt(const Capture& capture, const std::vector<float>& backs) {
    ASSERT_EQ(capture.frames.size(), backs.size());
    for (std::size_t row = 0; row < backs.size(); ++row) {
        EXPECT_EQ(capture.frames.get(field::eyeBack, row), backs[row]);
        EXPECT_EQ(capture.frames.get(field::eye, row), Vec3(1 - backs[row], 20, 6.5));
    }
}

TEST(LogFrames, JoinsTheThreeTags) {
    const Capture capture = readText(terseLog());
    expectEyesAt(capture, {1.25, 2.5, 3.75});
    EXPECT_EQ(capture.frames.get(field::line, 2), 8U);
    EXPECT_EQ(framesOf(capture)[2],
              "frame=2 cell=0x12340101 player=(1.00,20.00,5.00) ok=Y collided=Y eye=(-2.75,20.00,6.50) "
              "viewerCell=0x12340102 desiredBack=4.00 eyeBack=3.75 pulledIn=0.25 root=0x12340101 eyeInRoot=n "
              "terrain=Planes D=1.50 vis=3");
}

TEST(LogFrames, SeesFromTheDistancesThatTheCamLineComesFirst) {
    std::string log;
    for (const double back : {1.25, 2.5, 3.75}) log += camLine(back) + sweepLine(back);
    const Capture capture = readText(log);
    expectEyesAt(capture, {1.25, 2.5, 3.75});
    EXPECT_THAT(capture.summary.notes, Contains(HasSubstr("Each [flap-cam] line opens a frame")));
}

TEST(LogFrames, SeesFromTheRootThatTheCamLineComesFirst) {
    const Capture capture = readText("[flap-cam] root=0x12340101\n[flap-sweep] viewerCell=0x12340101\n"
                                     "[flap-cam] root=0x12340102\n[flap-sweep] viewerCell=0x12340102\n");
    EXPECT_THAT(framesOf(capture), ElementsAre("frame=0 viewerCell=0x12340101 root=0x12340101",
                                               "frame=1 viewerCell=0x12340102 root=0x12340102"));
}

TEST(LogFrames, ALogThatStartsInMidFrameIsNotTakenForCamFirst) {
    const Capture capture = readText(camLine(1) + sweepLine(2) + camLine(2) + sweepLine(3) + camLine(3));
    ASSERT_EQ(capture.frames.size(), 3U);
    EXPECT_FALSE(capture.frames.get(field::eyeBack, 0));
    EXPECT_EQ(capture.frames.get(field::eye, 1), Vec3(-1, 20, 6.5));
    EXPECT_EQ(capture.frames.get(field::eyeBack, 1), 2.0F);
}

TEST(LogFrames, ARootThatLeavesThePlayersCellShowsNoOrder) {
    const std::string inside = "[flap-sweep] cell=0x12340101\n[flap-cam] root=0x12340101\n";
    const std::string outside = "[flap-sweep] cell=0x12340101\n[flap-cam] root=0x12340102\n";
    EXPECT_EQ(readText(inside + outside).frames.size(), 2U);
    const Capture capture = readText(repeated(inside + outside, 5));
    EXPECT_EQ(capture.frames.size(), 10U);
    EXPECT_THAT(capture.summary.warnings, ElementsAre(HasSubstr("unclear")));
}

TEST(LogFrames, AFrameMayLackEitherLine) {
    const Capture capture = readText("[flap] d=0\n[flap-sweep] a=1\n[flap-sweep] a=2\n[flap-cam] b=2\n[flap-cam] b=3\n"
                                     "[flap] d=3\n[flap] d=4\n");
    EXPECT_THAT(framesOf(capture), ElementsAre("frame=0 a=1 d=0", "frame=1 a=2 b=2", "frame=2 b=3 d=3"));
}

TEST(LogFrames, NumbersDecideAndMayRestart) {
    const Capture capture = readText("[flap-cam] frame=8 b=1\n[flap-sweep] frame=8 a=1\n[flap] frame=9 d=2\n"
                                     "[flap-sweep] frame=9 a=2\n[flap-sweep] frame=9 c=2\nrestart\n"
                                     "[flap-sweep] frame=0 a=3\n[flap-cam] b=3\n");
    EXPECT_THAT(framesOf(capture), ElementsAre("frame=8 a=1 b=1", "frame=9 a=2 c=2 d=2", "frame=0 a=3 b=3"));
}

TEST(LogFrames, ATagInMidLineStartsAProbeLine) {
    const Capture capture = readText("[flap-sweep] a=1[flap-cam] b=1 [flap-sweep] a=2\n[flap-sweep] a=3\n");
    EXPECT_THAT(framesOf(capture), ElementsAre("frame=0 a=1 b=1", "frame=1 a=2", "frame=2 a=3"));
    EXPECT_EQ(capture.frames.get(field::line, 2), 2U);
}

TEST(LogFrames, GivesAFramesSourceLines) {
    TempFolder folder;
    Capture capture = readCapture(folder.write("a.log", "[flap-sweep] a=1\r\nnoise\r\n[flap-cam] b=\x07x\r\n"
                                                        "[flap-sweep] a=2\r\n[resolve] ok=Y\r\n[flap] d=1\r\n"));
    EXPECT_THAT(sourceLines(capture, 0), ElementsAre("[flap-sweep] a=1", "[flap-cam] b=\uFFFDx"));
    EXPECT_THAT(sourceLines(capture, 1), ElementsAre("[flap-sweep] a=2", "[flap] d=1"));
    capture.frames = capture.frames.select(std::array<Row, 1>{0});
    EXPECT_EQ(sourceLines(capture, 0).size(), 2U);

    writeCapture(capture, folder.path() / "a.flapz");
    EXPECT_THAT(sourceLines(readCapture(folder.path() / "a.flapz"), 0), IsEmpty());
}

} // namespace
} // namespace flapscope::test
