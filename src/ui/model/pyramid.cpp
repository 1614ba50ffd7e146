#include "ui/model/pyramid.hpp"

namespace flapscope::ui {
namespace {

Digest digestOf(std::span<const double> values, ColumnType type) {
    Digest digest;
    for (const double value : values) {
        if (!isSaid(value)) continue;
        digest.low = std::min(digest.low, value);
        digest.high = std::max(digest.high, value);
        ++digest.said;
        if (type == ColumnType::Flag) digest.tally += static_cast<std::uint32_t>(value);
        if (type == ColumnType::Choice) digest.tally |= 1U << static_cast<unsigned>(value);
        if (type == ColumnType::LabelSet) digest.tally |= static_cast<std::uint32_t>(value);
    }
    return digest;
}

} // namespace

Pyramid::Pyramid(ColumnInfo column, std::size_t rows, const Progress& progress)
    : column_(std::move(column)), rows_(rows) {
    if (column_.empty) return;
    const auto groupsOf = [](std::size_t count, std::size_t size) { return (count + size - 1) / size; };
    std::vector<Digest> leaves(groupsOf(rows, leafRows));
    static_assert(rowsPerBlock % leafRows == 0);
    const auto digestBlock = [&](std::size_t begin, std::size_t end) {
        digestRows(begin, leafRows, std::span(leaves).subspan(begin / leafRows, groupsOf(end - begin, leafRows)));
    };
    forRowBlocks(rows, digestBlock, progress, "tracks");
    levels_.push_back(std::move(leaves));
    while (levels_.back().size() > 1) {
        std::vector<Digest> coarser(groupsOf(levels_.back().size(), fanOut));
        for (std::size_t i = 0; i < coarser.size(); ++i) coarser[i] = merge(levels_.back(), i * fanOut, fanOut);
        levels_.push_back(std::move(coarser));
    }
}

void Pyramid::digestRows(std::size_t first, std::size_t rowsEach, std::span<Digest> digests) const {
    if (first >= rows_) return;
    std::vector<double> values(std::min(rows_ - first, rowsEach * digests.size()));
    column_.read(first, values);
    for (std::size_t at = 0; at < values.size(); at += rowsEach) {
        digests[at / rowsEach] = digestOf({&values[at], std::min(rowsEach, values.size() - at)}, column_.type);
    }
}

Digest Pyramid::merge(const std::vector<Digest>& level, std::size_t first, std::size_t count) const {
    Digest total;
    for (std::size_t i = first; i < std::min(level.size(), first + count); ++i) {
        total.low = std::min(total.low, level[i].low);
        total.high = std::max(total.high, level[i].high);
        total.said += level[i].said;
        total.tally = column_.type == ColumnType::Flag ? total.tally + level[i].tally : total.tally | level[i].tally;
    }
    return total;
}

std::vector<Digest> Pyramid::digests(const Buckets& buckets) const {
    std::vector<Digest> result(buckets.count);
    if (column_.empty) return result;
    if (buckets.size < leafRows) {
        digestRows(buckets.first, buckets.size, result);
        return result;
    }
    std::size_t level = 0;
    std::size_t rowsEach = leafRows;
    for (; rowsEach * fanOut <= buckets.size && level + 1 < levels_.size(); ++level) rowsEach *= fanOut;
    const std::size_t perBucket = buckets.size / rowsEach;
    for (std::size_t i = 0; i < result.size(); ++i) {
        result[i] = merge(levels_[level], buckets.first / rowsEach + i * perBucket, perBucket);
    }
    return result;
}

} // namespace flapscope::ui
