#pragma once

#include "physics/plane_set.hpp"

namespace flapscope {

struct Cell;

/// In the landblock's frame. A centre that is clearanceMargin() in front of it gets nothing listed by this doorway. It
/// is the neighbour's plane that faces the doorway, turned round, or without a neighbour the doorway's own.
Plane planeKeepingOut(const Cell& cell, const Plane& doorway, const Cell* neighbour);
/// Metres: the reach of any test, with room for rounding.
float clearanceMargin(const Cell& cell, Vec3 centre);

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
    [[nodiscard]] Stretch along(WideVec start, WideVec step, float margin) const;

private:
    struct FourBoxes {
        VectorLanes low;
        VectorLanes high;
    };

    PlaneSet bounds_;
    std::vector<FourBoxes> obstacles_; ///< Objects, and polygons that are not in a wall. Spare lanes repeat one.
};

} // namespace flapscope
