#pragma once

#include "analysis/study.hpp"
#include "replay/port_fit.hpp"

namespace flapscope {

/// What can be done with a capture, and what would allow more. It points into its scene.
struct Inspection {
    struct Lack {
        std::string keys; ///< Such as "sought=, or desiredBack=".
        std::uint64_t frames = 0;
    };

    const Scene* scene = nullptr;
    std::array<std::uint64_t, inputKindNames.size()> inputs{};
    std::vector<Lack> lacks;   ///< What the frames that cannot be re-run would need, commonest first.
    std::vector<PortFit> fits; ///< Empty without a world.
    std::string bestPort;
};

Inspection inspect(const Scene& scene, const std::vector<std::string>& settings);

} // namespace flapscope
