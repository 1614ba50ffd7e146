#include "replay/closed_loop.hpp"

#include "base/error.hpp"
#include "camera/chase_camera.hpp"

namespace flapscope {
namespace {

/// The frame before, in the log's frame of reference.
struct PreviousEyes {
    Vec3 recorded;
    Vec3 simulated;
    Vec3 pivot;
};

/// Where the printed times are too coarse for one frame, the mean over the frames before it is used.
std::optional<double> frameSeconds(const FrameTable& frames, const Sequence& sequence, std::size_t row) {
    const auto now = frames.get(field::time, row);
    if (!now) return std::nullopt;
    const double enough = 20.0 * frames.column(field::time).rounding(row);
    std::optional<double> seconds;
    for (std::size_t back = 1; back <= 64 && sequence.isNext(row + 1 - back); ++back) {
        const auto then = frames.get(field::time, row - back);
        if (!then || !std::isfinite(*now - *then)) break;
        seconds = (*now - *then) / static_cast<double>(back);
        if (*now - *then >= enough) break;
    }
    return seconds;
}

Vec3 simulatedSought(Vec3 recordedSought, Vec3 recordedEye, Vec3 simulatedEye, float fraction) {
    if (simulatedEye == recordedEye) return recordedSought;
    if (fraction <= 0) return simulatedEye;
    const Vec3 target = recordedEye + (recordedSought - recordedEye) / fraction;
    // The look direction is not logged. It had settled if the client's own eye was parked.
    return easeEye(simulatedEye, target, fraction, recordedSought == recordedEye);
}

} // namespace

Replay replayClosedLoop(const FrameTable& frames, const Origins& origins, const World& world, const Port& port,
                        std::optional<double> framesPerSecond, const Progress& progress) {
    if (!framesPerSecond && !frames.column(field::time).isUsed()) {
        refuse("--closed-loop needs the time of each frame, and this capture has no t=; give --fps");
    }
    if (!frames.column(field::eye).isUsed()) {
        refuse("--closed-loop needs the recorded eye to recover each frame's target, and this capture has no eye=");
    }
    constexpr float teleportDistance = 10; // Metres in one frame.
    const Sequence sequence(frames);
    Replay replay;
    replay.frames.resize(frames.size());
    replay.simulatedSought.resize(frames.size());
    std::optional<PreviousEyes> previous;
    for (std::size_t row = 0; row < frames.size(); ++row) {
        if (progress && row % rowsPerBlock == 0) {
            progress("replay", static_cast<double>(row) / static_cast<double>(frames.size()));
        }
        const Vec3 offset = origins.offsetAt(row);
        const FrameFacts facts = factsOf(frames, row, offset);
        if (facts.obstacle) {
            replay.frames[row] = ReplayedFrame::notRun(facts);
            previous.reset();
            continue;
        }
        ViewerInput input = facts.input();
        const auto seconds = framesPerSecond ? 1 / *framesPerSecond : frameSeconds(frames, sequence, row);
        if (previous && seconds && sequence.flowsInto(row) &&
            glm::distance(previous->pivot - offset, input.pivot) < teleportDistance) {
            const Vec3 sought = simulatedSought(input.sought, previous->recorded - offset, previous->simulated - offset,
                                                easeFraction(*seconds));
            if (glm::distance(sought, input.pivot) <= longestBoom) input.sought = sought;
        }
        Judgement judgement{Reason::Simulated, updateViewer(world, port, input)};
        judgement.missing = judgement.result.sweep.gaps.reached;
        const CellId root = frames.get(field::root, row).value_or(facts.cell);
        replay.frames[row] = ReplayedFrame::of(world, facts, judgement, root, offset);
        replay.simulatedSought[row] = input.sought;

        previous.reset();
        if (facts.eye) previous = {facts.eye->at + offset, replay.frames[row].eye, input.pivot + offset};
    }
    return replay;
}

} // namespace flapscope
