#include "base/unicode.hpp"
#include "support/files.hpp"
#include "system/big_vector.hpp"
#include "system/files.hpp"

#include <fstream>
#include <numeric>

namespace flapscope::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST(Files, SaysWhyAFileCannotBeRead) {
    TempFolder folder;
    EXPECT_THAT(refusalOf([&] { readWholeFile(folder.path() / "absent", 9); }), HasSubstr("absent: cannot open it"));
    EXPECT_THAT(refusalOf([&] { readWholeFile(folder.path(), 9); }), HasSubstr("this is a folder"));
    EXPECT_THAT(refusalOf([&] { readWholeFile(folder.write("a", "four"), 3); }), HasSubstr("larger than the limit"));
}

TEST(Files, KeepsBytesAndNamesOutsideAscii) {
    TempFolder folder;
    const std::string bytes("a\r\n\x1A\0\xFF", 6);
    EXPECT_EQ(readWholeFile(folder.write("k\u00E4ller \u2192.log", bytes), bytes.size()), bytes);
}

TEST(Files, AnOutputAppearsWholeOrNotAtAll) {
    TempFolder folder;
    const fs::path path = folder.write("a", "old");
    Output(path).write("abandoned");
    EXPECT_EQ(readWholeFile(path, 99), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);

    Output output(path);
    output.write("new");
    EXPECT_EQ(readWholeFile(path, 99), "old");
    output.commit();
    EXPECT_EQ(readWholeFile(path, 99), "new");
}

TEST(Files, SaysWhyAFileCannotBeWritten) {
    const TempFolder folder;
    EXPECT_THAT(refusalOf([&] { writeWholeFile(folder.path() / "absent" / "a", "x"); }), HasSubstr("cannot write it"));
    EXPECT_THAT(refusalOf([&] { writeWholeFile(folder.path(), "x"); }), HasSubstr("cannot write it"));
}

TEST(BigVector, KeepsItsItemsAsItGrowsOntoLargePages) {
    BigVector<std::uint64_t> items;
    for (std::uint64_t item = 1; item <= 300'000; ++item) items.push_back(item);
    EXPECT_EQ(std::accumulate(items.begin(), items.end(), std::uint64_t{0}), std::uint64_t{300'000} * 300'001 / 2);
}

TEST(Unicode, DecodesByTheByteOrderMark) {
    EXPECT_EQ(decodeText("\xEF\xBB\xBFx"), "x");
    EXPECT_EQ(decodeText(std::string("\xFF\xFEx\0\x12\x22", 6)), "x\u2212");
    EXPECT_EQ(decodeText(std::string("\xFE\xFF\0x\xD8\x3D\xDE\x00", 8)), "x\U0001F600");
    EXPECT_EQ(decodeText("x\xFF"), "x\xFF");
}

TEST(Unicode, ConvertsACharacterThatIsSplitBetweenPieces) {
    Utf8Converter converter("UTF-16BE");
    std::string text;
    for (const char byte : std::string("\xD8\x3D\xDE\x00", 4)) {
        std::string_view input(&byte, 1);
        for (char out = 0; converter.convert(input, &out, 1) == 1;) text += out;
    }
    EXPECT_EQ(text, "\U0001F600");
}

} // namespace
} // namespace flapscope::test
