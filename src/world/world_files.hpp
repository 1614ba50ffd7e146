#pragma once

#include "world/dat_world.hpp"

namespace flapscope {

/// What the user's paths hold, before it is put together. What is read later replaces what was read earlier.
struct WorldFiles {
    std::optional<DatFile> cellFile;
    std::optional<DatFile> portalFile;
    std::map<CellId, IndoorCell> dumpedCells;
    Meshes dumpedMeshes;
    WorldParts scene;

    std::vector<std::string> sources;
    std::vector<std::string> problems;
    std::vector<std::filesystem::path> paths; ///< Of every file used.
};

/// If there is one DAT file in the result, there are both.
WorldFiles readWorldFiles(const std::vector<std::filesystem::path>& paths);

} // namespace flapscope
