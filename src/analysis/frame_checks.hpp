#pragma once

#include "analysis/study.hpp"

namespace flapscope {

/// An eye whose sphere is 3 cm into a polygon. The sweep itself keeps 0.2998 m, and 9 mm less on terrain.
constexpr float tooCloseDistance = 0.27F;

/// One frame's camera, relative to the landblock of the player's cell.
struct CameraPlacement {
    CellId playerCell = CellId::None;
    std::optional<RoundedPoint> pivot;
    RoundedPoint eye;
    std::optional<CellId> viewerCell;
    /// A replayed eye whose sweep ran out of known geometry says nothing of the client.
    bool leftKnownWorld = false;

    bool operator==(const CameraPlacement&) const = default;
};

struct GeometryCheck {
    Marks marks{};
    std::optional<Solids::Hit> wall; ///< For through_wall or too_close.
};

/// Empty where the frame has no usable eye, or its eye was never swept (fallback 2, no cell).
std::optional<CameraPlacement> placementOf(const Study& study, std::size_t row);

/// through_wall, too_close and stale_cell, by exact geometry. The scene must have a world.
GeometryCheck checkGeometry(const Scene& scene, const CameraPlacement& camera);

/// The faults of a sweep made apart from the replay.
Marks faultsOf(const Scene& scene, const ViewerInput& input, const ViewerResult& result);

/// Sets the marks that depend on one frame alone, for rows from `first` on.
void checkFrames(const Study& study, std::size_t first, std::span<Marks> marks);

} // namespace flapscope
