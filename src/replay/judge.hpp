#pragma once

#include "replay/frame_facts.hpp"

namespace flapscope {

struct Judgement {
    Reason reason = Reason::Same;
    ViewerResult result; ///< For the frame's input as logged.
    Missing missing{};   ///< For Reason::GeometryMissing.
    /// For Reason::WithinRounding: the input that gives the recorded result.
    std::optional<ViewerInput> matchingInput{};
};

/// Re-runs a frame that has no obstacle, and compares. It diverges only if no input within the rounding matches.
Judgement judge(const World& world, const Port& port, const FrameFacts& facts);

} // namespace flapscope
