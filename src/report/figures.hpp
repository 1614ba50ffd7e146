#pragma once

#include "analysis/summary.hpp"

namespace flapscope {

// Inline SVG for the HTML page, each with its legend.

/// Every frame is counted into its column, so one bad frame in millions still shows.
std::string timelineFigure(const Summary& summary);
/// The rooms from above, with the walk and a marker for each finding. Empty if no positions are logged.
std::string floorPlanFigure(const Summary& summary);

/// `entries` are pairs of a colour variable of the style sheet and its meaning.
std::string legend(std::initializer_list<std::pair<const char*, const char*>> entries);

} // namespace flapscope
