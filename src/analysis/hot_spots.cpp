#include "analysis/hot_spots.hpp"

#include <algorithm>

namespace flapscope {

std::vector<HotSpot> hotSpotsOf(const Summary& summary) {
    constexpr float spotSize = 2;
    std::map<std::tuple<FindingKind, CellId, float, float>, HotSpot> spots;
    for (const Finding& finding : summary.findings) {
        for (Row row = finding.firstRow; row <= finding.lastRow && finding.cell; ++row) {
            const auto feet = recordedFeet(summary.study->frames(), row);
            if (!feet || !isFinite(*feet)) continue;
            const Vec3 square = glm::floor(*feet / spotSize);
            HotSpot& spot = spots
                                .try_emplace({finding.kind, *finding.cell, square.x, square.y},
                                             HotSpot{finding.kind, *finding.cell, 0, row})
                                .first->second;
            ++spot.sweeps;
            spot.exampleRow = std::min(spot.exampleRow, row);
        }
    }
    std::vector<HotSpot> ranked;
    ranked.reserve(spots.size());
    for (const auto& entry : spots) ranked.push_back(entry.second);
    std::ranges::sort(ranked, {},
                      [](const HotSpot& spot) { return std::tuple(spot.kind, ~spot.sweeps, spot.exampleRow); });
    return ranked;
}

} // namespace flapscope
