#pragma once

#include "analysis/summary.hpp"

namespace flapscope::ui {

/// Yes out of those that say.
struct Rate {
    std::uint64_t yes = 0;
    std::uint64_t of = 0;
};

/// The figures of one of the player's cells.
struct CellRow {
    CellId cell = CellId::None;
    std::uint64_t frames = 0;
    Rate faults;
    Rate eyeInRoot;
    Rate collided;
    Rate diverges;
};

enum class CellOrder : std::uint8_t { Cell, Frames, Faults, EyeInRoot, Collided, Diverges };

/// Whether the rates are of the replay: because it is the subject, or because the log does not give the metric.
bool ratesAreReplayed(const Summary& summary, std::string_view metric);

/// Cells that cannot give the figure come last either way, and equals are in the order of their ids.
std::vector<CellRow> cellRowsOf(const Summary& summary, CellOrder order, bool descending);

} // namespace flapscope::ui
