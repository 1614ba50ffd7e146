#include "analysis/study.hpp"

#include "analysis/frame_checks.hpp"
#include "analysis/motion_checks.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "replay/closed_loop.hpp"
#include "replay/port_fit.hpp"

namespace flapscope {
namespace {

NamedPort choosePort(const Scene& scene, const StudyOptions& options) {
    if (!equalsIgnoringCase(options.port, "auto")) return NamedPort::of(options.port, options.settings);
    if (!scene.world) return NamedPort::of(portPresets().back().name, options.settings);
    return bestPreset(scene.capture.frames, scene.origins, *scene.world, options.settings);
}

} // namespace

std::set<LandblockId> landblocksOf(const FrameTable& frames) {
    std::set<LandblockId> landblocks;
    CellId last = CellId::None;
    for (std::size_t row = 0; row < frames.size(); ++row) {
        const CellId cell = anchorCell(frames, row);
        if (cell != last && cell != CellId::None) landblocks.insert(landblockOf(cell));
        last = cell;
    }
    return landblocks;
}

Scene::Scene(Capture loadedCapture, std::shared_ptr<const World> loadedWorld, std::vector<std::string> sources,
             std::vector<std::string> problems, std::vector<std::filesystem::path> files)
    : capture(std::move(loadedCapture)), world(std::move(loadedWorld)), worldSources(std::move(sources)),
      worldProblems(std::move(problems)), inputFiles(std::move(files)), sequence(capture.frames),
      origins(capture.frames, world.get()) {
    inputFiles.push_back(capture.path);
    if (world) solids.emplace(*world, landblocksOf(capture.frames));
}

std::string Scene::cellName(CellId id) const {
    if (!world) return {};
    const auto found = world->parts().names.find(id);
    return found == world->parts().names.end() ? std::string() : printable(found->second);
}

std::string Scene::cellLabel(CellId id) const {
    const std::string name = cellName(id);
    return name.empty() ? hexId(id) : fmt::format("{} ({})", hexId(id), name);
}

Study::Study(std::shared_ptr<const Scene> scene, const StudyOptions& options, const Progress& progress)
    : scene_(std::move(scene)), options_(options) {
    if (progress) progress("replay", 0);
    port_ = choosePort(*scene_, options);
    if (options.closedLoop) {
        if (world() == nullptr) refuse("--closed-loop needs a world to sweep through; give --world");
        options_.subject = Subject::Replayed;
        replay_ = replayClosedLoop(frames(), scene_->origins, *world(), port_.port, options.framesPerSecond, progress);
    } else if (world() != nullptr) {
        replay_ = replayFrames(frames(), scene_->origins, *world(), port_.port, progress);
    }

    marks_.resize(size());
    const auto checkBlock = [this](std::size_t begin, std::size_t end) {
        const std::span<Marks> block(&marks_[begin], end - begin);
        checkFrames(*this, begin, block);
        checkMotion(*this, begin, block);
    };
    forRowBlocks(size(), checkBlock, progress, "analyse");
    columns_ = Columns::of(*this);
}

StudiedEye Study::eyeUnlessRecorded(std::size_t row) const {
    const ReplayedFrame* replay = replayed(row);
    if (options_.subject == Subject::Replayed) {
        return replay != nullptr ? StudiedEye{RoundedPoint{replay->eye}, replay->viewerCell, replay->branch, true}
                                 : StudiedEye{};
    }
    const StudiedEye recorded = recordedEye(row);
    if (replay == nullptr) return recorded;
    // The replay stands in, unless the little that was logged shows that the client did something else.
    const bool sameBranch = recorded.branch ? recorded.branch == replay->branch : frames().get(field::ok, row) != false;
    if (!sameBranch || verdictOf(replay->reason) == Verdict::Diverges) return recorded;
    return {RoundedPoint{replay->eye}, recorded.viewerCell.value_or(replay->viewerCell), replay->branch, true};
}

std::optional<ViewerInput> Study::input(std::size_t row) const {
    const FrameFacts known = facts(row);
    if (known.obstacle) return std::nullopt;
    ViewerInput given = known.input();
    if (!replay_.simulatedSought.empty()) given.sought = replay_.simulatedSought[row];
    return given;
}

} // namespace flapscope
