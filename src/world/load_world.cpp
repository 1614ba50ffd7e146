#include "world/load_world.hpp"

#include "base/text.hpp"
#include "world/overlay.hpp"
#include "world/world_files.hpp"

namespace flapscope {
namespace {

std::set<ModelId> placedModels(const WorldParts& parts) {
    std::set<ModelId> ids;
    for (const Placement& object : parts.objects) ids.insert(object.model);
    for (const BuildingPlacement& building : parts.buildings) {
        if (building.shell) ids.insert(*building.shell);
    }
    return ids;
}

void addModels(WorldFiles& files, std::optional<DatWorld>& dats, WorldParts& parts) {
    std::set<std::shared_ptr<const PolygonSet>> used;
    for (const ModelId id : placedModels(parts)) {
        if (parts.models.contains(id)) continue;
        std::optional<Model> model;
        if (dats) {
            model = dats->readModel(id);
        } else if (const auto dump = files.dumpedMeshes.find(id); dump != files.dumpedMeshes.end()) {
            model.emplace().meshes.push_back({dump->second, {}});
        }
        if (!model) continue;
        for (const Model::Mesh& mesh : model->meshes) used.insert(mesh.polygons);
        parts.models.emplace(id, std::move(*model));
    }
    for (const auto& [id, polygons] : files.dumpedMeshes) {
        if (used.contains(polygons)) continue;
        files.problems.push_back(fmt::format(
            "nothing places the dump of GfxObj {}, so it stops no sweep; a scene file can place it", hexId(id)));
    }
}

std::string describeDat(DatFile& file) {
    const std::optional<std::uint32_t> iteration = file.iteration();
    return iteration ? fmt::format("{} (iteration {})", file.name(), *iteration) : file.name();
}

} // namespace

LoadedWorld loadWorld(const std::vector<std::filesystem::path>& paths, const std::set<LandblockId>& wanted) {
    WorldFiles files = readWorldFiles(paths);
    WorldParts parts;
    std::optional<DatWorld> dats;
    if (files.cellFile && files.portalFile) {
        std::set<LandblockId> landblocks = wanted; // A dump needs the objects and the surroundings of its cell.
        for (const auto& entry : files.dumpedCells) landblocks.insert(landblockOf(entry.first));
        dats.emplace(*files.cellFile, *files.portalFile, files.dumpedMeshes, files.problems);
        parts = dats->readLandblocks(landblocks);
        files.sources.insert(files.sources.begin(),
                             fmt::format("{} and {} in {} and {}", counted(parts.cells.size(), "cell"),
                                         counted(parts.landblocks.size(), "landblock"), describeDat(*files.cellFile),
                                         describeDat(*files.portalFile)));
    }
    overlayScene(files.scene, parts);
    overlayDumps(std::move(files.dumpedCells), parts);
    addModels(files, dats, parts);
    return {std::make_shared<World>(std::move(parts)), std::move(files.sources), std::move(files.problems),
            std::move(files.paths)};
}

} // namespace flapscope
