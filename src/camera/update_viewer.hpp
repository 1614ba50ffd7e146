#pragma once

#include "base/branch.hpp"
#include "camera/port.hpp"
#include "physics/sweep.hpp"

namespace flapscope {

/// Positions are relative to the landblock of the player's cell.
struct ViewerInput {
    CellId playerCell = CellId::None;
    Vec3 player{0}; ///< The feet.
    Vec3 pivot{0};
    Vec3 sought{0};

    static ViewerInput fromFeet(CellId cell, Vec3 feet, Vec3 sought) { return {cell, feet, feet + pivotLift, sought}; }
    bool operator==(const ViewerInput&) const = default;
};

struct ViewerResult {
    Vec3 eye{0};
    CellId viewerCell = CellId::None;
    CellId startCell = CellId::None;
    Branch branch = Branch::Sweep;
    SweepResult sweep; ///< Before any fallback or water lift.

    [[nodiscard]] bool collided() const { return sweep.normal.has_value(); }
};

/// SmartBox::update_viewer (0x453CE0, pc:92761-92892).
ViewerResult updateViewer(const World& world, const Port& port, const ViewerInput& input);
ViewerResult updateViewer(const World& world, const Port& port, const ViewerInput& input, SweepTrace& trace);

} // namespace flapscope
