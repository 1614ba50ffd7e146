#include "replay/replay.hpp"

namespace flapscope {

bool cellHolds(const Cell& cell, LandblockId home, Vec3 point, float margin) {
    const Vec3 local = relativeTo(landblockOf(cell.id), home, point);
    if (cell.indoor != nullptr) return cell.isWithin(local, margin);
    return cell.bounds.padded(margin).contains({local.x, local.y, 0});
}

ReplayedFrame ReplayedFrame::notRun(const FrameFacts& facts) {
    ReplayedFrame frame{};
    frame.input = facts.kind;
    frame.reason = facts.obstacle.value_or(Reason::TooLittleLogged);
    return frame;
}

ReplayedFrame ReplayedFrame::of(const World& world, const FrameFacts& facts, const Judgement& judgement, CellId root,
                                Vec3 offset) {
    const ViewerResult& result = judgement.result;
    const auto holdsEye = [&](CellId id) {
        const Cell* cell = world.find(id);
        if (cell == nullptr) return Said::Nothing;
        return cellHolds(*cell, landblockOf(facts.cell), result.eye) ? Said::Yes : Said::No;
    };
    const Said inViewerCell = holdsEye(result.viewerCell);
    Said inRoot = Said::Nothing;
    if (isIndoor(root)) inRoot = root == result.viewerCell ? inViewerCell : holdsEye(root);
    const Said stale =
        inViewerCell == Said::Nothing ? Said::Nothing : (inViewerCell == Said::No ? Said::Yes : Said::No);
    return {facts.kind,
            judgement.reason,
            judgement.missing.kind,
            result.branch,
            result.sweep.ending,
            result.collided(),
            inRoot,
            stale,
            judgement.missing.id,
            result.eye + offset,
            result.startCell,
            result.viewerCell};
}

Replay replayFrames(const FrameTable& frames, const Origins& origins, const World& world, const Port& port,
                    const Progress& progress) {
    Replay replay;
    replay.frames.resize(frames.size());
    const auto replayBlock = [&](std::size_t begin, std::size_t end) {
        FrameFacts judged; // A player who stands still repeats a frame many times.
        Judgement judgement;
        for (std::size_t row = begin; row < end; ++row) {
            const Vec3 offset = origins.offsetAt(row);
            const FrameFacts facts = factsOf(frames, row, offset);
            if (facts.obstacle) {
                replay.frames[row] = ReplayedFrame::notRun(facts);
                continue;
            }
            if (facts.aim != judged.aim || facts != judged) {
                judgement = judge(world, port, facts);
                judged = facts;
            }
            const CellId root = frames.get(field::root, row).value_or(facts.cell);
            replay.frames[row] = ReplayedFrame::of(world, facts, judgement, root, offset);
        }
    };
    forRowBlocks(frames.size(), replayBlock, progress, "replay");
    return replay;
}

} // namespace flapscope
