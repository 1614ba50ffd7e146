#pragma once

#include "replay/replay.hpp"

namespace flapscope {

/// The path that the camera would have taken under `port`. Each frame's target is recovered from the recorded sought
/// eye and the recorded eye before it; the port's own previous eye is then eased towards that target and swept.
/// `framesPerSecond` overrides the log's times, and is needed where it has none.
Replay replayClosedLoop(const FrameTable& frames, const Origins& origins, const World& world, const Port& port,
                        std::optional<double> framesPerSecond, const Progress& progress = {});

} // namespace flapscope
