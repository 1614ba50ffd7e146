#pragma once

#include <cstddef>
#include <vector>

namespace flapscope::ui {

/// Rows from `begin` up to, but without, `end`.
struct RowRange {
    std::size_t begin = 0;
    std::size_t end = 0;

    /// Both rows are included, and either may be the earlier.
    static RowRange between(std::size_t a, std::size_t b) { return a < b ? RowRange{a, b + 1} : RowRange{b, a + 1}; }
    [[nodiscard]] bool contains(std::size_t row) const { return row >= begin && row < end; }
    [[nodiscard]] std::size_t size() const { return end - begin; }
    bool operator==(const RowRange&) const = default;
};

/// Equal groups of rows, each drawn as one. The size is a power of two and divides `first`, so panning does not
/// change which rows share a bucket.
struct Buckets {
    std::size_t first = 0;
    std::size_t size = 1;
    std::size_t count = 0;
};

/// The part of a capture that the timeline shows. A place on it is a fraction: 0 at the left edge, 1 at the right.
class TimeAxis {
public:
    static constexpr double fewestRowsShown = 8;

    explicit TimeAxis(std::size_t rows = 1) : rows_(rows), span_(static_cast<double>(rows)) {}

    /// For a capture that has grown or shrunk. A view of everything stays one.
    void resize(std::size_t rows);
    void show(RowRange range);
    void showAll() { show({0, rows_}); }
    /// Keeps what is at `place` there. A factor above 1 zooms in.
    void zoom(double place, double factor);
    void pan(double widths);
    void centreOn(double row);
    /// Scrolls only if the row is out of view.
    void reveal(std::size_t row);

    [[nodiscard]] double placeOf(double row) const { return (row - first_) / span_; }
    /// The nearest row, for a place beyond the capture.
    [[nodiscard]] std::size_t rowAt(double place) const;
    [[nodiscard]] std::size_t rows() const { return rows_; }
    [[nodiscard]] double first() const { return first_; }
    [[nodiscard]] double span() const { return span_; }
    [[nodiscard]] bool showsAll() const { return span_ >= static_cast<double>(rows_); }

    /// Covers every visible row with about `most` buckets, or as few as half of that.
    [[nodiscard]] Buckets buckets(double most) const;
    /// No more than `most` + 1 visible rows, at a round interval.
    [[nodiscard]] std::vector<std::size_t> ticks(double most) const;

private:
    void place(double first, double span);
    [[nodiscard]] double allowedSpan(double span) const;

    std::size_t rows_;
    double first_ = 0;
    double span_;
};

} // namespace flapscope::ui
