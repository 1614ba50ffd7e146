#pragma once

#include "analysis/diff.hpp"

namespace flapscope {

/// Fills in a diff whose two summaries are set. A place is a cell, a 0.5 m cube for the pivot, and 15 degrees of the
/// boom's heading and pitch. Only what a place shows counts, and not how many frames were spent there.
void comparePlaces(Diff& diff, std::optional<float> tolerance);

} // namespace flapscope
