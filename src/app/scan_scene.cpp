#include "app/scan_scene.hpp"

#include "app/worlds.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace flapscope {
namespace {

void addLandblockCells(const WorldParts& parts, LandblockId id, std::set<CellId>& cells) {
    const std::size_t before = cells.size();
    for (const auto& entry : parts.cells) {
        if (landblockOf(entry.first) == id) cells.insert(entry.first);
    }
    // A dungeon's landblock has terrain too, but nobody walks on it.
    const bool dungeon =
        cells.size() > before && std::ranges::count(parts.buildings, id, &BuildingPlacement::landblock) == 0;
    const auto land = parts.landblocks.find(id);
    if (land != parts.landblocks.end() && !land->second.standIn && !dungeon) {
        for (std::uint32_t low = 1; low <= 0x40; ++low) cells.insert(cellIn(id, low));
    }
    if (cells.size() == before) refuse("the world has nothing in landblock {}", hexId(id));
}

std::vector<CellId> cellsToScan(const World& world, const ScanOptions& options) {
    std::set<CellId> cells;
    for (const LandblockId id : std::set(options.landblocks.begin(), options.landblocks.end())) {
        addLandblockCells(world.parts(), id, cells);
    }
    for (const CellId id : options.cells) {
        bool found = world.find(id) != nullptr;
        if (found) cells.insert(id);
        for (const auto& entry : world.parts().cells) {
            if (!lacksLandblock(id) || lowWord(entry.first) != raw(id)) continue;
            cells.insert(entry.first);
            found = true;
        }
        if (!found)
            refuse("the world has no cell {}{}", hexId(id),
                   lacksLandblock(id) ? "; give the full id, such as A9B40174" : "");
    }
    if (options.landblocks.empty() && options.cells.empty()) {
        for (const auto& entry : world.parts().cells) cells.insert(entry.first);
        if (cells.empty()) refuse("the world has no dumped cells; say what to scan with --landblock or --cells");
    }
    return {cells.begin(), cells.end()};
}

ScanScene planIn(const LoadedWorld& loaded, const ScanOptions& options, const Port& port) {
    const std::vector<CellId> cells = cellsToScan(*loaded.world, options);
    std::set<LandblockId> landblocks;
    for (const CellId id : cells) landblocks.insert(landblockOf(id));
    ScanPlan plan = planScan(*loaded.world, Solids(*loaded.world, landblocks), cells, port, options.spacing);
    if (plan.places == 0)
        refuse("there is nowhere for a player to stand in the {} chosen", counted(cells.size(), "cell"));

    Capture capture{{}, "scan", std::move(plan.frames), {}, {}, "a scan"};
    return {std::make_shared<Scene>(std::move(capture), loaded.world, loaded.sources, loaded.problems, loaded.files),
            cells.size(), plan.places, plan.spacing};
}

} // namespace

ScanScene openScan(const std::vector<std::filesystem::path>& worlds, const ScanOptions& options, const Port& port,
                   const Progress& progress) {
    const auto paths = worldPaths(worlds);
    if (paths.empty()) refuse("scan needs a world; give --world with the game's folder or a folder of cell dumps");
    if (progress) progress("world", 0);
    std::set<LandblockId> wanted(options.landblocks.begin(), options.landblocks.end());
    for (const CellId id : options.cells) {
        if (!lacksLandblock(id)) wanted.insert(landblockOf(id));
    }
    return planIn(loadWorld(paths, wanted), options, port);
}

ScanScene planScanScene(const std::shared_ptr<const World>& world, const ScanOptions& options, const Port& port) {
    return planIn({world, {}, {}, {}}, options, port);
}

} // namespace flapscope
