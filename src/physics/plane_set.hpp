#pragma once

#include "physics/shapes.hpp"

#include <array>

namespace flapscope {

/// The times along a line that lie strictly between two others.
struct Interval {
    float from = 0;
    float to = 0;

    [[nodiscard]] bool contains(float time) const { return time > from && time < to; }
};

/// The convex space in front of some planes, tested four at a time. Without planes it is empty.
class PlaneSet {
public:
    explicit PlaneSet(const std::vector<Plane>& planes = {});

    /// The least of the planes' distances, each with the bits of Plane::distance. Negative outside.
    [[nodiscard]] float depth(WideVec point) const {
        Lanes least = lesser(first_[0].distances(point), first_[1].distances(point));
        for (const Four& four : more_) least = lesser(least, four.distances(point));
        return leastLane(least);
    }

    /// The part of `times` at which start + time * motion is at least `margin` deep.
    [[nodiscard]] Interval clip(Interval times, WideVec start, WideVec motion, float margin) const;

private:
    struct Four {
        VectorLanes normals;
        Lanes d{};

        [[nodiscard]] Lanes distances(WideVec point) const { return normals.dot(point) + d; }
    };
    std::array<Four, 2> first_; ///< Most cells have no more. Spare lanes repeat a plane.
    std::vector<Four> more_;
};

} // namespace flapscope
