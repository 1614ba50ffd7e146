#pragma once

#include "base/ids.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <cmath>
#include <limits>

namespace flapscope {

/// Metres; x east, y north, z up.
using Vec3 = glm::vec3;

/// The camera's pivot is this far above the player's feet.
constexpr Vec3 pivotLift{0.0F, 0.0F, 1.5F};
/// Radius of retail's viewer_sphere (pc:93314).
constexpr float viewerRadius = 0.3F;

inline bool isFinite(Vec3 v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}
inline float lengthSquared(Vec3 v) {
    return glm::dot(v, v);
}

/// The south-west corner of `block`, measured from that of `home`.
inline Vec3 blockOffset(LandblockId block, LandblockId home) {
    return {landblockSize * static_cast<float>(blockX(block) - blockX(home)),
            landblockSize * static_cast<float>(blockY(block) - blockY(home)), 0.0F};
}

/// Axis-aligned; empty until something is added.
struct Box {
    Vec3 low{std::numeric_limits<float>::max()};
    Vec3 high{std::numeric_limits<float>::lowest()};

    static Box around(Vec3 centre, float reach) { return {centre - reach, centre + reach}; }
    static Box spanning(Vec3 a, Vec3 b) { return {glm::min(a, b), glm::max(a, b)}; }

    void add(Vec3 point) { add(Box{point, point}); }
    void add(const Box& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] Vec3 centre() const { return (low + high) * 0.5F; }
    [[nodiscard]] Vec3 size() const { return high - low; }
    [[nodiscard]] Vec3 corner(unsigned index) const {
        return {(index & 1U) != 0 ? high.x : low.x, (index & 2U) != 0 ? high.y : low.y,
                (index & 4U) != 0 ? high.z : low.z};
    }
    [[nodiscard]] Box padded(float margin) const { return {low - margin, high + margin}; }
    [[nodiscard]] Box moved(Vec3 offset) const { return {low + offset, high + offset}; }
    [[nodiscard]] bool overlaps(const Box& other) const {
        return low.x <= other.high.x && high.x >= other.low.x && low.y <= other.high.y && high.y >= other.low.y &&
               low.z <= other.high.z && high.z >= other.low.z;
    }
    [[nodiscard]] bool contains(Vec3 point) const { return overlaps({point, point}); }
};

} // namespace flapscope
