#pragma once

#include "app/pipeline.hpp"
#include "app/scan_scene.hpp"
#include "report/render.hpp"

namespace flapscope {

enum class Command : std::uint8_t { View, Demo, Report, Replay, Diff, Explain, Inspect, Convert, Scan };

struct Arguments {
    Command command = Command::View;
    std::vector<std::filesystem::path> captures;
    SceneOptions scene;
    StudyOptions study;
    Versus versus;
    std::string where;
    std::filesystem::path output; ///< Empty: standard output.
    Format format = Format::Text;
    int threads = 0;
    bool timings = false;

    std::vector<std::string> assertions;
    std::vector<std::string> columns;
    std::optional<std::uint64_t> frame;
    std::optional<float> tolerance;
    bool storeReplay = false;
    ScanOptions scan;
    std::filesystem::path save;
    bool follow = false;
    std::filesystem::path screenshot;
    std::optional<glm::ivec2> size;
};

/// Empty if it only had to print help or the version. Throws InputError for wrong usage.
std::optional<Arguments> parseArguments(std::vector<std::string> words);

} // namespace flapscope
