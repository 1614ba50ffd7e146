#include "physics/shapes.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace flapscope {
namespace {

Plane planeThrough(const std::vector<Vec3>& vertices) {
    if (vertices.size() < 3) return {Vec3{0}, 0};
    Vec3 sum{0};
    for (std::size_t i = 1; i + 1 < vertices.size(); ++i) {
        sum += glm::cross(vertices[i] - vertices[0], vertices[i + 1] - vertices[0]);
    }
    const Vec3 normal = sum / glm::length(sum);
    float total = 0;
    for (const Vec3 vertex : vertices) total += glm::dot(normal, vertex);
    return {normal, -total / static_cast<float>(vertices.size())};
}

} // namespace

bool isSoundPoint(Vec3 point) {
    return glm::length(point) <= largestCoordinate;
}

Pose Pose::fromQuaternion(Vec3 origin, float w, Vec3 xyz) {
    return {origin, glm::mat3_cast(glm::normalize(glm::quat(w, xyz)))};
}

Pose Pose::turnedAboutZ(Vec3 origin, float degrees) {
    const double angle = glm::radians(static_cast<double>(degrees));
    const auto cosine = static_cast<float>(std::cos(angle));
    const auto sine = static_cast<float>(std::sin(angle));
    return {origin, glm::mat3(cosine, sine, 0, -sine, cosine, 0, 0, 0, 1)};
}

Box Pose::toParent(const Box& box) const {
    Box result;
    for (unsigned i = 0; i < 8 && !box.empty(); ++i) result.add(toParent(box.corner(i)));
    return result;
}

Pose Pose::toParent(const Pose& child) const {
    return {toParent(child.origin), rotation * child.rotation, scale * child.scale};
}

bool Pose::isSound() const {
    const glm::mat3 error = glm::transpose(rotation) * rotation - glm::mat3(1.0F);
    const float skew = glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]);
    const bool mirrors = glm::dot(glm::cross(rotation[0], rotation[1]), rotation[2]) < 0;
    return isSoundPoint(origin) && skew < 0.01F && !mirrors && scale >= 0.001F && scale <= 1000;
}

Polygon::Polygon(std::uint16_t id, std::vector<Vec3> vertices) // NOLINT(performance-unnecessary-value-param)
    : Polygon(id, vertices, planeThrough(vertices)) {}

Polygon::Polygon(std::uint16_t id, std::vector<Vec3> vertices, const Plane& plane)
    : plane_(plane), vertices_(std::move(vertices)), id_(id) {
    edges_.reserve(vertices_.size());
    for (std::size_t i = 0; i < vertices_.size(); ++i) {
        const Vec3 from = i == 0 ? vertices_.back() : vertices_[i - 1];
        const Vec3 along = vertices_[i] - from;
        const Vec3 inward = glm::cross(plane_.normal, along);
        edges_.push_back({from, along, inward, lengthSquared(along), lengthSquared(inward)});
    }
}

Box Polygon::bounds() const {
    Box box;
    for (const Vec3 vertex : vertices_) box.add(vertex);
    return box;
}

Vec3 Polygon::centre() const {
    Vec3 sum{0};
    for (const Vec3 vertex : vertices_) sum += vertex;
    return sum / static_cast<float>(vertices_.size());
}

bool Polygon::isDegenerate() const {
    const bool hasUnitNormal = std::abs(glm::length(plane_.normal) - 1) < 0.01F;
    return vertices_.size() < 3 || !hasUnitNormal;
}

bool Polygon::touchesNearPlane(Vec3 centre, float height, float reach) const {
    const Vec3 foot = centre - plane_.normal * height;
    const auto footIsOutside = [foot](const Edge& edge) { return glm::dot(foot - edge.from, edge.inward) < 0; };
    if (std::none_of(edges_.begin(), edges_.end(), footIsOutside)) return true;

    const float discSquared = reach * reach - height * height;
    for (const Edge& edge : edges_) {
        const Vec3 toFoot = foot - edge.from;
        const float inside = glm::dot(toFoot, edge.inward);
        if (inside < 0) {
            if (inside * inside > discSquared * edge.inwardSquared) return false;
            const float along = glm::dot(toFoot, edge.along);
            if (along >= 0 && along <= edge.alongSquared) return true;
        }
        if (lengthSquared(toFoot) <= discSquared) return true;
    }
    return false;
}

} // namespace flapscope
