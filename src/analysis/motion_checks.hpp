#pragma once

#include "analysis/study.hpp"

namespace flapscope {

/// cell_flap: the viewer cell changes and is back within this many frames.
constexpr std::size_t longestFlap = 3;
/// jump: the eye moves this much further than the player in one frame, in metres.
constexpr float jumpDistance = 0.5F;
/// jitter: with the player still, the eye turns back this often, by at least this many metres, ...
constexpr std::size_t fewestReversals = 3;
constexpr float jitterAmplitude = 0.005F;
/// ... each time within this many frames of the last.
constexpr std::size_t slowestReversal = 30;

/// Adds the marks that depend on neighbouring frames, for rows from `first` on.
void checkMotion(const Study& study, std::size_t first, std::span<Marks> marks);

} // namespace flapscope
