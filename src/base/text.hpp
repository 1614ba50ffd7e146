#pragma once

#include "base/geometry.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace flapscope {

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}
constexpr char lowerCase(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr bool isLetter(char c) {
    return lowerCase(c) >= 'a' && lowerCase(c) <= 'z';
}

std::string lowerCase(std::string_view text);
bool equalsIgnoringCase(std::string_view a, std::string_view b);
std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// Hex digits, with or without 0x, and nothing else.
std::optional<std::uint32_t> parseHex(std::string_view text);
/// A decimal number and nothing else.
std::optional<double> parseNumber(std::string_view text);

std::string hexId(std::uint32_t id); ///< 0xA9B40174
inline std::string hexId(CellId id) {
    return hexId(raw(id));
}
inline std::string hexId(ModelId id) {
    return hexId(raw(id));
}
std::string hexId(LandblockId id);                               ///< 0xA9B4
std::string grouped(std::uint64_t count);                        ///< 186,819
std::string counted(std::uint64_t count, std::string_view noun); ///< "1 frame", "2,000 frames"
/// Two decimals, but never 0.00% or 100.00% unless it is exactly that.
std::string percent(std::uint64_t part, std::uint64_t whole);
std::string pointText(Vec3 point); ///< To the millimetre.

/// Valid UTF-8 without control characters, so that text from a file cannot drive a terminal.
std::string printable(std::string_view text);
/// As printable(), cut to about `limit` bytes.
std::string excerpt(std::string_view text, std::size_t limit = 60);

/// The candidate that takes the fewest edits to reach; the first of equals.
std::string nearestName(std::string_view name, const std::vector<std::string>& candidates);

std::string utf8(const std::filesystem::path& path);
std::filesystem::path pathFromUtf8(std::string_view text);

} // namespace flapscope
