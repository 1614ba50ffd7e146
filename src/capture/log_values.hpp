#pragma once

#include "base/text.hpp"
#include "capture/column.hpp"

#include <bit>

namespace flapscope {

/// What a number's spelling says about the format that printed it.
struct Precision {
    static constexpr std::uint8_t padded = 1;   ///< It ends in a zero that only a fixed format prints.
    static constexpr std::uint8_t exponent = 2; ///< It has an exponent, and so states its last place itself.

    std::uint8_t decimals = Column::exact; ///< `exact` where there are no digits, as in NaN.
    std::uint8_t marks = 0;

    /// A vector is as precise as its finest component.
    void include(Precision other) {
        if (other.decimals == decimals) {
            marks |= other.marks;
        } else if (decimals == Column::exact || (other.decimals != Column::exact && other.decimals > decimals)) {
            *this = other;
        }
    }
};

/// One parsed value, laid out as a column stores it. Text has no bytes until it is given a code.
struct LogValue {
    ValueKind kind = ValueKind::Text;
    Precision precision{};
    std::array<std::uint8_t, sizeof(Vec3)> bytes{};

    template <class T> void store(const T& value) { std::memcpy(bytes.data(), &value, sizeof value); }
};

/// `n/a` and `null`.
bool meansNotLogged(std::string_view text);
std::optional<bool> parseFlag(std::string_view text);
/// Every spelling of a value that is known to be of this kind.
std::optional<LogValue> parseValue(std::string_view text, ValueKind kind);
/// For a key that is not known: a Cell, Number or Point where the spelling leaves no doubt, otherwise Text.
LogValue inferValue(std::string_view text);
/// Completes "TEXT ..." for a value that parseValue() rejected.
std::string_view whyNotA(ValueKind kind, std::string_view text);

/// Reads the usual spelling of a number, -12.345, to the same bits as the general parser but several times faster.
/// Returns the end, or null for any other spelling. The text must be followed by a line end.
template <class T> const char* scanPlainNumber(const char* at, T& value, Precision& precision) {
    static constexpr std::array<double, 16> tens{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const bool negative = *at == '-';
    const char* const first = at + (negative ? 1 : 0);
    std::uint64_t digits = 0;
    for (at = first; isDigit(*at); ++at) digits = digits * 10 + static_cast<std::uint64_t>(*at - '0');
    if (at == first) return nullptr;
    std::size_t decimals = 0;
    if (*at == '.') {
        const char* const fraction = ++at;
        for (; isDigit(*at); ++at) digits = digits * 10 + static_cast<std::uint64_t>(*at - '0');
        decimals = static_cast<std::size_t>(at - fraction);
        if (decimals == 0) return nullptr;
    }
    if (at - first >= std::ssize(tens)) return nullptr;
    // Both operands are exact, so the quotient is correctly rounded. Narrowing it can only go wrong from a tie.
    const double magnitude = static_cast<double>(static_cast<std::int64_t>(digits)) / tens[decimals];
    constexpr std::uint64_t halfFloatStep = std::uint64_t{1} << 28U;
    if (std::is_same_v<T, float> && std::bit_cast<std::uint64_t>(magnitude) % (2 * halfFloatStep) == halfFloatStep) {
        return nullptr;
    }
    value = static_cast<T>(negative ? -magnitude : magnitude);
    precision = {static_cast<std::uint8_t>(decimals), static_cast<std::uint8_t>(decimals > 0 && at[-1] == '0')};
    return at;
}

/// As scanPlainNumber(), for (x,y,z).
inline const char* scanPlainPoint(const char* at, Vec3& point, Precision& precision) {
    precision = {};
    for (int axis = 0; axis < 3; ++axis) {
        if (*at != (axis == 0 ? '(' : ',')) return nullptr;
        Precision component;
        at = scanPlainNumber(at + 1, point[axis], component);
        if (at == nullptr) return nullptr;
        precision.include(component);
    }
    return *at == ')' ? at + 1 : nullptr;
}

/// As scanPlainNumber(), for 0xA9B40174.
inline const char* scanPlainCell(const char* at, std::uint32_t& id) {
    if (at[0] != '0' || at[1] != 'x') return nullptr;
    id = 0;
    at += 2;
    for (int place = 0; place < 8; ++place, ++at) {
        const auto digit = static_cast<unsigned>(*at - '0');
        const auto letter = static_cast<unsigned>(*at - 'A');
        if (digit > 9 && letter > 5) return nullptr;
        id = id << 4U | (digit <= 9 ? digit : letter + 10);
    }
    return id == ~std::uint32_t{0} ? nullptr : at;
}

} // namespace flapscope
