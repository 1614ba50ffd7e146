#pragma once

#include "base/parallel.hpp"
#include "camera/port.hpp"
#include "capture/frame_table.hpp"
#include "replay/solids.hpp"

namespace flapscope {

/// The inputs of a scan, as frames with no results: cell, feet and sought eye, place after place.
struct ScanPlan {
    FrameTable frames;
    std::size_t places = 0;
    float spacing = 0; ///< Metres between places on a floor.
};

/// Above this, the places are spread more thinly.
constexpr std::size_t mostScanSweeps = 8'000'000;
constexpr float usualScanSpacing = 0.9F;

/// Finds where a player can stand in `cells`, and aims the camera every way from each place.
ScanPlan planScan(const World& world, const Solids& solids, const std::vector<CellId>& cells, const Port& port,
                  float spacing = usualScanSpacing);

} // namespace flapscope
