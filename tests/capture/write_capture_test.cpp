#include "base/bytes.hpp"
#include "capture/column_merge.hpp"
#include "capture/flapz.hpp"
#include "capture/logs.hpp"

#include <rapidcheck.h>

#include <random>

namespace flapscope::test {
namespace {

std::string bytesOf(const Capture& capture, std::string_view name) {
    const TempFolder folder;
    writeCapture(capture, folder.path() / name);
    return readWholeFile(folder.path() / name, std::size_t{1} << 30U);
}

/// Random values such as a log could give: printed to their row's decimals, or any bits at all where `exact`.
class TableMaker {
public:
    TableMaker(unsigned seed, bool allowExact) : random_(seed), allowExact_(allowExact) {}

    FrameTable make(std::size_t rows) {
        FrameTable table(rows);
        for (const ValueKind kind : {ValueKind::Flag, ValueKind::Cell, ValueKind::Number, ValueKind::Point}) {
            table.columns().push_back({fmt::format("other{}", static_cast<int>(kind)), kind});
        }
        for (Column& column : table.columns()) {
            if (below(4) > 0) fill(column, rows);
        }
        std::erase_if(table.columns(), [](const Column& c) { return c.name.starts_with("other") && !c.isUsed(); });
        table.clear(field::cut);
        for (std::size_t row = 0, frame = 0; row < rows; ++row) {
            table.set(field::line, row, row + 1);
            table.set(field::frame, row, frame = below(20) == 0 && frame > 0 ? 0 : frame + 1);
        }
        return table;
    }

private:
    std::uint32_t below(std::uint32_t limit) { return static_cast<std::uint32_t>(random_() % limit); }

    template <class T> T number(std::uint8_t decimals) {
        if (decimals == Column::exact) {
            const std::array<std::uint32_t, 2> words{below(0xFFFFFFFF), below(0xFFFFFFFF)};
            return ByteReader({reinterpret_cast<const char*>(words.data()), sizeof words}).read<T>();
        }
        const std::string text =
            fmt::format("{:.{}f}", (below(2'000'000) - 1e6) / (below(2) == 0 ? 977 : 1e7), decimals);
        return std::is_same_v<T, float> ? std::stof(text) : static_cast<T>(std::stod(text));
    }

    void fill(Column& column, std::size_t rows) {
        const std::array<std::uint8_t, 6> choices{0, 1, 2, 3, 8, Column::exact};
        const std::uint32_t gaps = below(3);
        const std::uint32_t stretch = below(2) == 0 ? 3 : 100'000;
        column.resize(rows);
        if (column.kind == ValueKind::Text) column.labels = {"Planes", "two words", "12", "n/a", "a=b", "(", "\u2192"};
        std::uint8_t decimals = 0;
        for (std::size_t row = 0; row < rows; ++row) {
            if (row == 0 || below(stretch) == 0) decimals = choices[below(allowExact_ ? 6 : 5)];
            if (hasDecimals(column.kind)) column.decimalsByRow.push_back(decimals);
            if (below(3) >= gaps) setValue(column, row, decimals);
        }
        tidy(column);
    }

    void setValue(Column& column, std::size_t row, std::uint8_t decimals) {
        switch (column.kind) {
        case ValueKind::Flag: return column.set(row, below(2) == 0);
        case ValueKind::Branch: return column.set(row, static_cast<Branch>(below(4)));
        case ValueKind::Cell: return column.set(row, below(9) == 0 ? 0 : 0x10000 + below(0xFFFEFFFF));
        case ValueKind::Length: return column.set(row, number<float>(decimals));
        case ValueKind::Number: return column.set(row, number<double>(decimals));
        case ValueKind::Count: return column.set(row, std::uint64_t{below(1000)} << below(54));
        case ValueKind::Text: return column.set(row, below(7));
        case ValueKind::Point:
            return column.set(row, Vec3{number<float>(decimals), number<float>(decimals), number<float>(decimals)});
        }
    }

    std::mt19937 random_;
    bool allowExact_;
};

TEST(WriteCapture, AFlapzReturnsAnyTable) {
    EXPECT_TRUE(rc::check([](unsigned seed) {
        Capture capture;
        capture.frames = TableMaker(seed, true).make(seed % 40 == 1 ? 4097 : 1 + seed % 61);
        RC_ASSERT(readText(bytesOf(capture, "a.flapz")).frames == capture.frames);
    }));
}

TEST(WriteCapture, ALogReturnsAnyTableOfPrintedValues) {
    EXPECT_TRUE(rc::check([](unsigned seed) {
        Capture capture;
        capture.frames = TableMaker(seed, false).make(1 + seed % 61);
        const Capture read = readText(bytesOf(capture, "a.log"));
        RC_ASSERT(read.frames.columns().size() == capture.frames.columns().size());
        for (const Column& column : capture.frames.columns()) {
            const Column& back = columnNamed(read, column.name);
            if (column.kind != ValueKind::Text) RC_ASSERT(back == column);
            for (std::size_t row = 0; column.kind == ValueKind::Text && row < capture.frames.size(); ++row) {
                const auto label = [row](const Column& texts) {
                    return texts.has(row) ? texts.labels.at(texts.get<std::uint32_t>(row).value_or(0)) : "";
                };
                RC_ASSERT(label(back) == label(column));
            }
        }
    }));
}

TEST(WriteCapture, ALogKeepsExactValuesTheOriginAndFramesOfOneNumber) {
    Capture capture;
    capture.origin = "a replay under rust";
    capture.frames = FrameTable(2);
    const std::array eyes{Vec3(94, 0.1F, -2), Vec3(1.0F / 3, 1e-9F, 153.22901F)};
    for (std::size_t row = 0; row < eyes.size(); ++row) {
        capture.frames.set(field::frame, row, 5);
        capture.frames.set(field::eye, row, eyes[row]);
    }
    const Capture read = readText(bytesOf(capture, "a.LOG"));
    EXPECT_EQ(read.origin, capture.origin);
    ASSERT_EQ(read.frames.size(), 2U);
    for (std::size_t row = 0; row < eyes.size(); ++row) {
        EXPECT_EQ(read.frames.get(field::eye, row), eyes[row]);
        EXPECT_LT(read.frames.column(field::eye).rounding(row), 1e-6);
    }
}

TEST(WriteCapture, RefusesAnotherExtensionAndLeavesNoFile) {
    const TempFolder folder;
    EXPECT_THAT(refusalOf([&] { writeCapture(readText(terseLog()), folder.path() / "a.txt"); }),
                HasSubstr(".flapz or .log"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Flapz, KeepsTheWholeCapture) {
    Capture capture = readText(terseLog() + "[flap-cam] eye=oops\n");
    capture.geometry = std::string("any\0bytes\xFF", 10);
    capture.origin = "a test";
    const Capture read = readText(bytesOf(capture, "a.flapz"));
    EXPECT_TRUE(read.frames == capture.frames);
    EXPECT_TRUE(read.summary == capture.summary);
    EXPECT_EQ(std::tie(read.name, read.origin, read.geometry),
              std::tie(capture.name, capture.origin, capture.geometry));
}

// The fixture was written by version 1 from the log beside it, and must never be written again.
TEST(Flapz, StillReadsVersion1) {
    const Capture packed = readCapture(sourcePath("tests/capture/data/every-kind-v1.flapz"));
    const Capture log = readCapture(sourcePath("tests/capture/data/every-kind.log"));
    EXPECT_EQ(framesOf(packed), framesOf(log));
    EXPECT_EQ(packed.frames.get(field::line, 1), 5U);
    EXPECT_EQ(packed.frames.get(field::eye, 0), Vec3(8.7512F, 20, 6.9F));
    EXPECT_EQ(packed.frames.column(field::eye).decimalsAt(1), 2);
    EXPECT_EQ(packed.summary.malformed, 1U);
    EXPECT_THAT(packed.origin, HasSubstr("synthetic"));
}

Capture longCapture() {
    std::string log;
    for (int frame = 0; frame < 10'000; ++frame)
        log += fmt::format("[flap-sweep] eyeBack=1.{:03}\n", frame * frame % 997);
    return readText(log);
}

TEST(Flapz, ACutOrDamagedFileYieldsItsFront) {
    const Capture capture = longCapture();
    const std::string bytes = bytesOf(capture, "a.flapz");
    std::string damaged = bytes;
    damaged[bytes.size() - 20] ^= 1;
    for (const std::string& file : {bytes.substr(0, bytes.size() - 1), damaged}) {
        const Capture read = readText(file);
        ASSERT_EQ(read.frames.size(), 8192U);
        EXPECT_EQ(read.frames.get(field::eyeBack, 8191), capture.frames.get(field::eyeBack, 8191));
        EXPECT_THAT(read.summary.warnings, ElementsAre(HasSubstr("only the first 8,192 of its 10,000 frames")));
    }
}

TEST(Flapz, NoCutAndNoChangedByteIsMisread) {
    const Capture capture = readText(sweepLine(1) + sweepLine(2));
    const std::string bytes = bytesOf(capture, "a.flapz");
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        EXPECT_NE(refusalOfText(bytes.substr(0, at)), "");
        std::string changed = bytes;
        changed[at] ^= 0x10;
        refusalOf([&] {
            const Capture read = readText(changed);
            EXPECT_TRUE(read.frames == capture.frames && read.summary == capture.summary) << at;
        });
    }
}

TEST(Flapz, RefusesANewerVersionByName) {
    std::string bytes = bytesOf(readText(terseLog()), "a.flapz");
    EXPECT_THAT(refusalOfText(replaced(bytes, "\r\n", "\n")), HasSubstr("text mode"));
    bytes[flapzMagic.size()] = 2;
    EXPECT_THAT(refusalOfText(bytes), HasSubstr("version 2"));
}

TEST(Flapz, RefusesATableThatWouldBeUnsafeToUse) {
    const auto refusalAfter = [](void (*spoil)(FrameTable&)) {
        Capture capture = readText(terseLog());
        spoil(capture.frames);
        return refusalOfText(bytesOf(capture, "a.flapz"));
    };
    EXPECT_THAT(refusalAfter([](FrameTable& t) { t.use(field::ok).bytes[0] = 2; }), HasSubstr("ok is out of range"));
    EXPECT_THAT(refusalAfter([](FrameTable& t) { t.use(field::branch).bytes[0] = 4; }), HasSubstr("out of range"));
    EXPECT_THAT(refusalAfter([](FrameTable& t) { t.use(field::terrain).labels.clear(); }), HasSubstr("out of range"));
    EXPECT_THAT(refusalAfter([](FrameTable& t) { t.use(field::cell).kind = ValueKind::Length; }),
                HasSubstr("column 3"));
    EXPECT_THAT(refusalAfter([](FrameTable& t) { t.columns().back().name = "EYE"; }), HasSubstr("cannot be"));
    EXPECT_THAT(refusalAfter([](FrameTable& t) { t.columns().back().name = "a b"; }), HasSubstr("cannot be"));
}

TEST(Flapz, RefusesAFileThatUnpacksOutOfAllProportion) {
    Capture capture = readText(terseLog());
    capture.geometry.assign(std::size_t{40} << 20U, '\0');
    EXPECT_THAT(refusalOfText(bytesOf(capture, "a.flapz")), HasSubstr("description would unpack to 40 MB"));
}

} // namespace
} // namespace flapscope::test
