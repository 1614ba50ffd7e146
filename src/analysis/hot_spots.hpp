#pragma once

#include "analysis/summary.hpp"

namespace flapscope {

/// One kind of finding around one standing place. A scan's frames have no order, so they are grouped like this.
struct HotSpot {
    FindingKind kind = FindingKind::ThroughWall;
    CellId cell = CellId::None;
    std::uint64_t sweeps = 0;
    Row exampleRow = 0; ///< The first.
};

/// By kind, cell and 2 m of floor; ranked by kind, then the most sweeps.
std::vector<HotSpot> hotSpotsOf(const Summary& summary);

} // namespace flapscope
