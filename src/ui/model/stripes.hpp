#pragma once

#include "ui/model/palette.hpp"
#include "ui/model/pyramid.hpp"

namespace flapscope::ui {

/// Neighbouring buckets of a lane that look the same. Where no frame says anything there is no stripe.
struct Stripe {
    RowRange rows;
    Colour colour = 0;
    /// A lane of numbers has its lowest and highest value here. Any other has heights, as shares of the lane's.
    double low = 0;
    double high = 1;
    double value = notSaid; ///< To be written on it; notSaid if there is no single one.
    bool urgent = false;    ///< Drawn over its neighbours, and wide enough to be seen.
};

/// `laneColour` is for what is neither good nor bad.
std::vector<Stripe> stripesOf(const Pyramid& pyramid, const Buckets& buckets, Colour laneColour);

/// What one bucket holds, for a tooltip: "yes", "yes in 3 of 64 (4.69%)", "1.2 to 2.87 m", "not logged".
std::string digestText(const ColumnInfo& column, const Digest& digest);

} // namespace flapscope::ui
