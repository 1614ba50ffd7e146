#include "capture/log_values.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>

namespace flapscope {
namespace {

constexpr std::size_t maxNumberSize = 400; ///< The largest double, written out in full.
constexpr int maxDecimals = 30;

bool allDigits(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, isDigit);
}

template <class T> std::optional<T> wholeNumber(std::string_view text) {
    T value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::string_view withoutSpaces(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    return text;
}

/// Spells a number as the invariant culture does.
std::string invariantSpelling(std::string_view text) {
    constexpr std::string_view minusSign = "\u2212";
    std::string plain(text.substr(text.starts_with('+') ? 1 : 0));
    for (std::size_t at = 0; (at = plain.find(minusSign, at)) != std::string::npos;) {
        plain.replace(at, minusSign.size(), "-");
    }
    if (plain == "\u221E" || plain == "-\u221E") return plain[0] == '-' ? "-inf" : "inf";
    std::ranges::replace(plain, ',', '.');
    return plain;
}

template <class T> bool readNumber(std::string_view text, T& value, Precision& precision) {
    if (text.empty() || text.size() > maxNumberSize || text.ends_with('.')) return false;
    const std::string plain = invariantSpelling(text);
    const auto [end, error] = fast_float::from_chars(plain.data(), plain.data() + plain.size(), value);
    if (error != std::errc{} || end != plain.data() + plain.size()) return false;
    precision = {};
    if (std::isnan(value)) value = std::numeric_limits<T>::quiet_NaN(); // One pattern, and never "not logged".
    if (!std::isfinite(value)) return !isDigit(plain.back());

    const std::size_t digitsEnd = std::min(plain.find_first_of("eE"), plain.size());
    const std::size_t point = plain.find('.');
    int decimals = point == std::string::npos ? 0 : static_cast<int>(digitsEnd - point - 1);
    if (digitsEnd < plain.size()) {
        const auto power = wholeNumber<std::int16_t>(plain.substr(digitsEnd + (plain[digitsEnd + 1] == '+' ? 2 : 1)));
        if (!power) return false;
        decimals -= *power;
        precision.marks = Precision::exponent;
    } else if (decimals > 0 && plain.back() == '0') {
        precision.marks = Precision::padded;
    }
    precision.decimals = static_cast<std::uint8_t>(std::clamp(decimals, 0, maxDecimals));
    return true;
}

std::vector<std::string_view> splitAt(std::string_view text, std::string_view separator) {
    std::vector<std::string_view> parts;
    for (std::size_t at = 0; (at = text.find(separator)) != std::string_view::npos;) {
        parts.push_back(withoutSpaces(text.substr(0, at)));
        text = withoutSpaces(text.substr(at + separator.size()));
    }
    parts.push_back(text);
    return parts;
}

std::optional<std::string_view> insideBrackets(std::string_view text) {
    for (const std::string_view pair : {"()", "<>", "[]"}) {
        if (text.starts_with(pair[0]) && text.ends_with(pair[1])) return withoutSpaces(text.substr(1, text.size() - 2));
    }
    return std::nullopt;
}

/// The three numbers of a vector. With decimal commas, (1,50,2,25,3,00) has one reading only if all three have one.
std::vector<std::string_view> components(std::string_view text) {
    for (const std::string_view separator : {";", ", ", ",", " "}) {
        if (auto parts = splitAt(text, separator); parts.size() == 3) return parts;
    }
    const auto parts = splitAt(text, ",");
    if (parts.size() != 6) return {};
    const auto pair = [&](std::size_t i) { return std::string_view(parts[i].begin(), parts[i + 1].end()); };
    return {pair(0), pair(2), pair(4)};
}

std::optional<LogValue> readPoint(std::string_view text) {
    if (text.size() > 3 * maxNumberSize) return std::nullopt;
    const auto parts = components(insideBrackets(text).value_or(text));
    if (parts.empty()) return std::nullopt;
    LogValue value{ValueKind::Point};
    Vec3 point;
    for (int axis = 0; axis < 3; ++axis) {
        Precision precision;
        if (!readNumber(parts[static_cast<std::size_t>(axis)], point[axis], precision)) return std::nullopt;
        value.precision.include(precision);
    }
    value.store(point);
    return value;
}

template <class T> std::optional<LogValue> readScalar(std::string_view text, ValueKind kind, std::string_view unit) {
    if (!unit.empty() && text.ends_with(unit)) text.remove_suffix(unit.size());
    LogValue value{kind};
    T number{};
    if (!readNumber(text, number, value.precision)) return std::nullopt;
    value.store(number);
    return value;
}

/// No landblock has anything like this many cells, which tells most cut-off or misread ids from real ones.
bool couldBeCell(std::uint32_t id) {
    return (id & 0xFFFFU) < 0x1000;
}

bool hasHexPrefix(std::string_view text) {
    return text.size() > 2 && text[0] == '0' && lowerCase(text[1]) == 'x';
}

std::optional<std::uint32_t> readCellId(std::string_view text) {
    const auto hex = parseHex(text);
    if (hasHexPrefix(text)) {
        const std::size_t digits = text.size() - 2;
        if (digits == 8 || text.substr(2) == "0") return hex;
        const bool isWhole = digits == 4 || (digits > 4 && digits < 8 && text[2] != '0');
        return hex && isWhole && couldBeCell(*hex) ? hex : std::nullopt;
    }
    if (text == "0" || (text.size() == 4 && hex && couldBeCell(*hex))) return hex;
    auto decimal = text.starts_with('0') ? std::nullopt : wholeNumber<std::uint32_t>(text);
    if (decimal && (*decimal <= 0xFFFF || !couldBeCell(*decimal))) decimal.reset();
    if (text.size() != 8 || !hex || !couldBeCell(*hex)) return decimal;
    return decimal ? std::nullopt : hex;
}

std::optional<std::uint64_t> readCount(std::string_view text) {
    const auto count = wholeNumber<std::uint64_t>(text);
    return count == ~std::uint64_t{0} ? std::nullopt : count;
}

std::optional<Branch> readBranch(std::string_view text) {
    for (std::size_t i = 0; i < branchNames.size(); ++i) {
        if (equalsIgnoringCase(text, branchNames[i])) return static_cast<Branch>(i);
    }
    return equalsIgnoringCase(text, "NoCell") ? std::optional(Branch::NoCell) : std::nullopt;
}

template <class T> std::optional<LogValue> stored(ValueKind kind, const std::optional<T>& parsed) {
    if (!parsed) return std::nullopt;
    LogValue value{kind};
    value.store(*parsed);
    return value;
}

} // namespace

bool meansNotLogged(std::string_view text) {
    return equalsIgnoringCase(text, "n/a") || equalsIgnoringCase(text, "null");
}

std::optional<bool> parseFlag(std::string_view text) {
    static constexpr std::array<std::string_view, 8> words{"n", "y", "false", "true", "no", "yes", "0", "1"};
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (equalsIgnoringCase(text, words[i])) return i % 2 == 1;
    }
    return std::nullopt;
}

std::optional<LogValue> parseValue(std::string_view text, ValueKind kind) {
    switch (kind) {
    case ValueKind::Flag: return stored(kind, parseFlag(text));
    case ValueKind::Branch: return stored(kind, readBranch(text));
    case ValueKind::Cell: {
        const auto id = readCellId(text);
        return stored(kind, id == ~std::uint32_t{0} ? std::nullopt : id);
    }
    case ValueKind::Length: return readScalar<float>(text, kind, "m");
    case ValueKind::Point: return readPoint(text);
    case ValueKind::Number: return readScalar<double>(text, kind, "s");
    case ValueKind::Count: return stored(kind, readCount(text));
    case ValueKind::Text: break;
    }
    return text.empty() ? std::nullopt : std::optional(LogValue{});
}

LogValue inferValue(std::string_view text) {
    if (hasHexPrefix(text) && text.size() == 10) return parseValue(text, ValueKind::Cell).value_or(LogValue{});
    // Square brackets are the client's lists.
    if (text.starts_with('(') || text.starts_with('<')) return readPoint(text).value_or(LogValue{});
    return readScalar<double>(text, ValueKind::Number, "").value_or(LogValue{});
}

std::string_view whyNotA(ValueKind kind, std::string_view text) {
    switch (kind) {
    case ValueKind::Flag: return "is neither yes nor no";
    case ValueKind::Branch: return "is none of sweep, fallback1, fallback2 and no_cell";
    case ValueKind::Cell:
        return text.size() == 8 && allDigits(text) ? "could be hexadecimal or decimal; print ids as 0xA9B40174"
                                                   : "is not a cell id, such as 0xA9B40174";
    case ValueKind::Point:
        return std::ranges::count(text, ',') > 2 && text.find('.') == std::string_view::npos
                   ? "is ambiguous with decimal commas; print it with the invariant culture"
                   : "is not a position, such as (1.5,2,3)";
    case ValueKind::Count: return "is not a whole number";
    case ValueKind::Length:
    case ValueKind::Number: return "is not a number";
    case ValueKind::Text: break;
    }
    return "has no value";
}

} // namespace flapscope
