#include "replay/judge.hpp"

#include "replay/origins.hpp"

#include <random>

namespace flapscope {
namespace {

/// Tried on every mismatch, and the rest only where these show that the rounding matters.
constexpr std::size_t usualRetries = 64;
constexpr std::size_t mostRetries = 768;

/// Fixed points of the rounding box. Corners find a threshold, such as a graze; inner points a glancing stop.
const std::vector<FrameFacts::Nudge>& nudges() {
    static const std::vector<FrameFacts::Nudge> points = [] {
        std::mt19937 bits(1); // The standard fixes this sequence, but not that of a distribution.
        std::vector<FrameFacts::Nudge> made(mostRetries);
        for (std::size_t i = 0; i < made.size(); ++i) {
            for (std::size_t axis = 0; axis < made[i].size(); ++axis) {
                const float uniform = static_cast<float>(bits() % 2001) / 1000 - 1;
                const float drawn = i % 4 == 2 ? std::copysign(1.0F, uniform) : uniform;
                made[i][axis] = i % 2 == 0 ? drawn : -made[i - 1][axis];
            }
        }
        return made;
    }();
    return points;
}

float eyeTolerance(const FrameFacts& facts) {
    if (facts.eye) return portTolerance + facts.eye->slack();
    return portTolerance + (facts.eyeBack ? facts.eyeBack->rounding : 0);
}

/// How much further from the pivot the client's eye is than the replayed one.
float overshoot(const FrameFacts& facts, const ViewerInput& input, const ViewerResult& result) {
    const float recorded = facts.eye ? glm::distance(input.pivot, facts.eye->at) : facts.eyeBack->metres;
    return recorded - glm::distance(input.pivot, result.eye);
}

bool eyeMatches(const FrameFacts& facts, const ViewerInput& input, const ViewerResult& result) {
    if (facts.eye) return glm::distance(facts.eye->at, result.eye) <= eyeTolerance(facts);
    return !facts.eyeBack || std::abs(overshoot(facts, input, result)) <= eyeTolerance(facts);
}

bool matches(const FrameFacts& facts, const ViewerInput& input, const ViewerResult& result) {
    if (facts.viewerCell && *facts.viewerCell != result.viewerCell) {
        // The chase camera publishes the player's cell in place of the void, and a probe may print that.
        if (result.viewerCell != CellId::None || *facts.viewerCell != facts.cell) return false;
    }
    return eyeMatches(facts, input, result);
}

Reason wayOfDiverging(const FrameFacts& facts, const ViewerInput& input, const ViewerResult& result) {
    if (facts.branch && *facts.branch != result.branch) return Reason::OtherBranch;
    if (eyeMatches(facts, input, result)) return Reason::OtherCell;
    const float further = overshoot(facts, input, result);
    if (facts.eye && std::abs(further) < 0.7F * glm::distance(facts.eye->at, result.eye)) return Reason::OffTheRay;
    return further > 0 ? Reason::WentFurther : Reason::StoppedShort;
}

/// Lines of two frames taken for one, say. An eye that passed a wall of the replay is a fault all the same.
bool contradictsItself(const FrameFacts& facts, const ViewerResult& result, Reason way) {
    if (!facts.eye || !facts.eyeBack || (way == Reason::WentFurther && result.collided())) return false;
    const float slack = portTolerance + facts.eyeBack->rounding + facts.pivot.slack() + facts.eye->slack();
    return facts.kind == InputKind::Reconstructed &&
           std::abs(glm::distance(facts.pivot.at, facts.eye->at) - facts.eyeBack->metres) > slack;
}

void blameMissing(Judgement& judgement, Missing missing) {
    judgement.reason = Reason::GeometryMissing;
    judgement.missing = missing;
}

/// Sets the reason and returns true if some other input within the rounding settles the frame.
bool settleByRetrying(const World& world, const Port& port, const FrameFacts& facts, Judgement& judgement) {
    const float usualScatter = eyeTolerance(facts) + facts.pivot.slack() + facts.aim.slack() + facts.boom.rounding;
    bool roundingMatters = false;
    Missing missing;
    for (std::size_t i = 0; i < (roundingMatters ? mostRetries : usualRetries); ++i) {
        const ViewerInput input = facts.input(nudges()[i]);
        const ViewerResult result = updateViewer(world, port, input);
        if (result.sweep.gaps.reached) {
            missing = result.sweep.gaps.reached;
        } else if (matches(facts, input, result)) {
            judgement.reason = Reason::WithinRounding;
            judgement.matchingInput = input;
            return true;
        }
        const bool findsCell =
            result.viewerCell != judgement.result.viewerCell && result.viewerCell == facts.viewerCell;
        const bool scatters = glm::distance(result.eye, judgement.result.eye) > usualScatter;
        const bool towardsClient =
            !facts.eye || glm::dot(result.eye - judgement.result.eye, facts.eye->at - judgement.result.eye) > 0;
        roundingMatters = roundingMatters || findsCell || (scatters && towardsClient);
    }
    if (missing) blameMissing(judgement, missing);
    return static_cast<bool>(missing);
}

void judgeMismatch(const World& world, const Port& port, const FrameFacts& facts, Judgement& judgement) {
    const ViewerResult& result = judgement.result;
    const Cell* playerCell = world.find(facts.cell);
    if (playerCell != nullptr && !isAtCell(*playerCell, facts.pivot.at)) {
        judgement.reason = Reason::NotAtCell;
        return;
    }
    if (settleByRetrying(world, port, facts, judgement)) return;

    judgement.reason = wayOfDiverging(facts, facts.input(), result);
    if (result.sweep.gaps.nearby && judgement.reason == Reason::StoppedShort) {
        blameMissing(judgement, result.sweep.gaps.nearby); // Unknown geometry can stop an eye, but not let it through.
    } else if (contradictsItself(facts, result, judgement.reason)) {
        judgement.reason = Reason::LinesDisagree;
    } else if (facts.kind == InputKind::Reconstructed && result.sweep.metTerrain && !port.sweep.terrainPullsBack) {
        judgement.reason = Reason::RayUnknown; // Push-up takes the eye off the ray that was rebuilt through it.
    }
}

} // namespace

Judgement judge(const World& world, const Port& port, const FrameFacts& facts) {
    const ViewerInput input = facts.input();
    Judgement judgement{Reason::Same, updateViewer(world, port, input)};
    if (judgement.result.sweep.gaps.reached) {
        blameMissing(judgement, judgement.result.sweep.gaps.reached);
    } else if (facts.eye ? !isFinite(facts.eye->at) : (facts.eyeBack && !std::isfinite(facts.eyeBack->metres))) {
        judgement.reason = Reason::NotANumber;
    } else if (!matches(facts, input, judgement.result)) {
        judgeMismatch(world, port, facts, judgement);
    }
    // A matching cell alone is not agreement.
    if (verdictOf(judgement.reason) == Verdict::Agrees && !facts.eye && !facts.eyeBack) {
        judgement.reason = Reason::NoResultLogged;
    }
    return judgement;
}

} // namespace flapscope
