#pragma once

#include "analysis/summary.hpp"

namespace flapscope {

/// Consecutive frames whose result changed.
struct ChangedRun {
    Row firstRow = 0;
    Row lastRow = 0;
    std::optional<CellId> cell;
    float largestMove = 0; ///< Of the eye, in metres.
    std::string what;      ///< About the frame with that move.
};

/// One kind of finding in one cell that only one side has.
struct FindingChange {
    FindingKind kind = FindingKind::ThroughWall;
    bool fixed = true; ///< Else introduced.
    std::optional<CellId> cell;
    std::uint64_t frames = 0;
    Row exampleRow = 0; ///< In the side that has it.
    std::string sentence{};
    std::vector<std::string> causes{}; ///< Settings of the later port that each account for it.
};

/// One cell of two different walks.
struct CellComparison {
    CellId cell = CellId::None;
    std::size_t shared = 0; ///< Places.
    std::size_t onlyBefore = 0;
    std::size_t onlyAfter = 0;
    /// Over the shared places, each weighing the same however long the player stayed.
    std::array<double, 2> collideRate{notSaid, notSaid};
    std::array<double, 2> eyeInRootRate{notSaid, notSaid};
    std::vector<std::string> changes{};
};

struct Diff {
    enum class Mode : std::uint8_t { Frames, Places };
    Mode mode = Mode::Frames;
    Summary before;
    Summary after;
    std::string beforeLabel;
    std::string afterLabel;
    float tolerance = 0; ///< Metres, on top of the logs' rounding.

    std::uint64_t compared = 0;          ///< Frames, or places that both walks went to.
    std::uint64_t changed = 0;           ///< Of those.
    std::vector<FindingChange> findings; ///< Faults first, and fixed before introduced.
    std::vector<ChangedRun> runs;        ///< By frames: in order.
    std::vector<std::string> causes;     ///< The settings that account for the changes, commonest first.
    std::vector<CellComparison> cells;   ///< By places.
    std::string headline;
    std::vector<std::string> notes;

    [[nodiscard]] bool differs() const { return changed > 0; }
    /// By frames.
    [[nodiscard]] bool hasChangeAt(std::size_t row) const;
};

struct DiffOptions {
    std::string where;
    std::optional<float> tolerance;
};

/// Each study's subject says whose eye is compared. The result points into both.
Diff diffStudies(const Study& before, const Study& after, const DiffOptions& options = {});

} // namespace flapscope
