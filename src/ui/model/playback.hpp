#pragma once

#include "capture/frame_table.hpp"
#include "ui/model/time_axis.hpp"

namespace flapscope::ui {

/// From the usual gap between the log's times; 60 for a log without them.
double frameRateOf(const FrameTable& frames);

struct Playback {
    static constexpr std::array<double, 8> speeds{0.1, 0.25, 0.5, 1, 2, 4, 16, 64};

    bool playing = false;
    bool loop = false;
    double speed = 1;
    double frameRate = 60;
    double owed = 0; ///< The part of a frame that has passed but is not shown yet.

    /// Where the cursor is after `seconds`. Stops at the end of `range`, unless it loops.
    std::size_t advance(std::size_t cursor, RowRange range, double seconds);
    /// Moves up or down the list of speeds.
    void shiftSpeed(int steps);
};

} // namespace flapscope::ui
