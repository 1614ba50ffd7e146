#pragma once

#include "analysis/diff.hpp"

namespace flapscope {

/// Empty if both have the same inputs frame for frame; otherwise a clause saying where they part.
std::optional<std::string> inputDifference(const Study& before, const Study& after);

/// Fills in a diff whose two summaries are set.
void compareFrames(Diff& diff, std::optional<float> tolerance);

/// Such as "eye moved 0.250 m, collided no -> yes".
std::string describeChange(const Diff& diff, std::size_t row);

} // namespace flapscope
