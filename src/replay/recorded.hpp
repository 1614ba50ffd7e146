#pragma once

#include "capture/frame_table.hpp"

#include <numbers>

namespace flapscope {

// What follows from a frame's logged fields. Positions are in the log's frame of reference.

/// Two ports of the same rules can stop this far apart, in metres: the clip's bracket is 2% of a step.
constexpr float portTolerance = 0.006F;

/// A logged position, each of whose coordinates may be off by `rounding` metres.
struct RoundedPoint {
    Vec3 at{0};
    float rounding = 0;

    /// How far from `at` the true position can be.
    [[nodiscard]] float slack() const { return std::numbers::sqrt3_v<float> * rounding; }
    bool operator==(const RoundedPoint&) const = default;
};

FLAPSCOPE_INLINE std::optional<RoundedPoint> loggedPoint(const FrameTable& frames, Field<Vec3> field, std::size_t row) {
    const auto point = frames.get(field, row);
    if (!point) return std::nullopt;
    return RoundedPoint{*point, frames.column(field).rounding(row)};
}

/// A cell that says which landblock a frame is in: the player's, else the root, which is the player's or the viewer's.
FLAPSCOPE_INLINE CellId anchorCell(const FrameTable& frames, std::size_t row) {
    return frames.get(field::cell, row).value_or(frames.get(field::root, row).value_or(CellId::None));
}

/// Whether the feet give the logged pivot, with more decimals.
bool feetRefinePivot(const FrameTable& frames, std::size_t row);

/// As logged, or 1.5 m above the feet.
FLAPSCOPE_INLINE std::optional<RoundedPoint> recordedPivot(const FrameTable& frames, std::size_t row) {
    const bool fromFeet = !frames.get(field::pivot, row) || feetRefinePivot(frames, row);
    const Column& source = frames.column(fromFeet ? field::player : field::pivot);
    const auto point = source.get<Vec3>(row);
    if (!point) return std::nullopt;
    return RoundedPoint{{point->x, point->y, fromFeet ? point->z + pivotLift.z : point->z}, source.rounding(row)};
}

FLAPSCOPE_INLINE std::optional<Vec3> recordedFeet(const FrameTable& frames, std::size_t row) {
    if (const auto feet = frames.get(field::player, row)) return feet;
    if (const auto pivot = frames.get(field::pivot, row)) return *pivot - pivotLift;
    return std::nullopt;
}

FLAPSCOPE_INLINE std::optional<bool> recordedCollided(const FrameTable& frames, std::size_t row) {
    if (const auto collided = frames.get(field::collided, row)) return collided;
    const auto pulledIn = frames.get(field::pulledIn, row);
    if (!pulledIn || std::isnan(*pulledIn)) return std::nullopt;
    return *pulledIn > 0.001F; // A clear sweep ends a fraction of a millimetre from the sought eye.
}

/// For a frame whose sweep is not known to have succeeded.
std::optional<Branch> branchWithoutSuccess(const FrameTable& frames, std::size_t row);

FLAPSCOPE_INLINE std::optional<Branch> recordedBranch(const FrameTable& frames, std::size_t row) {
    if (const auto branch = frames.get(field::branch, row)) return branch;
    if (frames.get(field::cell, row) == CellId::None) return Branch::NoCell;
    if (frames.get(field::ok, row) == true) return Branch::Sweep;
    return branchWithoutSuccess(frames, row);
}

struct RoundedLength {
    float metres = 0;
    float rounding = 0;

    bool operator==(const RoundedLength&) const = default;
};

/// Pivot to eye, and pivot to sought eye, from whichever fields give them.
std::optional<RoundedLength> recordedEyeBack(const FrameTable& frames, std::size_t row);
std::optional<RoundedLength> recordedDesiredBack(const FrameTable& frames, std::size_t row);

/// How frames follow one another. A file can hold several runs of the client, or a selection with gaps.
class Sequence {
public:
    explicit Sequence(const FrameTable& frames);

    /// Whether `row` is the next frame after row - 1.
    [[nodiscard]] bool isNext(std::size_t row) const {
        if (row == 0) return false;
        const std::uint64_t step = number(row) - number(row - 1);
        return step > 0 && step <= usualStep_ && !timeRestarts(row);
    }
    /// The same, and the camera moved on from there without a cut.
    [[nodiscard]] bool flowsInto(std::size_t row) const { return isNext(row) && frames_.get(field::cut, row) != true; }
    [[nodiscard]] std::uint64_t number(std::size_t row) const { return frames_.get(field::frame, row).value_or(row); }
    /// From 1. A run starts where the frame number or the time goes back.
    [[nodiscard]] std::size_t runOf(std::size_t row) const;
    [[nodiscard]] std::size_t runCount() const { return runStarts_.size(); }

private:
    [[nodiscard]] bool timeRestarts(std::size_t row) const {
        const auto now = frames_.get(field::time, row);
        const auto before = frames_.get(field::time, row - 1);
        return now && before && *now < *before;
    }

    const FrameTable& frames_;
    std::uint64_t usualStep_ = 1;
    std::vector<Row> runStarts_{0};
};

} // namespace flapscope
