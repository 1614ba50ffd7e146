#include "capture/logs.hpp"

namespace flapscope::test {
namespace {

struct Move {
    Vec3 from;
    Vec3 target;
    Vec3 reached = target;
    bool grounded = false;
    std::uint32_t entity = 1'000'000;
    std::uint32_t cell = 0x12340101;
    bool ok = true;

    [[nodiscard]] std::string resolveLine() const {
        const auto show = [](Vec3 v) { return fmt::format("({:.3f},{:.3f},{:.3f})", v.x, v.y, v.z); };
        return fmt::format("[resolve] ent={} in={} cell={} tgt={} out={} cell={} ok={} groundedIn={} hit={}\n",
                           hexId(entity), show(from), hexId(cell), show(target), show(reached),
                           hexId(grounded ? cell : 0x12340108), ok, grounded, reached == target ? "no" : "yes env");
    }
    [[nodiscard]] std::string bothLines() const {
        return resolveLine() + fmt::format("[cell-swept] ent={} inCell={} curCell={}\n", hexId(entity), hexId(cell),
                                           hexId(grounded ? cell : 0x12340109));
    }
};

Move standingAt(Vec3 feet) {
    return {.from = feet, .target = feet, .grounded = true};
}
Move cameraOver(Vec3 feet) {
    return {feet + Vec3(0, 0, 1.2), feet + Vec3(-2.5, 0, 2)};
}

TEST(ResolveLog, GivesTheCentreOfTheCamerasSphere) {
    Move camera = cameraOver({10, 20, 94});
    camera.reached = {9, 20, 95.52};
    const Capture capture = readText(standingAt({10, 20, 94}).bothLines() + camera.bothLines());
    EXPECT_THAT(framesOf(capture), ElementsAre("frame=0 cell=0x12340101 pivot=(10.000,20.000,95.500) "
                                               "sought=(7.500,20.000,96.300) start=0x12340101 ok=Y collided=Y "
                                               "eye=(9.000,20.000,95.820) viewerCell=0x12340109"));
    EXPECT_EQ(capture.frames.get(field::line, 0), 3U);
    EXPECT_EQ(capture.summary.otherSweeps, 1U);
}

TEST(ResolveLog, ClaimsNoResultThatTheLinesDoNotShow) {
    const Move clear = cameraOver({10, 20, 94});
    Move stopped = clear;
    stopped.reached = {9, 20, 95.52};
    Move failed = clear;
    failed.ok = false;
    const FrameTable frames = readText(clear.resolveLine() + stopped.resolveLine() + failed.bothLines()).frames;
    ASSERT_EQ(frames.size(), 3U);
    EXPECT_EQ(frames.get(field::viewerCell, 0), CellId{0x12340108});
    EXPECT_TRUE(frames.get(field::eye, 1));
    EXPECT_FALSE(frames.get(field::viewerCell, 1));
    EXPECT_FALSE(frames.get(field::eye, 2));
    EXPECT_FALSE(frames.get(field::viewerCell, 2));
}

TEST(ResolveLog, TakesThePlayersCellFromItsOwnSweepNearby) {
    Move body = standingAt({10, 20, 94});
    body.cell = 0x12340104;
    const Capture capture =
        readText(body.bothLines() + cameraOver({10.1, 20, 94}).bothLines() + cameraOver({13, 20, 94}).bothLines());
    EXPECT_EQ(capture.frames.get(field::cell, 0), CellId{0x12340104});
    EXPECT_EQ(capture.frames.get(field::start, 0), CellId{0x12340101});
    EXPECT_EQ(capture.frames.get(field::cell, 1), CellId{0x12340101});
}

TEST(ResolveLog, LeavesOutAFallingPlayerAndOtherMovers) {
    std::string log;
    std::vector<float> pivotHeights;
    Vec3 feet(10, 20, 100); // In the air from the first line, as after a teleport.
    for (int tick = 0; tick < 12; ++tick) {
        const Vec3 next = feet - Vec3(0, 0, 0.125F * static_cast<float>(tick));
        const Vec3 arrow(3 * tick, 5, 96);
        log += Move{feet, next}.bothLines();
        log += Move{.from = arrow, .target = arrow + Vec3(3, 0, 0), .entity = 7}.bothLines();
        log += Move{.from = {tick, 9, 95}, .target = {tick, 9, 95.1}, .entity = 8}.bothLines();
        for (const float lag : {0.5F, 0.0F}) {
            const Vec3 drawn = next + (feet - next) * lag;
            log += cameraOver(drawn).bothLines();
            pivotHeights.push_back(drawn.z + 1.5F);
        }
        feet = next;
    }
    const Capture capture = readText(log);
    ASSERT_EQ(capture.frames.size(), pivotHeights.size());
    for (std::size_t row = 0; row < pivotHeights.size(); ++row) {
        EXPECT_NEAR(capture.frames.get(field::pivot, row).value_or(Vec3{}).z, pivotHeights[row], 0.001);
    }
    EXPECT_EQ(capture.summary.otherSweeps, 36U);
}

TEST(ResolveLog, KeepsACameraThatIsStuckOnItsPivot) {
    Move stuck = cameraOver({10, 20, 94});
    stuck.reached = stuck.from;
    EXPECT_EQ(readText(repeated(stuck.bothLines(), 5)).frames.size(), 5U);
}

TEST(ResolveLog, FollowsThePlayerIntoASecondRun) {
    const std::string run = repeated(standingAt({10, 20, 94}).bothLines() + cameraOver({10, 20, 94}).bothLines(), 4);
    EXPECT_EQ(readText(run + replaced(run, "0x000F4240", "0x000F4299")).frames.size(), 8U);
}

TEST(ResolveLog, FlapLinesWin) {
    const Capture capture = readText(cameraOver({10, 20, 94}).bothLines() + "[flap-cam] eyeInRoot=Y\n");
    EXPECT_THAT(framesOf(capture), ElementsAre("frame=0 eyeInRoot=Y"));
    EXPECT_THAT(capture.summary.notes, Contains(HasSubstr("[resolve] lines were not used")));
}

TEST(ResolveLog, NamesTheProbeThatIsMissing) {
    EXPECT_THAT(refusalOfText("[cell-swept] ent=0x000F4240 ok=True\n"), HasSubstr("ACDREAM_PROBE_RESOLVE=1 as well"));
    EXPECT_THAT(refusalOfText(R"({"tick":0,"input":{"moverFlags":768}})"), HasSubstr("only the player's moves"));
    EXPECT_THAT(refusalOfText(standingAt({1, 2, 3}).bothLines()), HasSubstr("no camera sweep among its 1"));
    EXPECT_THAT(refusalOfText("[resolve] ent=0x000F4240 in=(1,2,3)\n"), HasSubstr("without one of"));
}

TEST(ResolveLog, RefusesTheClientsOwnCaptureFile) {
    SKIP_WITHOUT_SHARED_DATA();
    EXPECT_THAT(refusalOf([] { readCapture(sharedPath("data/resolve/player-records.jsonl")); }),
                HasSubstr("ACDREAM_CAPTURE_RESOLVE"));
}

} // namespace
} // namespace flapscope::test
