#pragma once

#include "camera/update_viewer.hpp"

namespace flapscope {

/// Where the camera hangs behind the pivot. Angles are in radians.
struct Boom {
    float length = 0;
    float pitch = 0; ///< Positive raises the eye.
    float orbit = 0;

    static Boom defaultOf(const Port& port);
};

/// The eye that the camera eases towards, for a player facing `yaw` (0 is east). Slope alignment is not ported: a
/// closed-loop replay takes its targets from the capture, where it is already included.
Vec3 chaseTarget(Vec3 pivot, float yaw, const Boom& boom);

/// The share of the way to its target that the eye covers in a frame.
float easeFraction(double frameSeconds);

/// The convergence snap: an eye that would move less than this, in metres, stays where it is.
constexpr float parkingDistance = 0.0004F;

/// The next sought eye. `lookSettled`: the look direction has converged too.
Vec3 easeEye(Vec3 previousEye, Vec3 target, float fraction, bool lookSettled);

/// Upstream's RetailChaseCamera: eases from the previous swept eye, sweeps, and publishes.
class ChaseCamera {
public:
    struct Frame {
        ViewerInput input;
        ViewerResult result;
        CellId publishedCell = CellId::None; ///< The viewer cell, or the player's in place of the void.
    };

    ChaseCamera(const World& world, const Port& port) : world_(world), port_(port) {}

    /// `feet` is relative to the landblock of `cell`.
    Frame update(CellId cell, Vec3 feet, float yaw, const Boom& boom, double frameSeconds);
    void teleport(CellId cell, Vec3 feet);

private:
    const World& world_;
    Port port_;
    std::optional<Vec3> eye_;
    LandblockId eyeBlock_{};
    Vec3 look_{1, 0, 0};
};

} // namespace flapscope
