#pragma once

#include "ui/model/document.hpp"
#include "ui/panels/widgets.hpp"

namespace flapscope::ui {

/// The time axis laid across some of the window's pixels.
struct Plot {
    const TimeAxis* axis = nullptr;
    float left = 0;
    float width = 1;

    [[nodiscard]] float right() const { return left + width; }
    [[nodiscard]] float xOf(double row) const;
    [[nodiscard]] float middleOf(std::size_t row) const { return xOf(static_cast<double>(row) + 0.5); }
    [[nodiscard]] double placeOf(float x) const { return (x - left) / width; }
    [[nodiscard]] Buckets buckets() const { return axis->buckets(width / 1.5); }
    /// Where some rows are drawn: within the plot, and at least `least` pixels wide.
    [[nodiscard]] Rect rectOf(RowRange rows, float top, float bottom, float least) const;
};

/// The least height that a track needs.
float heightOfTrack(const Track& track);
void paintLane(const Lane& lane, const Plot& plot, float top, float bottom);
/// For a graph, returns the range of values that its height spans.
std::string paintTrack(const Track& track, const Plot& plot, float top, float bottom);
/// The contents of a tooltip on what the track shows at a row.
void describeTrackAt(const Track& track, const Plot& plot, const Study& study, std::size_t row);

} // namespace flapscope::ui
