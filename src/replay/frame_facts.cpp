#include "replay/frame_facts.hpp"

namespace flapscope {
namespace {

/// Into the landblock's frame. However many decimals were printed, the client and the port each work in floats.
RoundedPoint localised(RoundedPoint point, Vec3 offset) {
    const Vec3 local = point.at - offset;
    const Vec3 size = glm::max(glm::abs(point.at), glm::abs(local));
    const float floatSpacing = std::max({size.x, size.y, size.z, 16.0F}) * std::numeric_limits<float>::epsilon();
    return {local, std::max(point.rounding, 2 * floatSpacing)};
}

void reconstruct(FrameFacts& facts, RoundedLength boom) {
    const float blur = facts.pivot.slack() + facts.eye->slack();
    const bool eyeOnPivot = glm::distance(facts.pivot.at, facts.eye->at) <= blur;
    if (facts.branch == Branch::Fallback2 || (eyeOnPivot && boom.metres > blur + boom.rounding)) {
        facts.obstacle = Reason::RayUnknown;
        return;
    }
    facts.kind = InputKind::Reconstructed;
    facts.aim = *facts.eye;
    facts.boom = boom;
}

} // namespace

ViewerInput FrameFacts::input(const Nudge& nudge) const {
    const Vec3 pivotNudge = Vec3{nudge[0], nudge[1], nudge[2]} * pivot.rounding;
    const Vec3 from = pivot.at + pivotNudge;
    Vec3 sought = aim.at + Vec3{nudge[3], nudge[4], nudge[5]} * aim.rounding;
    if (kind == InputKind::Reconstructed && sought != from) {
        sought = from + (sought - from) * ((boom.metres + nudge[6] * boom.rounding) / glm::distance(from, sought));
    }
    return {cell, feet + pivotNudge, from, sought};
}

FrameFacts factsOf(const FrameTable& frames, std::size_t row, Vec3 offset) {
    FrameFacts facts;
    if (const auto eye = loggedPoint(frames, field::eye, row)) facts.eye = localised(*eye, offset);
    facts.eyeBack = recordedEyeBack(frames, row);
    facts.viewerCell = frames.get(field::viewerCell, row);
    facts.branch = recordedBranch(frames, row);

    const auto cell = frames.get(field::cell, row);
    const auto pivot = recordedPivot(frames, row);
    if (!cell || !pivot) return facts;
    facts.cell = *cell;
    facts.pivot = localised(*pivot, offset);
    facts.feet = *recordedFeet(frames, row) - offset;

    if (const auto sought = loggedPoint(frames, field::sought, row)) {
        facts.kind = InputKind::Logged;
        facts.aim = localised(*sought, offset);
    } else if (facts.eye) {
        facts.kind = InputKind::Audit;
        if (const auto boom = recordedDesiredBack(frames, row)) reconstruct(facts, *boom);
    }
    if (facts.kind != InputKind::Logged && facts.kind != InputKind::Reconstructed) return facts;

    // A logged sought eye that is NaN is swept as upstream would: the eye stays on the pivot.
    const float length =
        facts.kind == InputKind::Logged ? glm::distance(facts.pivot.at, facts.aim.at) : std::abs(facts.boom.metres);
    const bool rayIsSound = facts.kind == InputKind::Logged || (isFinite(facts.aim.at) && !std::isnan(length));
    if (!isFinite(facts.pivot.at) || !isFinite(facts.feet) || !rayIsSound) {
        facts.obstacle = Reason::NotANumber;
    } else if (length + facts.pivot.slack() + facts.boom.rounding > longestBoom || length > longestBoom) {
        facts.obstacle = Reason::BoomTooLong;
    } else {
        facts.obstacle.reset();
        return facts;
    }
    facts.kind = facts.eye ? InputKind::Audit : InputKind::None;
    return facts;
}

} // namespace flapscope
