#include "capture/log_values.hpp"
#include "capture/logs.hpp"
#include "capture/plain_values.hpp"

#include <rapidcheck.h>

namespace flapscope::test {
namespace {

template <class T> std::optional<T> parsedAs(std::string_view text, ValueKind kind) {
    const auto parsed = parseValue(text, kind);
    if (!parsed) return std::nullopt;
    T value;
    std::memcpy(static_cast<void*>(&value), parsed->bytes.data(), sizeof value);
    return value;
}

TEST(LogValues, ReadsEverySpellingOfAPosition) {
    for (const char* text : {"(1.5,-2.25,3.0)", "( 1.5, -2.25, 3 )", "<1.5, -2.25, 3>", "[1.5,-2.25,3]", "1.5,-2.25,3",
                             "(1.5 -2.25 3)", "(1,5,-2,25,3,0)", "(1,5, -2,25, 3)", "(1,5; -2,25; 3)",
                             "(1,5 -2,25 3,0)", "(+1.5,\u22122.25,3)", "(15E-1,-2.25e+0,3)"}) {
        EXPECT_EQ(parsedAs<Vec3>(text, ValueKind::Point), Vec3(1.5, -2.25, 3)) << text;
    }
}

TEST(LogValues, RejectsWhatIsNotQuiteAPosition) {
    for (const char* text : {"(1,2)", "(1,2,3", "(1.0,2.0,3.0,4.0)", "(1,5,2,25,3)", "(1,,3)", "(1,2,3.)", "(1,2,1e99)",
                             "(1.0,2.0,3.0,4.0,5.0,6.0)", "()", "(", ""}) {
        EXPECT_FALSE(parseValue(text, ValueKind::Point)) << text;
    }
    EXPECT_THAT(whyNotA(ValueKind::Point, "(1,5,2,25,3)"), HasSubstr("decimal commas"));
}

TEST(LogValues, ReadsEverySpellingOfACellId) {
    for (const char* text : {"0xA9B40174", "0Xa9b40174", "A9B40174", "2847146356"}) {
        EXPECT_EQ(parsedAs<std::uint32_t>(text, ValueKind::Cell), 0xA9B40174) << text;
    }
    for (const char* text : {"0x0190014A", "0x190014A", "0190014A", "26214730"}) {
        EXPECT_EQ(parsedAs<std::uint32_t>(text, ValueKind::Cell), 0x0190014AU) << text;
    }
    for (const char* text : {"0", "0x0", "0x00000000"}) EXPECT_EQ(parsedAs<std::uint32_t>(text, ValueKind::Cell), 0U);
    EXPECT_EQ(parsedAs<std::uint32_t>("0174", ValueKind::Cell), 0x174U);
}

TEST(LogValues, RejectsCellIdsThatAreCutOrAmbiguous) {
    // The last is 0x01910141 in decimal, and a likely id in hexadecimal too.
    for (const char* text :
         {"0x", "0xA9", "0xA9B4", "0xA9B401", "0xA9B4017", "0x019001", "0xA9B401745", "-1", "0xFFFFFFFF", "26280257"}) {
        EXPECT_FALSE(parseValue(text, ValueKind::Cell)) << text;
    }
}

TEST(LogValues, KeepsNonFiniteValuesApartFromNotLogged) {
    const Capture capture = readText("[flap-cam] eye=(NaN,-nan,1.0) pulledIn=-Infinity t=\u221E eyeBack=-0.000\n");
    EXPECT_THAT(framesOf(capture),
                ElementsAre("frame=0 t=Infinity eye=(NaN,NaN,1.0) eyeBack=-0.000 pulledIn=-Infinity"));
}

TEST(LogValues, ThePlainSpellingKeepsItsLastPlace) {
    const auto scanned = [](std::string_view text) {
        Vec3 point{0};
        Precision precision;
        const bool isWhole =
            scanPlain(text.data(), text.data() + text.size(), point, precision) == text.data() + text.size();
        return isWhole ? std::optional(std::tuple(point, int{precision.decimals}, int{precision.marks})) : std::nullopt;
    };
    EXPECT_EQ(scanned("(-2.25,94,0.5)"), std::tuple(Vec3(-2.25, 94, 0.5), 2, 0));
    EXPECT_EQ(scanned("(1.500,2.0,3)"), std::tuple(Vec3(1.5, 2, 3), 3, int{Precision::padded}));
    for (const char* text : {"(1e3,2,3)", "(1.,2,3)", "(nan,2,3)", "(1,2,3", "(1,2,", "(1,5,2,5,3,5)",
                             "(1000000000000000000000000000000000000000000,2,3)"}) {
        EXPECT_FALSE(scanned(text)) << text;
    }
}

TEST(LogValues, ThePlainSpellingRoundsAsTheCLibraryDoes) {
    const auto check = [](const std::string& text) {
        const char* const end = text.data() + text.size();
        float single = 0;
        double wide = 0;
        Precision precision;
        RC_ASSERT(scanPlain(text.data(), end, single, precision) == end);
        RC_ASSERT(scanPlain(text.data(), end, wide, precision) == end);
        RC_ASSERT(single == std::stof(text));
        RC_ASSERT(wide == std::stod(text));
    };
    EXPECT_TRUE(rc::check([&] {
        // Next to a tie between two floats is where rounding twice would show.
        const float low = static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(1, 9'000'000))) / 1e6F;
        double tie = (double{low} + double{std::nextafter(low, 1e9F)}) / 2;
        for (int step = 0; step < 200; ++step, tie += double{std::nextafter(low, 1e9F) - low}) {
            for (const int decimals : {2, 8, 13, 14, 20}) check(fmt::format("-{:.{}f}", tie, decimals));
        }
    }));
}

} // namespace
} // namespace flapscope::test
