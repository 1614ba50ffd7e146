#pragma once

#include "camera/update_viewer.hpp"
#include "replay/recorded.hpp"
#include "replay/verdict.hpp"

namespace flapscope {

/// All that a frame says about its sweep, relative to the landblock of the player's cell.
struct FrameFacts {
    InputKind kind = InputKind::None;
    /// Why the frame cannot be re-run; empty if it can.
    std::optional<Reason> obstacle = Reason::TooLittleLogged;

    CellId cell = CellId::None;
    Vec3 feet{0};
    RoundedPoint pivot;
    RoundedPoint aim;   ///< The sought eye; for a reconstructed input, the eye that the ray passes through.
    RoundedLength boom; ///< Reconstructed inputs only.

    std::optional<RoundedPoint> eye;
    std::optional<RoundedLength> eyeBack;
    std::optional<CellId> viewerCell;
    std::optional<Branch> branch;

    /// A point of the rounding box: -1..1 for each of the pivot's and the aim's coordinates, and the boom.
    using Nudge = std::array<float, 7>;
    [[nodiscard]] ViewerInput input(const Nudge& nudge = {}) const;

    bool operator==(const FrameFacts&) const = default;
};

/// `offset` is the frame's streaming offset.
FrameFacts factsOf(const FrameTable& frames, std::size_t row, Vec3 offset);

} // namespace flapscope
