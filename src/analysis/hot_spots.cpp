#include "analysis/hot_spots.hpp"

#include <algorithm>

namespace flapscope {
namespace {

template <class Runs, class Wanted>
std::vector<HotSpot> groupBySpot(const Study& study, const Runs& runs, Wanted wanted) {
    constexpr float spotSize = 2;
    std::map<std::tuple<CellId, float, float>, HotSpot> spots;
    for (const auto& run : runs) {
        for (Row row = run.firstRow; row <= run.lastRow && run.cell && wanted(run); ++row) {
            const auto feet = recordedFeet(study.frames(), row);
            if (!feet || !isFinite(*feet)) continue;
            const Vec3 square = glm::floor(*feet / spotSize);
            HotSpot& spot =
                spots.try_emplace({*run.cell, square.x, square.y}, HotSpot{*run.cell, 0, row}).first->second;
            ++spot.sweeps;
            spot.exampleRow = std::min(spot.exampleRow, row);
        }
    }
    std::vector<HotSpot> ranked;
    ranked.reserve(spots.size());
    for (const auto& entry : spots) ranked.push_back(entry.second);
    std::ranges::sort(ranked, {}, [](const HotSpot& spot) { return std::pair(~spot.sweeps, spot.exampleRow); });
    return ranked;
}

} // namespace

std::vector<HotSpot> spotsWith(const Summary& summary, FindingKind kind) {
    return groupBySpot(*summary.study, summary.findings,
                       [kind](const Finding& finding) { return finding.kind == kind; });
}

std::vector<HotSpot> changedSpots(const Diff& diff) {
    return groupBySpot(*diff.before.study, diff.runs, [](const ChangedRun&) { return true; });
}

} // namespace flapscope
