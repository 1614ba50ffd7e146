#pragma once

#include "physics/world.hpp"

#include <filesystem>
#include <set>

namespace flapscope {

struct LoadedWorld {
    std::shared_ptr<const World> world;
    std::vector<std::string> sources;  ///< One line for each thing read, such as "22 cell dumps in cells".
    std::vector<std::string> problems; ///< Warnings, such as a record that could not be read and so is missing.
    std::vector<std::filesystem::path> files;
};

/// Each path is a folder of dumps, one dump, a scene file, the game's folder or one of its two DAT files. Dumps are
/// loaded whole. From DATs, only the landblocks in `wanted` and those of the dumps are read, with the outdoors of their
/// neighbours.
LoadedWorld loadWorld(const std::vector<std::filesystem::path>& paths, const std::set<LandblockId>& wanted);

} // namespace flapscope
