#include "capture/column_merge.hpp"

#include "capture/value_text.hpp"

#include <algorithm>

namespace flapscope {
namespace {

/// Calls `action` with the column's width as a constant, so that its loop compiles to plain moves.
template <class Action> void withWidth(ValueKind kind, Action action) {
    switch (widthOf(kind)) {
    case 1: return action(std::array<std::uint8_t, 1>{});
    case 4: return action(std::array<std::uint8_t, 4>{});
    case 8: return action(std::array<std::uint8_t, 8>{});
    default: return action(std::array<std::uint8_t, sizeof(Vec3)>{});
    }
}

template <class RowOf> void mergeRows(Column& into, const Column& from, RowOf rowOf) {
    const bool mixed = !from.decimalsByRow.empty() || from.decimals != into.decimals;
    if (mixed && into.decimalsByRow.empty()) into.decimalsByRow.assign(into.rows(), into.decimals);
    withWidth(from.kind, [&, rows = from.rows()]<class Bytes>(Bytes /*type*/) {
        for (std::size_t row = 0; row < rows; ++row) {
            const std::size_t target = rowOf(row);
            const auto value = from.get<Bytes>(row);
            if (!value || target == RowMap::nowhere) continue;
            if (into.get<Bytes>(target) && into.decimalsAt(target) >= from.decimalsAt(row)) continue;
            into.set(target, *value);
            if (!into.decimalsByRow.empty()) into.decimalsByRow[target] = from.decimalsAt(row);
        }
    });
}

/// Spells the values of `from` with the labels of `texts`, adding to them.
Column asText(const Column& from, KeyColumn& texts) {
    Column result{from.name, ValueKind::Text};
    result.resize(from.rows());
    std::string text;
    for (std::size_t row = 0; row < from.rows(); ++row) {
        if (!from.has(row)) continue;
        text.clear();
        appendValue(text, from, row);
        if (const auto code = texts.codeOf(text)) result.set(row, *code);
    }
    return result;
}

template <class From, class To, class Convert> void convertColumn(Column& column, Column result, Convert convert) {
    result.resize(column.rows());
    for (std::size_t row = 0; row < column.rows(); ++row) {
        if (const auto value = column.get<From>(row)) result.set<To>(row, convert(*value));
    }
    column = std::move(result);
}

} // namespace

Column takeValues(KeyColumn& key, std::size_t rows) {
    Column column = std::move(key.values);
    column.resize(rows);
    key.codes = {};
    const std::vector<KeyColumn::Stretch> stretches = std::move(key.stretches);
    if (stretches.empty()) return column;

    column.decimals = 0;
    bool padsTwoPlaces = false;
    for (const auto& [first, precision] : stretches) {
        column.decimals = std::max(column.decimals, precision.decimals);
        padsTwoPlaces = padsTwoPlaces || (precision.decimals >= 2 && (precision.marks & Precision::padded) != 0);
    }
    for (std::size_t i = 0; i < stretches.size(); ++i) {
        const auto& [first, precision] = stretches[i];
        // Rust and Python print a whole number as 94.0 even when they round nothing, so that alone is no padding.
        const bool isFixed = (precision.marks & Precision::exponent) != 0 || (precision.marks != 0 && padsTwoPlaces);
        if (!isFixed || precision.decimals == column.decimals) continue;
        column.decimalsByRow.resize(rows, column.decimals);
        const std::size_t end = i + 1 < stretches.size() ? stretches[i + 1].first : rows;
        std::fill_n(&column.decimalsByRow[first], end - first, precision.decimals);
    }
    return column;
}

Column spreadOverFrames(Column lines, const RowMap& map, std::size_t frames) {
    if (map.isIdentity) return lines;
    Column result{lines.name, lines.kind, {}, std::move(lines.labels), lines.decimals};
    result.resize(frames);
    mergeRows(result, lines, [&](std::size_t row) { return map.frameOf[row]; });
    return result;
}

void overlay(Column& into, Column from) {
    if (!into.isUsed()) {
        from.name = std::move(into.name);
        into = std::move(from);
        return;
    }
    if (into.kind != from.kind || into.kind == ValueKind::Text) {
        KeyColumn texts{};
        into = asText(into, texts);
        from = asText(from, texts);
        into.labels = std::move(texts.values.labels);
    }
    mergeRows(into, from, [](std::size_t row) { return row; });
}

void settleKind(Column& column) {
    const auto isYesOrNo = [](const std::string& label) { return !isDigit(label[0]) && parseFlag(label); };
    if (column.kind == ValueKind::Count) {
        convertColumn<std::uint64_t, double>(column, {column.name, ValueKind::Number, {}, {}, 0},
                                             [](std::uint64_t count) { return static_cast<double>(count); });
    } else if (column.kind == ValueKind::Text && std::ranges::all_of(column.labels, isYesOrNo)) {
        convertColumn<TextCode, bool>(column, {column.name, ValueKind::Flag}, [&](TextCode code) {
            return parseFlag(column.labels[static_cast<std::size_t>(code)]) == true;
        });
    }
}

void tidy(Column& column) {
    const std::size_t rows = column.rows();
    std::size_t first = 0;
    while (first < rows && !column.has(first)) ++first;
    if (first == rows) column = {column.name, column.kind};
    if (column.decimalsByRow.empty()) return;

    std::uint8_t least = Column::exact;
    column.decimals = 0;
    for (std::size_t row = first; row < rows; ++row) {
        if (!column.has(row)) continue;
        least = std::min(least, column.decimalsByRow[row]);
        column.decimals = std::max(column.decimals, column.decimalsByRow[row]);
    }
    for (std::size_t row = 0; row < rows; ++row) {
        if (!column.has(row)) column.decimalsByRow[row] = column.decimals;
    }
    if (least == column.decimals) column.decimalsByRow = BigVector<std::uint8_t>();
}

} // namespace flapscope
