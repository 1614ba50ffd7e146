#include "capture/value_text.hpp"

#include "base/text.hpp"

#include <charconv>

namespace flapscope {
namespace {

/// What a value without rounding is padded to, so that 94 is not read back as 94 give or take a half.
constexpr std::size_t leastExactDecimals = 6;
/// From here on Column::rounding() is zero, so no digit may be lost.
constexpr std::uint8_t negligibleDecimals = 10;

template <class T> void appendNumber(std::string& out, T value, std::uint8_t decimals) {
    if (!std::isfinite(value)) {
        out += std::isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity";
        return;
    }
    std::array<char, 400> buffer; // The longest double.
    const auto print = [&](auto... precision) {
        char* const start = buffer.data();
        return std::string_view(
            start, std::to_chars(start, start + buffer.size(), value, std::chars_format::fixed, precision...).ptr);
    };
    const std::string_view shortest = print();
    const std::size_t point = shortest.find('.');
    const std::size_t shown = point == std::string_view::npos ? 0 : shortest.size() - point - 1;
    if (shown > decimals && decimals < negligibleDecimals) {
        out += print(int{decimals});
        return;
    }
    out += shortest;
    const std::size_t wanted = decimals == Column::exact ? leastExactDecimals : decimals;
    if (shown < wanted) out.append(shown == 0 ? "." : "").append(wanted - shown, '0');
}

template <class T> T valueAt(const Column& column, std::size_t row) {
    return column.get<T>(row).value_or(T{});
}

} // namespace

void appendValue(std::string& out, const Column& column, std::size_t row) {
    switch (column.kind) {
    case ValueKind::Flag: out += valueAt<bool>(column, row) ? 'Y' : 'n'; return;
    case ValueKind::Branch: out += nameOf(valueAt<Branch>(column, row)); return;
    case ValueKind::Cell: out += hexId(valueAt<CellId>(column, row)); return;
    case ValueKind::Length: return appendNumber(out, valueAt<float>(column, row), column.decimalsAt(row));
    case ValueKind::Number: return appendNumber(out, valueAt<double>(column, row), column.decimalsAt(row));
    case ValueKind::Count: out += std::to_string(valueAt<std::uint64_t>(column, row)); return;
    case ValueKind::Text: out += column.labels[static_cast<std::size_t>(valueAt<TextCode>(column, row))]; return;
    case ValueKind::Point:
        for (int axis = 0; axis < 3; ++axis) {
            out += axis == 0 ? '(' : ',';
            appendNumber(out, valueAt<Vec3>(column, row)[axis], column.decimalsAt(row));
        }
        out += ')';
    }
}

} // namespace flapscope
