#pragma once

#include "physics/wide_vec.hpp"

#include <glm/mat3x3.hpp>

#include <cstdint>
#include <cstring>
#include <vector>

namespace flapscope {

/// The engine's tolerance, in metres wherever it is compared with a length.
constexpr float epsilon = 0.0002F;

struct Plane {
    Vec3 normal{0, 0, 1};
    float d = 0;

    /// Signed; positive in front.
    [[nodiscard]] float distance(Vec3 point) const { return glm::dot(normal, point) + d; }
    [[nodiscard]] Plane flipped() const { return {-normal, -d}; }
};

struct Sphere {
    Vec3 centre{0};
    float radius = 0;
};

/// Upright, standing on `foot`.
struct Cylinder {
    Vec3 foot{0};
    float radius = 0;
    float height = 0;
};

/// Places a local frame in its parent: parent = origin + scale * rotation * local.
struct Pose {
    Vec3 origin{0};
    glm::mat3 rotation{1.0F};
    float scale = 1;

    static Pose fromQuaternion(Vec3 origin, float w, Vec3 xyz);
    static Pose turnedAboutZ(Vec3 origin, float degrees);

    [[nodiscard]] FLAPSCOPE_INLINE WideVec toLocal(WideVec point) const {
        // Each vector is loaded with the float that follows it.
        const auto vector = [this](std::size_t index) {
            std::array<float, 4> floats;
            std::memcpy(floats.data(), reinterpret_cast<const char*>(this) + index * sizeof(Vec3), sizeof floats);
            return std::bit_cast<Lanes>(floats);
        };
        const Lanes offset = point.lanes - vector(0);
        const auto terms = VectorLanes::of(offset * vector(1), offset * vector(2), offset * vector(3));
        const Lanes local = terms.x + terms.y + terms.z;
        return WideVec(scale == 1 ? local : local / Lanes(scale));
    }
    [[nodiscard]] Vec3 toLocal(Vec3 point) const { return toLocal(WideVec(point)); }
    [[nodiscard]] Vec3 offsetToParent(Vec3 offset) const { return rotation * offset * scale; }
    [[nodiscard]] Vec3 toParent(Vec3 point) const { return origin + offsetToParent(point); }
    [[nodiscard]] Box toParent(const Box& box) const;
    [[nodiscard]] Pose toParent(const Pose& child) const;
    /// Finite, of a sane size, and a pure rotation.
    [[nodiscard]] bool isSound() const;
};
static_assert(sizeof(Pose) == 13 * sizeof(float), "toLocal() reads the members as one array");

/// No coordinate in a world is larger than this, in metres.
constexpr float largestCoordinate = 100'000.0F;
bool isSoundPoint(Vec3 point);

/// Convex, with vertices counter-clockwise seen from the front.
class Polygon {
public:
    /// Works out the plane as the game does on loading.
    Polygon(std::uint16_t id, std::vector<Vec3> vertices);
    Polygon(std::uint16_t id, std::vector<Vec3> vertices, const Plane& plane);

    [[nodiscard]] std::uint16_t id() const { return id_; }
    [[nodiscard]] const Plane& plane() const { return plane_; }
    [[nodiscard]] const std::vector<Vec3>& vertices() const { return vertices_; }
    [[nodiscard]] Box bounds() const;
    [[nodiscard]] Vec3 centre() const;
    /// Has no area, and so no plane. The game drops these on loading.
    [[nodiscard]] bool isDegenerate() const;

    /// The engine's test, with its arithmetic, of whether `centre` is within `reach` of the polygon.
    [[nodiscard]] bool touches(WideVec centre, float reach) const {
        const float height = plane_.distance(centre);
        return std::abs(height) <= reach && touchesNearPlane(centre, height, reach);
    }

private:
    struct FourEdges {
        VectorLanes from;
        VectorLanes along;
        VectorLanes inward;
        Lanes alongSquared{};
        Lanes inwardSquared{};
    };
    [[nodiscard]] bool touchesNearPlane(WideVec centre, float height, float reach) const;

    Plane plane_;
    std::vector<FourEdges> edges_; ///< The closing edge first. The last edge fills any spare lanes.
    std::vector<Vec3> vertices_;
    std::uint16_t id_;
};

} // namespace flapscope
