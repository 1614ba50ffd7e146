#pragma once

#include "analysis/study.hpp"

namespace flapscope {

struct SceneOptions {
    /// If empty: what the capture carries, else $FLAPSCOPE_WORLD, else no world.
    std::vector<std::filesystem::path> worlds;
    std::vector<std::string> keyMap; ///< "THEIRS=OURS"
};

/// Reports the stages "read" and "world".
std::shared_ptr<const Scene> openScene(const std::filesystem::path& capture, const SceneOptions& options,
                                       const Progress& progress = {});

/// The two sides of a comparison.
struct StudyPair {
    std::shared_ptr<const Study> before;
    std::shared_ptr<const Study> after;
};

/// What the later side changes about the port.
struct Versus {
    std::optional<std::string> port;
    std::vector<std::string> settings;

    [[nodiscard]] bool isGiven() const { return port || !settings.empty(); }
};

/// Decides whose eyes are compared:
/// - two captures: as recorded, except that a stored replay is compared with today's replay of the other;
/// - one capture and a `versus`: its replays under both ports;
/// - one capture alone: as recorded, against today's replay.
/// A capture without a world borrows the other's.
StudyPair studyPair(const std::shared_ptr<const Scene>& before, const std::shared_ptr<const Scene>& after,
                    const StudyOptions& options, const Versus& versus, const Progress& progress = {});

/// What users should hear about a scene's inputs, whatever the command.
std::vector<std::string> warningsOf(const Scene& scene);

} // namespace flapscope
