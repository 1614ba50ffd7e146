#pragma once

#include "capture/log_keys.hpp"

#include <deque>
#include <unordered_map>

namespace flapscope {

/// What a log may hold. docs/logs.md lists these.
namespace logLimit {
constexpr std::size_t probeLineSize = std::size_t{64} << 10U;
constexpr std::size_t keySize = 64;
constexpr std::size_t keysPerTag = 256;
constexpr std::size_t textSize = 200;
constexpr std::size_t textsPerKey = 1'000'000;
constexpr std::uint64_t lines = 200'000'000;
constexpr std::uint64_t probeLines = 50'000'000;
constexpr std::size_t problemsShown = 5;
} // namespace logLimit

/// The values of one kind that one key has on the lines of one tag. Its rows are those lines.
struct KeyColumn {
    /// Consecutive values with the same number of decimals.
    struct Stretch {
        Row first;
        Precision precision;
    };

    std::string id;
    KeyRule rule;
    Column values; ///< Named as the key was first spelled.
    std::vector<Stretch> stretches{};
    std::unordered_map<std::string, TextCode> codes{}; ///< Of `values.labels`.
    std::uint64_t count = 0;
    std::uint64_t textsLost = 0; ///< Values that came after the limit on distinct texts was reached.
    bool endsALine = false;

    void notePrecision(Row row, Precision precision) {
        if (precision.decimals == Column::exact) return;
        if (stretches.empty() || stretches.back().precision.decimals != precision.decimals) {
            stretches.push_back({row, precision});
        } else {
            stretches.back().precision.marks |= precision.marks;
        }
    }
    /// Empty once the limit is reached.
    std::optional<TextCode> codeOf(const std::string& label);
};

struct TagLines {
    Row rows = 0;
    std::deque<KeyColumn> keys;  ///< In order of first appearance.
    bool endsInBareWord = false; ///< Some line does.
};

/// One byte for each line of the log, and one more for each further tag in a line.
class LineMark {
public:
    LineMark() = default;
    static LineMark ignored() { return LineMark(noTag); }
    static LineMark probe(Tag tag, bool malformed, bool sharesLine) {
        return LineMark(indexOf(tag) | (malformed ? malformedBit : 0) | (sharesLine ? sharesLineBit : 0));
    }

    [[nodiscard]] bool isProbe() const { return bits_ != noTag; }
    [[nodiscard]] Tag tag() const { return static_cast<Tag>(bits_ & noTag); }
    [[nodiscard]] bool isMalformed() const { return (bits_ & malformedBit) != 0; }
    [[nodiscard]] bool startsLine() const { return (bits_ & sharesLineBit) == 0; }

private:
    static constexpr std::size_t noTag = 7;
    static constexpr std::size_t malformedBit = 8;
    static constexpr std::size_t sharesLineBit = 16;
    explicit LineMark(std::size_t bits) : bits_(static_cast<std::uint8_t>(bits)) {}

    std::uint8_t bits_;
};

struct ProbeLine {
    Tag tag;
    Row row;
    std::uint64_t number; ///< In the file, from 1.
    bool malformed;
};

/// A log, or a block of one, parsed but not yet cut into frames.
struct LogLines {
    struct Problem {
        std::uint64_t line;
        std::string message;
    };

    std::array<TagLines, tagNames.size()> tags;
    BigVector<LineMark> marks;
    std::uint64_t bytes = 0;
    std::uint64_t lines = 0;
    std::uint64_t ignored = 0;
    std::uint64_t malformed = 0;
    std::vector<Problem> problems;   ///< The first few of the malformed lines.
    std::uint64_t wideLines = 0;     ///< Ignored lines that would be probe lines if read as UTF-16.
    std::uint64_t playerRecords = 0; ///< Ignored lines that ACDREAM_CAPTURE_RESOLVE wrote.
    std::string origin;

    TagLines& operator[](Tag tag) { return tags[indexOf(tag)]; }
    const TagLines& operator[](Tag tag) const { return tags[indexOf(tag)]; }

    /// Adds the block that follows. `growth` is how many times its present size the whole log is expected to be.
    void append(const LogLines& block, double growth);
    /// Bytes that the columns would take if each had this many rows; by default, as many as its tag has lines.
    [[nodiscard]] std::uint64_t tableSize(std::optional<std::size_t> rows = {}) const;
    /// Refuses a table out of all proportion to the log, as when hundreds of keys are each printed once.
    void checkProportion(std::uint64_t size) const;

    /// Stops when `visit` returns false.
    template <class Visit> void forEachProbeLine(Visit visit) const {
        std::array<Row, tagNames.size()> rows{};
        std::uint64_t number = 0;
        for (const LineMark mark : marks) {
            number += mark.startsLine() ? 1 : 0;
            if (!mark.isProbe()) continue;
            if (!visit(ProbeLine{mark.tag(), rows[indexOf(mark.tag())]++, number, mark.isMalformed()})) return;
        }
    }
};

[[noreturn]] void refuseTooManyKeys(Tag tag);

} // namespace flapscope
