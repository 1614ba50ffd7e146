#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace flapscope {

/// Where several flap lines of a frame give a field equally well, the first of these wins.
enum class Tag : std::uint8_t { Sweep, Cam, Flap, Resolve, Swept };
constexpr std::array<std::string_view, 5> tagNames{"[flap-sweep]", "[flap-cam]", "[flap]", "[resolve]", "[cell-swept]"};
constexpr std::array<Tag, 3> flapTags{Tag::Sweep, Tag::Cam, Tag::Flap};

constexpr std::size_t indexOf(Tag tag) {
    return static_cast<std::size_t>(tag);
}
constexpr bool isFlapTag(Tag tag) {
    return tag <= Tag::Flap;
}
constexpr std::string_view nameOf(Tag tag) {
    return tagNames[indexOf(tag)];
}

/// Begins the line in which a log that no client printed says what made it.
constexpr std::string_view originPrefix = "# flapscope origin: ";

struct FoundTag {
    Tag tag;
    std::size_t begin;
    std::size_t end;
};
/// The first known tag, in any letter case.
std::optional<FoundTag> findTag(std::string_view line);

/// Space and the control characters, among them U+001E and NUL.
constexpr bool isBlank(char c) {
    return static_cast<unsigned char>(c) <= ' ';
}
constexpr std::string_view withoutTrailingBlanks(std::string_view text) {
    while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
    return text;
}
constexpr bool separatesItems(char c) {
    return isBlank(c) || c == ',' || c == ';' || c == '|';
}

/// `key=value`, or a bare word, whose key is empty.
struct LogItem {
    std::string_view key;
    std::string_view value;
    /// The same characters make the same item wherever they stand before a space.
    bool standsAlone = false;
};

/// Splits what follows a tag.
class ItemScanner {
public:
    explicit ItemScanner(std::string_view text) : at_(text.data()), end_(text.data() + text.size()) {}

    /// Moves to the start of the next item; false if there is none.
    bool advance() {
        while (at_ != end_ && separatesItems(*at_)) ++at_;
        return at_ != end_;
    }
    LogItem take();
    std::optional<LogItem> next() { return advance() ? std::optional(take()) : std::nullopt; }

    [[nodiscard]] std::string_view rest() const { return {at_, end_}; }
    /// For a caller that has read an item by itself.
    void skipTo(const char* position) { at_ = position; }
    [[nodiscard]] bool sawOpenBracket() const { return sawOpenBracket_; }

private:
    const char* keyEnd(const char* from) const;
    const char* skipBlanks(const char* from) const;
    [[nodiscard]] bool startsKey(const char* from) const;
    const char* wordEnd(const char* from) const;
    const char* bracketEnd(const char* from);

    const char* at_;
    const char* end_;
    bool sawOpenBracket_ = false; ///< Later brackets are then not matched, which keeps the scan linear.
};

} // namespace flapscope
