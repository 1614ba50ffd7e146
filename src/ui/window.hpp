#pragma once

#include "app/pipeline.hpp"

namespace flapscope {

struct WindowRequest {
    std::vector<std::filesystem::path> captures; ///< None, one, or two to compare.
    SceneOptions scene;
    StudyOptions study;
    Versus versus; ///< If given with one capture, two ports are compared.
    std::string where;
    std::optional<std::uint64_t> frame;
    bool follow = false;
    std::filesystem::path screenshot; ///< If set: load, draw, save this PNG and return.
    std::optional<glm::ivec2> size;   ///< Pixels; otherwise as it was last time.
    bool isDemo = false;              ///< The synthetic demo: says so, and points the way to its bug.
};

/// Why no window can be opened, such as "there is no display"; empty if one can.
std::string whyNoWindow();

/// Returns when the window is closed. With a screenshot, a failure to load throws InputError.
void runWindow(const WindowRequest& request);

} // namespace flapscope
