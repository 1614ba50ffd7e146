#pragma once

#include "replay/judge.hpp"
#include "replay/origins.hpp"

namespace flapscope {

/// How a port does on a fixed sample of a capture's frames, spread evenly over it.
struct PortFit {
    NamedPort port;
    std::size_t agrees = 0;
    std::size_t diverges = 0;
    std::size_t sampled = 0;
};

/// One for each preset with `settings` applied, oldest first.
std::vector<PortFit> fitPresets(const FrameTable& frames, const Origins& origins, const World& world,
                                const std::vector<std::string>& settings);

/// The preset that `auto` stands for: the best fit, and the newest of equals.
NamedPort bestPreset(const FrameTable& frames, const Origins& origins, const World& world,
                     const std::vector<std::string>& settings);

} // namespace flapscope
