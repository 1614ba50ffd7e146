#pragma once

#include "base/parallel.hpp"
#include "replay/judge.hpp"
#include "replay/origins.hpp"

namespace flapscope {

enum class Said : std::uint8_t { No, Yes, Nothing };

/// One frame's replay. The values from `eye` on mean something only if it was run. No member has an initialiser,
/// because millions of these are allocated and then filled in parallel.
struct ReplayedFrame {
    InputKind input;
    Reason reason;
    Missing::Kind missingKind;
    Branch branch;
    Ending ending;
    bool collided;
    Said eyeInRoot;
    Said staleCell;
    std::uint32_t missingId;
    Vec3 eye; ///< In the log's frame of reference.
    CellId startCell;
    CellId viewerCell;

    [[nodiscard]] bool wasRun() const { return input == InputKind::Logged || input == InputKind::Reconstructed; }
    [[nodiscard]] Missing missing() const { return {missingKind, missingId}; }

    static ReplayedFrame notRun(const FrameFacts& facts);
    /// `root` is the logged one, else the player's cell.
    static ReplayedFrame of(const World& world, const FrameFacts& facts, const Judgement& judgement, CellId root,
                            Vec3 offset);
};

struct Replay {
    BigVector<ReplayedFrame> frames; ///< Empty without a world.
    BigVector<Vec3> simulatedSought; ///< Closed loop only; relative to the landblock of the player's cell.
};

/// Every frame on its own, from the inputs that the client had.
Replay replayFrames(const FrameTable& frames, const Origins& origins, const World& world, const Port& port,
                    const Progress& progress = {});

/// Whether a cell holds a point given relative to landblock `home`, give or take `margin` metres.
bool cellHolds(const Cell& cell, LandblockId home, Vec3 point, float margin = 0);

} // namespace flapscope
