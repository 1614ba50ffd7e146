#pragma once

#include "analysis/columns.hpp"
#include "base/parallel.hpp"
#include "ui/model/time_axis.hpp"

namespace flapscope::ui {

/// What some rows of one column say. Nothing is sampled, so a single odd frame always leaves its mark.
struct Digest {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();
    std::uint32_t said = 0;
    /// For a flag, how many rows say yes. For a choice or a set of labels, a bit for each label that occurs.
    std::uint32_t tally = 0;

    bool operator==(const Digest&) const = default;
};

/// Digests of a column at ever coarser scales, so that drawing costs the same at any zoom.
class Pyramid {
public:
    /// Whatever the column reads from must outlive this.
    Pyramid(ColumnInfo column, std::size_t rows, const Progress& progress = {});

    /// One for each bucket. Rows past the end say nothing.
    [[nodiscard]] std::vector<Digest> digests(const Buckets& buckets) const;
    [[nodiscard]] const ColumnInfo& column() const { return column_; }
    [[nodiscard]] std::size_t rows() const { return rows_; }

private:
    static constexpr std::size_t leafRows = 16;
    static constexpr std::size_t fanOut = 4;

    void digestRows(std::size_t first, std::size_t rowsEach, std::span<Digest> digests) const;
    [[nodiscard]] Digest merge(const std::vector<Digest>& level, std::size_t first, std::size_t count) const;

    ColumnInfo column_;
    std::size_t rows_;
    std::vector<std::vector<Digest>> levels_;
};

} // namespace flapscope::ui
