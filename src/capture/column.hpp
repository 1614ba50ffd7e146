#pragma once

#include "base/branch.hpp"
#include "base/geometry.hpp"
#include "base/inline.hpp"
#include "system/big_vector.hpp"

#include <cstring>
#include <optional>
#include <string>
#include <vector>

namespace flapscope {

/// An index into a text column's labels.
enum class TextCode : std::uint32_t {};

/// The numbers are stored in .flapz files.
enum class ValueKind : std::uint8_t {
    Flag = 0,   ///< bool
    Branch = 1, ///< Branch
    Cell = 2,   ///< CellId
    Length = 3, ///< float
    Point = 4,  ///< Vec3
    Number = 5, ///< double
    Count = 6,  ///< std::uint64_t
    Text = 7,   ///< TextCode
};

constexpr std::size_t widthOf(ValueKind kind) {
    constexpr std::array<std::size_t, 8> widths{1, 1, 4, 4, 12, 8, 8, 4};
    return widths[static_cast<std::size_t>(kind)];
}

constexpr bool hasDecimals(ValueKind kind) {
    return kind == ValueKind::Length || kind == ValueKind::Point || kind == ValueKind::Number;
}

/// A stored value. A point is read float by float, which keeps it in registers.
template <class T> FLAPSCOPE_INLINE T valueAt(const std::uint8_t* at) {
    if constexpr (std::is_same_v<T, Vec3>) {
        return {valueAt<float>(at), valueAt<float>(at + sizeof(float)), valueAt<float>(at + 2 * sizeof(float))};
    } else {
        T value;
        std::memcpy(&value, at, sizeof value);
        return value;
    }
}

/// One key's values, frame by frame. "Not logged" is stored as all bits set, which is no id and no parsed NaN.
/// A column that no frame has takes no memory.
struct Column {
    /// The value was not printed, so it has no rounding.
    static constexpr std::uint8_t exact = 0xFF;

    std::string name;
    ValueKind kind = ValueKind::Flag;
    BigVector<std::uint8_t> bytes{};
    std::vector<std::string> labels{}; ///< For Text: valid UTF-8 without control characters.
    std::uint8_t decimals = exact;
    BigVector<std::uint8_t> decimalsByRow{}; ///< Empty unless the log's precision changes from frame to frame.

    [[nodiscard]] bool isUsed() const { return !bytes.empty(); }
    [[nodiscard]] std::size_t rows() const { return bytes.size() / widthOf(kind); }
    /// Whether the frame logged it, whatever its type.
    [[nodiscard]] bool has(std::size_t row) const {
        switch (widthOf(kind)) {
        case 1: return get<std::uint8_t>(row).has_value();
        case 4: return get<std::uint32_t>(row).has_value();
        case 8: return get<std::uint64_t>(row).has_value();
        default: return get<Vec3>(row).has_value();
        }
    }

    /// `T` is the type that `kind` names.
    template <class T> [[nodiscard]] FLAPSCOPE_INLINE std::optional<T> get(std::size_t row) const {
        if (bytes.empty()) return std::nullopt;
        constexpr std::uint64_t allSet = ~std::uint64_t{0};
        const std::uint8_t* at = bytes.data() + row * sizeof(T);
        if (std::memcmp(at, &allSet, std::min(sizeof(T), sizeof allSet)) == 0) return std::nullopt;
        return valueAt<T>(at);
    }
    /// Makes room for this many frames. Those added are not logged.
    void resize(std::size_t rows) { bytes.resize(rows * widthOf(kind), 0xFF); }
    template <class T> void set(std::size_t row, const T& value) {
        std::memcpy(bytes.data() + row * sizeof(T), &value, sizeof value);
    }

    [[nodiscard]] std::uint8_t decimalsAt(std::size_t row) const {
        return decimalsByRow.empty() ? decimals : decimalsByRow[row];
    }
    /// Half of the last printed place, in the column's unit.
    [[nodiscard]] float rounding(std::size_t row) const {
        static constexpr std::array<float, 10> halves{0.5F,  5e-2F, 5e-3F, 5e-4F, 5e-5F,
                                                      5e-6F, 5e-7F, 5e-8F, 5e-9F, 5e-10F};
        return decimalsAt(row) < halves.size() ? halves[decimalsAt(row)] : 0.0F;
    }

    bool operator==(const Column&) const = default;
};

} // namespace flapscope
