#pragma once

#include "capture/frame_table.hpp"

namespace flapscope {

/// One [resolve] line. Its positions are those of a mover's lowest point.
struct MoverSweep {
    std::uint32_t entity;
    Vec3 from;
    Vec3 target;
    Vec3 reached;
    bool grounded;
};

/// The camera's `from` is this far above the player's feet.
constexpr Vec3 cameraLift{0.0F, 0.0F, pivotLift.z - viewerRadius};

struct CameraSweep {
    Row index;
    std::optional<Row> body; ///< The player's latest own sweep, if it ended at about the camera's feet.
};

/// The lines do not say which sweeps are the camera's. Inferred: they carry the player's entity, are never grounded,
/// and do not belong to the chain of a body, which starts each sweep where its last one ended.
std::vector<CameraSweep> findCameraSweeps(std::span<const MoverSweep> sweeps);

} // namespace flapscope
