#pragma once

#include "analysis/diff.hpp"

namespace flapscope {

/// The sweeps from one cell and 2 m of its floor that show something. A scan's frames have no order in time, so they
/// are grouped like this and not into runs.
struct HotSpot {
    CellId cell = CellId::None;
    std::uint64_t sweeps = 0;
    Row exampleRow = 0; ///< The first.
};

// Most sweeps first.
std::vector<HotSpot> spotsWith(const Summary& summary, FindingKind kind);
std::vector<HotSpot> changedSpots(const Diff& diff);

} // namespace flapscope
