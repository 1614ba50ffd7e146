#include "app/pipeline.hpp"

#include "app/worlds.hpp"
#include "base/error.hpp"
#include "world/world_blob.hpp"

namespace flapscope {
namespace {

LoadedWorld carriedWorld(const Capture& capture) {
    try {
        return {
            std::make_shared<World>(decodeWorld(capture.geometry)), {"the geometry that the capture carries"}, {}, {}};
    } catch (const InputError& error) {
        refuse("{}: its geometry cannot be read ({}); --world replaces it", capture.name, error.what());
    }
}

/// A log may shorten its cell ids to 0174. They can be completed if the world's rooms are all in one landblock.
void completeShortIds(FrameTable& frames, const World& world) {
    const auto& cells = world.parts().cells;
    if (cells.empty() || landblockOf(cells.begin()->first) != landblockOf(cells.rbegin()->first)) return;
    const LandblockId landblock = landblockOf(cells.begin()->first);
    for (const auto field : {field::cell, field::start, field::viewerCell, field::root}) {
        for (std::size_t row = 0; row < frames.size(); ++row) {
            const CellId id = frames.get(field, row).value_or(CellId::None);
            if (isShortId(id)) frames.set(field, row, cellIn(landblock, raw(id)));
        }
    }
}

std::shared_ptr<const Scene> borrowingWorld(const std::shared_ptr<const Scene>& scene, const Scene& lender) {
    if (scene->world || !lender.world) return scene;
    return std::make_shared<Scene>(scene->capture, lender.world, lender.worldSources);
}

} // namespace

std::shared_ptr<const Scene> openScene(const std::filesystem::path& path, const SceneOptions& options,
                                       const Progress& progress) {
    if (progress) progress("read", 0);
    Capture capture = readCapture(path, {options.keyMap, progress});

    if (progress) progress("world", 0);
    LoadedWorld loaded;
    if (options.worlds.empty() && !capture.geometry.empty()) {
        loaded = carriedWorld(capture);
    } else if (const auto paths = worldPaths(options.worlds); !paths.empty()) {
        const std::set<LandblockId> landblocks = landblocksOf(capture.frames);
        loaded = loadWorld(paths, landblocks);
        if (landblocks.contains(LandblockId{})) completeShortIds(capture.frames, *loaded.world);
    }
    return std::make_shared<Scene>(std::move(capture), loaded.world, loaded.sources, loaded.problems, loaded.files);
}

StudyPair studyPair(const std::shared_ptr<const Scene>& before, const std::shared_ptr<const Scene>& after,
                    const StudyOptions& options, const Versus& versus, const Progress& progress) {
    const bool oneCapture = !after || after == before;
    if (oneCapture && !before->world)
        refuse("comparing one capture means replaying it, which needs a world; give --world");

    StudyOptions earlier = options;
    if (oneCapture && versus.isGiven()) earlier.subject = Subject::Replayed;
    if (oneCapture && !versus.isGiven()) earlier.closedLoop = false;
    StudyPair pair;
    pair.before = std::make_shared<Study>(oneCapture ? before : borrowingWorld(before, *after), earlier, progress);

    StudyOptions later = options;
    if (oneCapture) later.port = pair.before->port().preset;
    if (versus.port) later.port = *versus.port;
    later.settings.insert(later.settings.end(), versus.settings.begin(), versus.settings.end());
    const auto second = oneCapture ? before : borrowingWorld(after, *before);
    const bool againstBaseline = before->isStoredReplay() && !second->isStoredReplay() && second->world;
    if (oneCapture || againstBaseline) later.subject = Subject::Replayed;
    pair.after = std::make_shared<Study>(second, later, progress);
    return pair;
}

std::vector<std::string> warningsOf(const Scene& scene) {
    std::vector<std::string> warnings = scene.capture.summary.warnings;
    warnings.insert(warnings.end(), scene.worldProblems.begin(), scene.worldProblems.end());
    return warnings;
}

} // namespace flapscope
