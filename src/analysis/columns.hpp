#pragma once

#include <cmath>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace flapscope {

class Study;

/// Every column reads as a double: a flag as 0 or 1, a choice as an index into its labels, a cell as its id.
enum class ColumnType : std::uint8_t {
    Flag,
    Choice,
    Text, ///< A choice whose labels come from the log, so that any word may be asked for.
    Cell,
    Integer,
    Float, ///< Held as float32.
    Double,
    LabelSet, ///< One bit for each label.
};

constexpr bool isNumeric(ColumnType type) {
    return type == ColumnType::Integer || type == ColumnType::Float || type == ColumnType::Double;
}

constexpr double notSaid = std::numeric_limits<double>::quiet_NaN();
inline bool isSaid(double value) {
    return !std::isnan(value);
}

struct ColumnInfo {
    std::string name;
    ColumnType type = ColumnType::Double;
    std::string unit;
    std::string meaning;
    std::vector<std::string> labels{};
    /// Fills `values` for the rows from `first` on.
    std::function<void(std::size_t first, std::span<double> values)> read{};
    bool counted = false; ///< The report counts its values, in total and for each cell.
    bool empty = false;   ///< No frame of this capture can say.
    bool merged = false;  ///< The recorded value, else the replayed.

    [[nodiscard]] double at(std::size_t row) const {
        double value = notSaid;
        read(row, {&value, 1});
        return value;
    }
    /// Ids in hex, flags as 0 or 1, floats so that they round-trip, and nothing for notSaid.
    void appendText(std::string& text, double value) const;
    [[nodiscard]] std::string text(double value) const;
};

/// The one list of per-frame values, which drives filters, tracks, the inspector, CSV, the metrics and --help.
class Columns {
public:
    /// The columns read from the study, which must outlive them.
    static Columns of(const Study& study);
    /// Names, types and meanings only.
    static Columns described();

    [[nodiscard]] const std::vector<ColumnInfo>& all() const { return columns_; }
    /// Ignores case and underscores, so a log's spelling (eyeInRoot) works too. Null if there is none.
    [[nodiscard]] const ColumnInfo* find(std::string_view name) const;
    /// For a name that is known to exist.
    [[nodiscard]] const ColumnInfo& operator[](std::string_view name) const;
    [[nodiscard]] std::vector<std::string> names() const;

private:
    std::vector<ColumnInfo> columns_;
};

/// Lower case, without underscores.
std::string foldedName(std::string_view name);

} // namespace flapscope
