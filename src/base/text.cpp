#include "base/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <charconv>
#include <numeric>

namespace flapscope {
namespace {

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> costs(b.size() + 1);
    std::iota(costs.begin(), costs.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = costs[0]++;
        for (std::size_t j = 1; j < costs.size(); ++j) {
            const std::size_t replaced = diagonal + (lowerCase(letter) == lowerCase(b[j - 1]) ? 0 : 1);
            diagonal = costs[j];
            costs[j] = std::min({replaced, costs[j] + 1, costs[j - 1] + 1});
        }
    }
    return costs.back();
}

} // namespace

std::string lowerCase(std::string_view text) {
    std::string result(text);
    for (char& c : result) c = lowerCase(c);
    return result;
}

bool equalsIgnoringCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, [](char x, char y) { return lowerCase(x) == lowerCase(y); });
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    std::string result;
    for (const std::string& part : parts) result.append(&part == parts.data() ? "" : separator).append(part);
    return result;
}

std::optional<std::uint32_t> parseHex(std::string_view text) {
    if (text.starts_with("0x") || text.starts_with("0X")) text.remove_prefix(2);
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, 16);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return value;
}

std::optional<double> parseNumber(std::string_view text) {
    double value = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return value;
}

std::string hexId(std::uint32_t id) {
    return fmt::format("0x{:08X}", id);
}

std::string hexId(LandblockId id) {
    return fmt::format("0x{:04X}", raw(id));
}

std::string grouped(std::uint64_t count) {
    return fmt::format("{}", fmt::group_digits(count));
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string percent(std::uint64_t part, std::uint64_t whole) {
    const double share = whole == 0 ? 0.0 : 100.0 * static_cast<double>(part) / static_cast<double>(whole);
    if (part > 0 && share < 0.005) return "<0.01%";
    if (part < whole && share >= 99.995) return ">99.99%";
    return fmt::format("{:.2f}%", share);
}

std::string pointText(Vec3 point) {
    return fmt::format("({:.3f}, {:.3f}, {:.3f})", point.x, point.y, point.z);
}

std::string printable(std::string_view text) {
    std::string result;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    const auto size = static_cast<std::int32_t>(text.size());
    for (std::int32_t next = 0; next < size;) {
        const std::int32_t start = next;
        UChar32 code = 0;
        U8_NEXT(bytes, next, size, code);
        const bool control = code < 0x20 || (code >= 0x7F && code < 0xA0); // Ill-formed bytes give a negative code.
        const bool reordering = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
        if (code == '\t') {
            result += ' ';
        } else if (control || reordering) {
            result += "\uFFFD";
        } else {
            result.append(text.data() + start, text.data() + next);
        }
    }
    return result;
}

std::string excerpt(std::string_view text, std::size_t limit) {
    return printable(text.substr(0, limit)) + (text.size() > limit ? "..." : "");
}

std::string nearestName(std::string_view name, const std::vector<std::string>& candidates) {
    name = name.substr(0, 64);
    const auto best = std::ranges::min_element(
        candidates, {}, [name](const std::string& candidate) { return editDistance(name, candidate); });
    return best == candidates.end() ? std::string() : *best;
}

std::string utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path pathFromUtf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

} // namespace flapscope
