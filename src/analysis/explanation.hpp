#pragma once

#include "analysis/study.hpp"

namespace flapscope {

/// One frame, run again with a SweepTrace watching. It points into its study.
struct Explanation {
    /// Positions are relative to the landblock of the player's cell; add `offset` for the log's.
    struct Run {
        ViewerInput input;
        ViewerResult result;
        SweepTrace trace;
        std::string startReason; ///< A sentence on why the sweep began where it did.
    };
    struct Found {
        FindingKind kind;
        std::string sentence;
    };

    const Study* study = nullptr;
    std::size_t row = 0;
    Vec3 offset{0};
    std::optional<Run> run; ///< Empty if the frame cannot be re-run; the study's reason says why.
    std::optional<ViewerInput> matchingInput;
    std::vector<Found> findings;
    std::vector<std::string> reproducingPresets;
    std::vector<std::vector<std::string>> reproducingSettings; ///< For a frame that diverges.
    std::vector<std::string> cures;                            ///< Settings that each remove the frame's faults.
    std::vector<std::string> changes;                          ///< Settings that each change its result.
};

Explanation explain(const Study& study, std::size_t row);
/// Most severe first.
std::vector<Explanation::Found> findingsAt(const Study& study, std::size_t row);

/// Any input, watched. The scene must have a world.
Explanation::Run traceSweep(const Scene& scene, const Port& port, const ViewerInput& input);

} // namespace flapscope
