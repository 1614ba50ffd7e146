#pragma once

#include "analysis/selection.hpp"

namespace flapscope {

/// A run of consecutive frames with one kind of finding, and the player in one cell.
struct Finding {
    FindingKind kind = FindingKind::ThroughWall;
    Row firstRow = 0;
    Row lastRow = 0;
    std::optional<CellId> cell;

    [[nodiscard]] std::size_t frames() const { return lastRow - firstRow + 1; }
    /// Typical of the run, where the first frame is often a borderline case.
    [[nodiscard]] Row middleRow() const { return firstRow + (lastRow - firstRow) / 2; }
};

/// Ranked: by kind, then the longest, then the earliest.
std::vector<Finding> findingsOf(const Study& study, const Selection& selection);

/// A plain sentence on what is wrong in a frame that has this kind of finding.
std::string describe(const Study& study, FindingKind kind, std::size_t row);
inline std::string describe(const Study& study, const Finding& finding) {
    return describe(study, finding.kind, finding.middleRow());
}

/// "frame 7" or "frames 7-19".
std::string frameRange(const Study& study, std::size_t firstRow, std::size_t lastRow);
/// "cell 0xA9B4016F", "the outdoors of landblock 0xA9B4", ...
std::string describe(const Missing& missing);

} // namespace flapscope
