#pragma once

#include "base/text.hpp"
#include "capture/column.hpp"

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

} // namespace flapscope
