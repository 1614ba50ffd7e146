#pragma once

#include "base/geometry.hpp"

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

#include <optional>
#include <span>
#include <vector>

namespace flapscope::ui {

/// From the top left corner of the 3D view.
using Pixel = glm::vec2;

struct Ray {
    Vec3 from{0};
    Vec3 along{0}; ///< A unit vector.
};

/// A perspective projection onto the 3D view, with z up.
class Lens {
public:
    Lens() = default;
    /// `fieldOfView` is vertical, in degrees.
    Lens(Vec3 position, Vec3 target, float fieldOfView, Pixel size);

    [[nodiscard]] Vec3 position() const { return position_; }
    [[nodiscard]] Pixel size() const { return size_; }
    /// To OpenGL's clip space.
    [[nodiscard]] glm::mat4 matrix() const;

    /// Empty for a point behind the lens.
    [[nodiscard]] std::optional<Pixel> project(Vec3 point) const;
    /// The part of a line that is in front of the lens.
    [[nodiscard]] std::optional<std::pair<Pixel, Pixel>> project(Vec3 from, Vec3 to) const;
    [[nodiscard]] std::vector<Pixel> project(std::span<const Vec3> polygon) const;
    [[nodiscard]] float pixelsPerMetre(Vec3 at) const { return focalLength_ / std::max(depthOf(at), nearest_); }
    [[nodiscard]] Ray rayThrough(Pixel pixel) const;
    /// The point under a pixel that is as deep as `like`.
    [[nodiscard]] Vec3 pointUnder(Pixel pixel, Vec3 like) const;

private:
    [[nodiscard]] float depthOf(Vec3 point) const { return glm::dot(point - position_, forward_); }
    [[nodiscard]] Pixel pixelOf(Vec3 point) const;
    [[nodiscard]] Vec3 nearCrossing(Vec3 from, Vec3 to) const;

    Vec3 position_{0};
    Vec3 forward_{0, 1, 0};
    Vec3 right_{1, 0, 0};
    Vec3 up_{0, 0, 1};
    Pixel size_{1};
    float focalLength_ = 1; ///< Pixels.
    float nearest_ = 0.05F; ///< Metres.
};

/// Looks at a target from a direction and a distance.
struct OrbitCamera {
    Vec3 target{0};
    float yaw = -2.0F;   ///< Radians from east, of the direction from the target to the camera.
    float pitch = 0.5F;  ///< Radians above the horizon.
    float distance = 10; ///< Metres.

    void orbit(Pixel drag);
    /// Above 1 moves closer.
    void zoom(float factor);
    /// Shows a boom from the side, from that on which `openSide` lies.
    void aimAt(Vec3 pivot, Vec3 end, Vec3 openSide);

    [[nodiscard]] Lens lens(Pixel size) const;
    /// Straight down with north up, through a long lens, so that walls hide little.
    [[nodiscard]] Lens topLens(Pixel size) const;
};

} // namespace flapscope::ui
