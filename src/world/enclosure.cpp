#include "world/enclosure.hpp"

#include <algorithm>

namespace flapscope {
namespace {

using Outline = std::vector<glm::dvec3>;

/// A square on the plane, larger than any world.
Outline wholePlane(const Plane& plane) {
    constexpr double size = 10.0 * largestCoordinate;
    const glm::dvec3 normal(plane.normal);
    const glm::dvec3 centre = normal * (-plane.d / glm::dot(normal, normal));
    const glm::dvec3 axis = std::abs(normal.x) < 0.5 ? glm::dvec3{1, 0, 0} : glm::dvec3{0, 1, 0};
    const glm::dvec3 across = glm::cross(normal, axis) * size;
    const glm::dvec3 along = glm::cross(normal, across);
    return {centre + across, centre + along, centre - across, centre - along};
}

Outline partInFront(const Outline& outline, const Plane& plane) {
    const auto height = [&](glm::dvec3 point) { return glm::dot(glm::dvec3(plane.normal), point) + plane.d; };
    Outline kept;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const glm::dvec3 from = outline[i];
        const glm::dvec3 to = outline[(i + 1) % outline.size()];
        if (height(from) >= 0) kept.push_back(from);
        if ((height(from) >= 0) != (height(to) >= 0)) {
            kept.push_back(from + (to - from) * (height(from) / (height(from) - height(to))));
        }
    }
    return kept;
}

} // namespace

bool isEnclosed(const std::vector<Plane>& volume, const std::vector<Polygon>& polygons) {
    const auto isOnPolygon = [&](glm::dvec3 corner) {
        constexpr float slack = 0.02F;
        return std::ranges::any_of(polygons, [&](const Polygon& each) { return each.touches(Vec3(corner), slack); });
    };
    bool hasFace = false;
    for (const Plane& plane : volume) {
        Outline face = wholePlane(plane);
        for (const Plane& other : volume) {
            if (&other != &plane) face = partInFront(face, other);
        }
        if (!std::ranges::all_of(face, isOnPolygon)) return false;
        hasFace = hasFace || !face.empty();
    }
    return hasFace;
}

} // namespace flapscope
