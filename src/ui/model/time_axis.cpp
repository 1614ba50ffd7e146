#include "ui/model/time_axis.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace flapscope::ui {

double TimeAxis::allowedSpan(double span) const {
    return std::min(std::max(span, fewestRowsShown), static_cast<double>(rows_));
}

void TimeAxis::place(double first, double span) {
    span_ = allowedSpan(span);
    first_ = std::clamp(first, 0.0, static_cast<double>(rows_) - span_);
}

void TimeAxis::resize(std::size_t rows) {
    const bool all = showsAll();
    rows_ = rows;
    place(first_, all ? static_cast<double>(rows) : span_);
}

void TimeAxis::show(RowRange range) {
    place(static_cast<double>(range.begin), static_cast<double>(range.size()));
}

void TimeAxis::zoom(double at, double factor) {
    const double span = allowedSpan(span_ / factor);
    place(first_ + at * (span_ - span), span);
}

void TimeAxis::pan(double widths) {
    place(first_ + widths * span_, span_);
}

void TimeAxis::centreOn(double row) {
    place(row - span_ / 2, span_);
}

void TimeAxis::reveal(std::size_t row) {
    const auto left = static_cast<double>(row);
    if (left + 1 <= first_ || left >= first_ + span_) centreOn(left + 0.5);
}

std::size_t TimeAxis::rowAt(double at) const {
    return static_cast<std::size_t>(std::clamp(first_ + at * span_, 0.0, static_cast<double>(rows_ - 1)));
}

Buckets TimeAxis::buckets(double most) const {
    const std::size_t size = std::bit_ceil(static_cast<std::size_t>(std::ceil(span_ / std::max(most, 1.0))));
    const std::size_t first = rowAt(0) / size;
    return {first * size, size, rowAt(1) / size - first + 1};
}

std::vector<std::size_t> TimeAxis::ticks(double most) const {
    std::size_t step = 1;
    for (int i = 0; span_ / static_cast<double>(step) > std::max(most, 1.0); ++i) {
        step = i % 3 == 1 ? step / 2 * 5 : step * 2; // 1, 2, 5, 10, ...
    }
    std::vector<std::size_t> rows;
    for (std::size_t row = (rowAt(0) + step - 1) / step * step; row <= rowAt(1); row += step) rows.push_back(row);
    return rows;
}

} // namespace flapscope::ui
