#include "analysis/summary.hpp"

#include <algorithm>
#include <mutex>

namespace flapscope {
namespace {

/// Adds a stretch of values; equal neighbours, which are the rule, cost one look-up.
void countValues(std::span<const double> values, Counts& counts) {
    for (std::size_t i = 0; i < values.size();) {
        const std::size_t start = i++;
        if (!isSaid(values[start])) continue;
        while (i < values.size() && values[i] == values[start]) ++i;
        counts.byValue[static_cast<std::uint32_t>(values[start])] += i - start;
    }
}

void countMarks(Marks marks, std::uint64_t frames, Tally& tally) {
    for (std::size_t kind = 0; kind < findingKindCount; ++kind) {
        tally.found[kind] += (marks.found >> kind & 1U) * frames;
        tally.checked[kind] += (marks.checked >> kind & 1U) * frames;
    }
    if ((marks.found & faultKinds) != 0) {
        tally.faulty += frames;
    } else if ((marks.checked & bitOf(FindingKind::ThroughWall)) != 0) {
        tally.sound += frames;
    }
}

/// One block of rows, tallied by the player's cell.
struct BlockTally {
    std::map<std::optional<CellId>, Tally> cells;
    std::map<Missing, std::uint64_t> missing;

    BlockTally(const Summary& summary, std::size_t begin, std::size_t end) {
        const Study& study = *summary.study;
        struct Stretch {
            std::size_t begin;
            std::size_t end;
            Tally* tally;
        };
        std::vector<Stretch> stretches;
        for (std::size_t row = begin; row < end;) {
            const std::size_t first = row++;
            if (!summary.selection.contains(first)) continue;
            const auto cell = study.frames().get(field::cell, first);
            while (row < end && summary.selection.contains(row) && study.frames().get(field::cell, row) == cell) ++row;
            Tally& tally = cells[cell];
            tally.metrics.resize(summary.metrics.size());
            countRows(study, first, row, tally);
            stretches.push_back({first - begin, row - begin, &tally});
        }
        std::vector<double> values(end - begin);
        for (std::size_t metric = 0; metric < summary.metrics.size() && !stretches.empty(); ++metric) {
            if (summary.metrics[metric]->empty) continue;
            summary.metrics[metric]->read(begin, values);
            for (const Stretch& stretch : stretches) {
                countValues(std::span(values).subspan(stretch.begin, stretch.end - stretch.begin),
                            stretch.tally->metrics[metric]);
            }
        }
    }

    void countRows(const Study& study, std::size_t begin, std::size_t end, Tally& tally) {
        tally.frames += end - begin;
        std::size_t sameSince = begin;
        for (std::size_t row = begin; row < end; ++row) {
            ++tally.byReason[static_cast<std::size_t>(study.reason(row))];
            if (const ReplayedFrame* replayed = study.replayed(row)) {
                if (replayed->missing()) ++missing[replayed->missing()];
                if (!study.frames().get(field::eye, row) && study.studiedEye(row).replayed) ++tally.standIns;
            }
            const Marks marks = study.marks(row);
            if (row + 1 < end && study.marks(row + 1).found == marks.found &&
                study.marks(row + 1).checked == marks.checked) {
                continue;
            }
            countMarks(marks, row + 1 - sameSince, tally);
            sameSince = row + 1;
        }
    }
};

} // namespace

std::uint64_t Counts::of(std::uint32_t value) const {
    const auto found = byValue.find(value);
    return found == byValue.end() ? 0 : found->second;
}

std::uint64_t Counts::total() const {
    std::uint64_t sum = 0;
    for (const auto& entry : byValue) sum += entry.second;
    return sum;
}

std::vector<std::pair<std::uint32_t, std::uint64_t>> Counts::commonestFirst() const {
    std::vector<std::pair<std::uint32_t, std::uint64_t>> values(byValue.begin(), byValue.end());
    std::ranges::sort(values, {}, [](const auto& entry) { return std::pair(~entry.second, entry.first); });
    return values;
}

void Tally::add(const Tally& other) {
    frames += other.frames;
    faulty += other.faulty;
    sound += other.sound;
    standIns += other.standIns;
    metrics.resize(std::max(metrics.size(), other.metrics.size()));
    for (std::size_t i = 0; i < other.metrics.size(); ++i) {
        for (const auto& [value, count] : other.metrics[i].byValue) metrics[i].byValue[value] += count;
    }
    for (std::size_t i = 0; i < byReason.size(); ++i) byReason[i] += other.byReason[i];
    for (std::size_t i = 0; i < found.size(); ++i) {
        found[i] += other.found[i];
        checked[i] += other.checked[i];
    }
}

std::uint64_t Tally::count(Verdict verdict) const {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < byReason.size(); ++i) sum += reasons[i].verdict == verdict ? byReason[i] : 0;
    return sum;
}

const Counts& Summary::counts(const Tally& tally, std::string_view metric) const {
    const auto found = std::ranges::find(metrics, metric, &ColumnInfo::name);
    return tally.metrics.at(static_cast<std::size_t>(found - metrics.begin()));
}

std::vector<CellId> Summary::busiestCells() const {
    std::vector<CellId> ids;
    ids.reserve(cells.size());
    for (const auto& entry : cells) ids.push_back(entry.first);
    std::ranges::sort(ids, {}, [this](CellId id) { return std::pair(~cells.at(id).frames, id); });
    return ids;
}

Summary summarize(const Study& study, const Selection& selection) {
    Summary summary;
    summary.study = &study;
    summary.selection = selection;
    for (const ColumnInfo& column : study.columns().all()) {
        if (column.counted) summary.metrics.push_back(&column);
    }
    summary.total.metrics.resize(summary.metrics.size());

    std::mutex merging; // Sums do not depend on the order in which blocks arrive.
    selection.forBlocks([&](std::size_t begin, std::size_t end) {
        const BlockTally block(summary, begin, end);
        const std::scoped_lock lock(merging);
        for (const auto& [cell, tally] : block.cells) {
            summary.total.add(tally);
            if (cell) summary.cells[*cell].add(tally);
        }
        for (const auto& [thing, frames] : block.missing) summary.missing[thing] += frames;
    });
    summary.findings = findingsOf(study, selection);
    return summary;
}

} // namespace flapscope
