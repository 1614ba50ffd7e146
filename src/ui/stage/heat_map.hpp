#pragma once

#include "ui/model/document.hpp"
#include "ui/stage/lens.hpp"

namespace flapscope::ui {

enum class HeatMeasure : std::uint8_t { CollideRate, Faults, Difference };

/// One figure for each square of floor that the player stood on.
struct HeatMap {
    struct Tile {
        LandblockId landblock{};
        Vec3 centre{0}; ///< In that landblock, at the height of the feet.
        float share = 0;
        std::uint32_t frames = 0;
        Row example = 0; ///< A frame that adds to the share, if any does.
    };

    float tileSize = 0.5F;
    std::vector<Tile> tiles;
    std::string meaning;
    std::shared_ptr<const Study> study; ///< That the examples are rows of.
    bool scanned = false;
};

/// Over the frames that pass the filter. A difference needs a document that compares.
HeatMap heatOfCapture(const Document& document, std::size_t side, HeatMeasure measure);

/// Scans the rooms of a cell's landblock, or outdoors the land cell itself.
HeatMap heatOfScan(const Document& document, std::size_t side, HeatMeasure measure, CellId around,
                   const Progress& progress = {});

} // namespace flapscope::ui
