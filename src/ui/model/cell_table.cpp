#include "ui/model/cell_table.hpp"

#include <algorithm>

namespace flapscope::ui {
namespace {

double sortValue(const CellRow& row, CellOrder order) {
    const auto share = [](Rate rate) {
        return rate.of == 0 ? notSaid : static_cast<double>(rate.yes) / static_cast<double>(rate.of);
    };
    switch (order) {
    case CellOrder::Cell: return raw(row.cell);
    case CellOrder::Frames: return static_cast<double>(row.frames);
    case CellOrder::Faults: return row.faults.of == 0 ? notSaid : static_cast<double>(row.faults.yes);
    case CellOrder::EyeInRoot: return share(row.eyeInRoot);
    case CellOrder::Collided: return share(row.collided);
    case CellOrder::Diverges: return row.diverges.of == 0 ? notSaid : static_cast<double>(row.diverges.yes);
    }
    return notSaid;
}

} // namespace

bool ratesAreReplayed(const Summary& summary, std::string_view metric) {
    return summary.study->options().subject == Subject::Replayed ||
           summary.counts(summary.total, "recorded." + std::string(metric)).total() == 0;
}

std::vector<CellRow> cellRowsOf(const Summary& summary, CellOrder order, bool descending) {
    const auto rateOf = [&](const Tally& tally, const std::string& metric) {
        const Counts& counts =
            summary.counts(tally, (ratesAreReplayed(summary, metric) ? "replayed." : "recorded.") + metric);
        return Rate{counts.yes(), counts.total()};
    };
    std::vector<CellRow> rows;
    rows.reserve(summary.cells.size());
    for (const auto& [cell, tally] : summary.cells) {
        rows.push_back({cell, tally.frames, Rate{tally.faulty, tally.faulty + tally.sound},
                        rateOf(tally, "eye_in_root"), rateOf(tally, "collided"),
                        Rate{tally.count(Verdict::Diverges), tally.verified()}});
    }
    std::ranges::sort(rows, {}, [&](const CellRow& row) {
        const double value = sortValue(row, order);
        return std::tuple(!isSaid(value), isSaid(value) ? (descending ? -value : value) : 0, row.cell);
    });
    return rows;
}

} // namespace flapscope::ui
