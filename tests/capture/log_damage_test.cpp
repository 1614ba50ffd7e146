#include "capture/log_lines.hpp"
#include "capture/log_reader.hpp"
#include "capture/logs.hpp"

#include <rapidcheck.h>

namespace flapscope::test {
namespace {

std::string asUtf16(std::string_view ascii, bool bigEndian) {
    std::string wide;
    for (const char c : ascii) wide.append(bigEndian ? std::string{'\0', c} : std::string{c, '\0'});
    return wide;
}

std::string zstdOf(std::string_view text) {
    std::string packed(ZSTD_compressBound(text.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), text.data(), text.size(), 1));
    return packed;
}

TEST(LogAsSaved, EveryFormGivesTheCleanLogsFrames) {
    const std::string log = terseLog();
    const std::string windows = replaced(log, "\n", "\r\n");
    const FrameTable clean = readText(log).frames;
    const std::vector<std::string> forms{
        windows,
        replaced(log, "\n", "\r"),
        replaced(log, "\n", "\r\r\n"),
        "\xEF\xBB\xBF" + log,
        "\xFF\xFE" + asUtf16(windows, false),
        "\xFE\xFF" + asUtf16(windows, true),
        zstdOf(log.substr(0, 100)) + zstdOf(log.substr(100)),
        zstdOf("\xFF\xFE" + asUtf16(windows, false)),
        log.substr(0, log.size() - 1),
        replaced(log, "starting", "\xFF\xC0 \x80"),
        replaced(log, "[flap", "2026-06-05T12:00:01.5 [info] \x1E[flap"),
        replaced(replaced(log, "[flap", "\x1B[1;32m[flap"), "=", "\x1B[0m="),
        replaced(log, "=", " = "),
        replaced(log, " ", "\t"),
        replaced(replaced(log, " ", ", "), "\n", ",\n"),
        replaced(log, ",", ", "),
        replaced(replaced(log, ".", ","), "(-", "(\u2212"),
    };
    for (const std::string& form : forms) {
        const Capture capture = readText(form);
        EXPECT_TRUE(capture.frames == clean) << printable(form);
        EXPECT_THAT(capture.summary.warnings, IsEmpty());
    }
}

TEST(LogDamage, AMalformedLineGivesNoValuesButStillEndsAFrame) {
    const Capture capture = readText("[flap-sweep] a=1\n[flap-sweep] a=2 eye=(1,2\n[flap-cam] b=2\n"
                                     "[flap-sweep] a=3 ok=maybe\n[flap-sweep] a=4\n");
    EXPECT_THAT(framesOf(capture), ElementsAre("frame=0 a=1", "frame=1 b=2", "frame=3 a=4"));
    EXPECT_EQ(capture.summary.malformed, 2U);
    EXPECT_THAT(capture.summary.warnings,
                ElementsAre(HasSubstr("walk.log:2: eye=(1,2 is not a position"), HasSubstr("walk.log:4: ok=maybe")));
}

TEST(LogDamage, ShowsFiveMalformedLinesAndCountsTheRest) {
    const Capture capture = readText("[flap-cam] ok=Y ok=later\n" + repeated("[flap-cam] cell=\n", 12));
    EXPECT_EQ(capture.summary.malformed, 12U);
    ASSERT_EQ(capture.summary.warnings.size(), 6U);
    EXPECT_THAT(capture.summary.warnings[5], HasSubstr("7 more malformed lines"));
}

/// Every value of the damaged log's last frame is the clean one, or not logged.
void expectNothingMisread(const Capture& damaged, const Capture& clean, const std::string& text) {
    const std::string whole = framesOf(clean).at(damaged.frames.size() - 1) + ' ';
    const std::string part = framesOf(damaged).back();
    for (ItemScanner scanner(part); const auto item = scanner.next();) {
        EXPECT_THAT(whole, HasSubstr(fmt::format("{}={} ", item->key, item->value))) << text;
    }
}

constexpr std::string_view busyLine = "[flap-sweep] cell=0x12340101 ok=True eye=(1.25, 2.50, 3.75) terrain=Planes "
                                      "mode=chase eyeBack=2.87 vis=12 viewerCell=0x12340102 pulledIn=0.25\n";

TEST(LogDamage, ALineWrappedAnywhereIsReportedAndNeverMisread) {
    const std::string line(busyLine);
    const Capture clean = readText(line + line);
    for (std::size_t at = line.find(' '); at + 1 < line.size(); ++at) {
        const std::string wrapped = line.substr(0, at) + '\n' + line.substr(at);
        const Capture capture = readText(line + wrapped);
        expectNothingMisread(capture, clean, wrapped);
        EXPECT_THAT(capture.summary.warnings, ElementsAre(HasSubstr("walk.log:2: "))) << wrapped;
    }
}

TEST(LogDamage, OrdinaryOutputIsNotTakenForAWrap) {
    for (const char* ending : {"eyeBack=2.87 pulledIn=0.00", "terrain=Planes", "viewerCell=0x12340102", "mode=chase",
                               "viewerCell=0", "eyeInRoot=n", "vis=3", "vis=3 CULL"}) {
        for (const char* output :
             {"net: ack seq=0 rtt=41ms", "Connected", "stats fps=60", "12 players online", "", "12:00:01 fps=60", "e",
              "[cell-transit] cell=0x12340101", "fps=60", "t=5 ping=2", "   at Client.Run()", "cell=0x12340101 loaded",
              "=====", "player=Bob level=3", "seq=4 ok=1", "in=512 out=300", "teleport cell=0x12340101 done"}) {
            const Capture capture = readText(fmt::format("[flap-cam] {}\n{}\n", ending, output));
            EXPECT_THAT(capture.summary.warnings, IsEmpty()) << ending << " / " << output;
        }
    }
    EXPECT_EQ(readText("[flap-cam] eyeBack=2.87 pulledIn=0.00\n42\n").summary.malformed, 0U);
    EXPECT_EQ(readText("10.25 [flap-cam] vis=3\n10.50 fps=60\n").summary.malformed, 0U);
}

TEST(LogDamage, ALastLineCutAnywhereIsSkippedAndReported) {
    for (const std::string& line : {std::string(busyLine), sweepLine(1.25), camLine(1.25)}) {
        for (std::size_t size = line.find(' '); size + 1 < line.size(); ++size) {
            const Capture capture = readText(line + line.substr(0, size));
            EXPECT_EQ(capture.frames.size(), 1U) << line.substr(0, size);
            EXPECT_THAT(capture.summary.warnings, ElementsAre(HasSubstr("walk.log:2: the last line is cut off")));
        }
        EXPECT_EQ(readText(line + line.substr(0, line.size() - 1)).frames.size(), 2U);
    }
}

TEST(LogDamage, AWholeLastLineNeedsNoLineEnd) {
    for (const char* log : {"[flap-cam] a=1 b=2\n[flap-cam] a=1\n[flap-cam] a=1 b=2\n[flap-cam] a=3",
                            "[flap-cam] cell=0x12340101 root=0101\n[flap-cam] cell=0x12340101 root=0102",
                            "[flap-cam] a=1 done\n[flap-cam] a=1 done", "[flap-cam] eyeBack=2.5"}) {
        EXPECT_THAT(readText(log).summary.warnings, IsEmpty()) << log;
    }
}

TEST(LogDamage, ACutZstdStreamYieldsItsFront) {
    const std::string tail = zstdOf(sweepLine(2));
    const Capture capture = readText(zstdOf(sweepLine(1)) + tail.substr(0, tail.size() / 2));
    EXPECT_EQ(capture.frames.size(), 1U);
    EXPECT_THAT(capture.summary.warnings, Contains(HasSubstr("compressed stream is cut off")));
    EXPECT_THAT(refusalOfText(tail + "not zstd at all"), HasSubstr("cannot unpack"));
}

TEST(LogDamage, SaysWhyThereIsNothingToRead) {
    EXPECT_THAT(refusalOfText(""), HasSubstr("walk.log: no probe lines (it is empty); expected [flap-sweep]"));
    EXPECT_THAT(refusalOfText("hello\nworld"), HasSubstr("no probe lines in its 2 lines"));
    EXPECT_THAT(refusalOfText(asUtf16(terseLog(), false)), HasSubstr("UTF-16 without a byte-order mark"));
    EXPECT_THAT(refusalOfText("[flap-cam] eye=oops\n"), HasSubstr("walk.log:1: eye=oops"));
    EXPECT_THAT(refusalOfText("[flap-cam] just words\n"), HasSubstr("expected key=value"));
}

TEST(LogDamage, ReportsARunAppendedInUtf16) {
    const Capture capture = readText(sweepLine(1) + "\xFF\xFE" + asUtf16(sweepLine(2), false));
    EXPECT_THAT(capture.summary.warnings, ElementsAre(HasSubstr("skipped 1 probe line in UTF-16")));
}

TEST(LogLimits, SkipsALongProbeLineAndRefusesAFileWithoutLineEnds) {
    const Capture capture = readText("[flap-cam] a=1\n[flap-cam] " + repeated("a=( ", logLimit::probeLineSize) + '\n');
    EXPECT_THAT(capture.summary.warnings, ElementsAre(HasSubstr("walk.log:2: the line is longer than the limit")));
    EXPECT_THAT(refusalOfText(std::string(TextBlocks::maxLineSize + 1, 'x')),
                HasSubstr("longer than the limit of 16 MB"));
}

TEST(LogLimits, RefusesTooManyKeys) {
    std::string log;
    for (std::size_t key = 0; key < logLimit::keysPerTag; ++key) log += fmt::format("[flap-cam] k{}=(1,2,3)\n", key);
    EXPECT_EQ(readText(log).frames.otherColumns().size(), logLimit::keysPerTag);
    EXPECT_THAT(refusalOfText(log + "[flap-cam] more=1\n"), HasSubstr("walk.log: its [flap-cam] lines have more than"));
    EXPECT_THAT(refusalOfText(log + repeated("[flap-cam]\n", 200'000)), HasSubstr("too many keys that few"));
    EXPECT_THAT(refusalOfText(replaced(log, "\n", "") + repeated("[flap-cam]", 1'000'000)),
                HasSubstr("too many keys that few"));
}

TEST(LogLimits, StopsCollectingTextsAtTheLimit) {
    std::string log;
    for (std::size_t text = 0; text <= logLimit::textsPerKey; ++text) log += "[flap] a=x" + std::to_string(text) + '\n';
    const Capture capture = readText(log);
    EXPECT_EQ(columnNamed(capture, "a").labels.size(), logLimit::textsPerKey);
    EXPECT_FALSE(columnNamed(capture, "a").has(logLimit::textsPerKey));
    EXPECT_THAT(capture.summary.warnings, ElementsAre(HasSubstr("different texts")));
}

std::string arbitraryLog() {
    const auto piece = rc::gen::element<std::string>(
        "\n[flap-sweep]", "\r\n[flap-cam]", "\r[flap]", "\n", "\r", "\nnoise", "\n7 ok=Y", "[flap-cam]", " eyeBack=2.8",
        " eyeBack=2.50", " eyeBack=1.125", " eye=(1.00,2.00,3.00)", " eye=(1.5,2,-3)", " eye=(1,2", " in=3",
        " in=(1,2,3)", " frame=1", " frame=2", " cell=0174", " root=0x12340101", " terrain=Pla", "\nnes", " a=1",
        " A=2.50", " a=yes", " a=(1,2,3)", " a=", " a", " =", " b=n", " b=\"x y\"", " b=n/a", " ok=Y", " ok=?",
        "\x1B[0m", ",", "5");
    std::string log = "[flap-sweep] ok=Y\n";
    for (const std::string& part : *rc::gen::scale(3, rc::gen::container<std::vector<std::string>>(piece))) log += part;
    return log;
}

TEST(LogBlocks, SplittingAtAnyByteChangesNothing) {
    TempFolder folder;
    EXPECT_TRUE(rc::check([&] {
        const std::string log = arbitraryLog();
        const auto path =
            folder.write("walk.log", *rc::gen::arbitrary<bool>() ? log : "\xFF\xFE" + asUtf16(log, false));
        const auto readIn = [&](std::size_t blockSize, int threads) {
            setThreadCount(threads);
            ByteSource source(path);
            return readLog(source, {}, blockSize);
        };
        const Capture whole = readIn(TextBlocks::usualSize, 1);
        for (const std::size_t blockSize : {std::size_t{1}, *rc::gen::inRange<std::size_t>(2, 400)}) {
            const Capture split = readIn(blockSize, *rc::gen::element(1, 3, 7));
            RC_ASSERT(split.frames == whole.frames);
            RC_ASSERT(split.summary == whole.summary);
        }
    }));
    setThreadCount(0);
}

} // namespace
} // namespace flapscope::test
