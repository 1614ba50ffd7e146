#pragma once

#include "analysis/study.hpp"
#include "replay/scan.hpp"

namespace flapscope {

/// Neither a landblock nor cells: every indoor cell of the world.
struct ScanOptions {
    std::vector<LandblockId> landblocks;
    std::vector<CellId> cells; ///< One without a landblock (0174) is looked for in every landblock loaded.
    float spacing = usualScanSpacing;
};

/// A scene whose frames are a scan's inputs. Study it with Subject::Replayed.
struct ScanScene {
    std::shared_ptr<const Scene> scene;
    std::size_t cells = 0;
    std::size_t places = 0;
    float spacing = 0;
};

/// Loads the world from `worlds`, or $FLAPSCOPE_WORLD.
ScanScene openScan(const std::vector<std::filesystem::path>& worlds, const ScanOptions& options, const Port& port,
                   const Progress& progress = {});

/// The same in a world that is loaded already.
ScanScene planScanScene(const std::shared_ptr<const World>& world, const ScanOptions& options, const Port& port);

} // namespace flapscope
