#pragma once

#include "analysis/columns.hpp"
#include "analysis/marks.hpp"
#include "capture/capture.hpp"
#include "replay/replay.hpp"
#include "replay/solids.hpp"

namespace flapscope {

/// How Capture::origin starts for a stored replay.
constexpr std::string_view storedReplayOrigin = "a replay under ";

/// A capture in its world: all that does not depend on the port.
struct Scene {
    Scene(Capture loadedCapture, std::shared_ptr<const World> loadedWorld, std::vector<std::string> sources = {},
          std::vector<std::string> problems = {}, std::vector<std::filesystem::path> files = {});
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    Capture capture;
    std::shared_ptr<const World> world; ///< Null if there is none.
    std::vector<std::string> worldSources;
    std::vector<std::string> worldProblems;
    std::vector<std::filesystem::path> inputFiles; ///< The capture and every file of the world.
    Sequence sequence;
    Origins origins;
    std::optional<Solids> solids;

    [[nodiscard]] bool isStoredReplay() const { return capture.origin.starts_with(storedReplayOrigin); }
    /// "0xA9B40174", or "0xA9B40174 (cellar)" where the world names the cell.
    [[nodiscard]] std::string cellLabel(CellId id) const;
    [[nodiscard]] std::string cellName(CellId id) const;
};

/// The landblocks of the player's cells.
std::set<LandblockId> landblocksOf(const FrameTable& frames);

/// Whose eye the findings are about.
enum class Subject : std::uint8_t {
    Recorded, ///< The client's, and the replayed one where none was logged.
    Replayed,
};

struct StudyOptions {
    std::string port = "auto";
    std::vector<std::string> settings; ///< "SWITCH=VALUE"
    bool closedLoop = false;
    std::optional<double> framesPerSecond;
    Subject subject = Subject::Recorded;
};

/// The eye under study in one frame, in the log's frame of reference.
struct StudiedEye {
    std::optional<RoundedPoint> eye;
    std::optional<CellId> viewerCell;
    std::optional<Branch> branch;
    bool replayed = false;
};

/// A scene replayed under one port, with each frame checked. It never changes, so threads can share it.
class Study {
public:
    /// Reports the stages "replay" and "analyse".
    Study(std::shared_ptr<const Scene> scene, const StudyOptions& options, const Progress& progress = {});
    Study(const Study&) = delete;
    Study& operator=(const Study&) = delete;

    [[nodiscard]] const Scene& scene() const { return *scene_; }
    [[nodiscard]] const std::shared_ptr<const Scene>& sharedScene() const { return scene_; }
    [[nodiscard]] const FrameTable& frames() const { return scene_->capture.frames; }
    [[nodiscard]] std::size_t size() const { return frames().size(); }
    [[nodiscard]] std::uint64_t frameNumber(std::size_t row) const { return scene_->sequence.number(row); }
    [[nodiscard]] const World* world() const { return scene_->world.get(); }
    [[nodiscard]] const StudyOptions& options() const { return options_; }
    [[nodiscard]] const NamedPort& port() const { return port_; }
    [[nodiscard]] const Columns& columns() const { return columns_; }
    [[nodiscard]] Marks marks(std::size_t row) const { return marks_[row]; }

    /// Null unless the frame was run.
    [[nodiscard]] const ReplayedFrame* replayed(std::size_t row) const {
        return !replay_.frames.empty() && replay_.frames[row].wasRun() ? &replay_.frames[row] : nullptr;
    }
    [[nodiscard]] Reason reason(std::size_t row) const {
        return replay_.frames.empty() ? Reason::NoWorld : replay_.frames[row].reason;
    }
    [[nodiscard]] InputKind inputKind(std::size_t row) const {
        return replay_.frames.empty() ? facts(row).kind : replay_.frames[row].input;
    }
    [[nodiscard]] FrameFacts facts(std::size_t row) const { return factsOf(frames(), row, offset(row)); }
    [[nodiscard]] Vec3 offset(std::size_t row) const { return scene_->origins.offsetAt(row); }
    /// What the replay was given, relative to the landblock of the player's cell.
    [[nodiscard]] std::optional<ViewerInput> input(std::size_t row) const;

    [[nodiscard]] FLAPSCOPE_INLINE StudiedEye studiedEye(std::size_t row) const {
        if (options_.subject == Subject::Replayed || !frames().get(field::eye, row)) return eyeUnlessRecorded(row);
        return recordedEye(row);
    }

private:
    [[nodiscard]] FLAPSCOPE_INLINE StudiedEye recordedEye(std::size_t row) const {
        return {loggedPoint(frames(), field::eye, row), frames().get(field::viewerCell, row),
                recordedBranch(frames(), row)};
    }
    [[nodiscard]] StudiedEye eyeUnlessRecorded(std::size_t row) const;

    std::shared_ptr<const Scene> scene_;
    StudyOptions options_;
    NamedPort port_;
    Replay replay_;
    BigVector<Marks> marks_;
    Columns columns_;
};

} // namespace flapscope
