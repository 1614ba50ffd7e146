#pragma once

#include "physics/plane_set.hpp"

namespace flapscope {

struct Cell;

/// The inside of an indoor cell, away from its walls, portals and objects. A step that ends there is clear and
/// keeps its cell, so bulk replay need not test it. It errs on the small side, and never changes an answer.
class Clearance {
public:
    /// Nowhere.
    Clearance() = default;
    /// The cell must be linked, and have its objects.
    explicit Clearance(const Cell& cell);

    struct Stretch {
        Interval clear;
        float knownUntil = 0; ///< There may be more clear steps after this many.
    };
    /// After how many steps the viewer's centre is in the clear, in the frame of the cell's landblock.
    [[nodiscard]] Stretch along(Vec3 start, Vec3 step) const;

private:
    struct FourBoxes {
        VectorLanes low;
        VectorLanes high;
    };

    PlaneSet bounds_;
    std::vector<FourBoxes> obstacles_; ///< Objects, and polygons that are not in a wall. Spare lanes repeat one.
    float originSize_ = 0;
};

} // namespace flapscope
