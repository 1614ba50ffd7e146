#pragma once

#include "world/load_world.hpp"

namespace flapscope {

/// Those given, else the one that $FLAPSCOPE_WORLD names, else none.
std::vector<std::filesystem::path> worldPaths(const std::vector<std::filesystem::path>& given);

/// The synthetic demo that ships with flapscope.
struct DemoFiles {
    std::filesystem::path before;
    std::filesystem::path after;
    std::filesystem::path world;
};
/// Beside an installed program, or in the checkout that built this one.
DemoFiles findDemo();

} // namespace flapscope
