#include "replay/recorded.hpp"

#include <algorithm>

namespace flapscope {
namespace {

std::optional<RoundedLength> loggedLength(const FrameTable& frames, Field<float> field, std::size_t row) {
    const auto length = frames.get(field, row);
    if (!length) return std::nullopt;
    return RoundedLength{*length, frames.column(field).rounding(row)};
}

std::optional<RoundedLength> distanceFromPivot(const FrameTable& frames, Field<Vec3> field, std::size_t row) {
    const auto point = loggedPoint(frames, field, row);
    const auto pivot = point ? recordedPivot(frames, row) : std::nullopt;
    if (!pivot) return std::nullopt;
    return RoundedLength{glm::distance(pivot->at, point->at), pivot->slack() + point->slack()};
}

} // namespace

bool feetRefinePivot(const FrameTable& frames, std::size_t row) {
    if (frames.column(field::player).rounding(row) >= frames.column(field::pivot).rounding(row)) return false;
    const auto pivot = loggedPoint(frames, field::pivot, row);
    const auto feet = loggedPoint(frames, field::player, row);
    return pivot && feet && glm::distance(feet->at + pivotLift, pivot->at) <= pivot->slack() + feet->slack();
}

std::optional<Branch> branchWithoutSuccess(const FrameTable& frames, std::size_t row) {
    const bool failed = frames.get(field::ok, row) == false;
    const auto viewerCell = frames.get(field::viewerCell, row);
    const bool inVoid = viewerCell == CellId::None;
    if (!failed && !(inVoid && frames.get(field::cell, row))) return std::nullopt;

    // The eye is the better witness, because the chase camera replaces a viewer cell of 0 with the player's.
    const auto eye = loggedPoint(frames, field::eye, row);
    const auto feet = recordedFeet(frames, row);
    if (eye && feet) {
        const float slack = eye->slack() + recordedPivot(frames, row)->slack();
        if (glm::distance(eye->at, *feet) <= portTolerance + slack) return Branch::Fallback2;
        if (!failed) return std::nullopt;
    }
    if (inVoid) return Branch::Fallback2;
    if (viewerCell || (eye && feet)) return Branch::Fallback1;
    return std::nullopt;
}

std::optional<RoundedLength> recordedEyeBack(const FrameTable& frames, std::size_t row) {
    if (const auto logged = loggedLength(frames, field::eyeBack, row)) return logged;
    if (const auto measured = distanceFromPivot(frames, field::eye, row)) return measured;
    auto desired = loggedLength(frames, field::desiredBack, row);
    if (!desired) desired = distanceFromPivot(frames, field::sought, row);
    const auto pulledIn = loggedLength(frames, field::pulledIn, row);
    if (!desired || !pulledIn) return std::nullopt;
    return RoundedLength{desired->metres - pulledIn->metres, desired->rounding + pulledIn->rounding};
}

std::optional<RoundedLength> recordedDesiredBack(const FrameTable& frames, std::size_t row) {
    if (const auto logged = loggedLength(frames, field::desiredBack, row)) return logged;
    if (const auto measured = distanceFromPivot(frames, field::sought, row)) return measured;
    const auto pulledIn = loggedLength(frames, field::pulledIn, row);
    const auto reached = pulledIn ? recordedEyeBack(frames, row) : std::nullopt;
    if (!reached) return std::nullopt;
    return RoundedLength{reached->metres + pulledIn->metres, reached->rounding + pulledIn->rounding};
}

Sequence::Sequence(const FrameTable& frames) : frames_(frames) {
    std::vector<std::uint64_t> steps;
    const std::size_t stride = frames.size() / 1000 + 1;
    for (std::size_t row = 1; row < frames.size(); row += stride) steps.push_back(number(row) - number(row - 1));
    // A probe may print every second or third frame. Wider gaps are a selection, whose frames are not neighbours.
    std::ranges::sort(steps);
    if (steps.size() >= 20 && steps[steps.size() / 4] <= 4) usualStep_ = std::max(usualStep_, steps[steps.size() / 4]);

    for (std::size_t row = 1; row < frames.size(); ++row) {
        if (number(row) < number(row - 1) || timeRestarts(row)) runStarts_.push_back(static_cast<Row>(row));
    }
}

std::size_t Sequence::runOf(std::size_t row) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(runStarts_, row) - runStarts_.begin());
}

} // namespace flapscope
