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
    edges_.resize((vertices_.size() + 3) / 4);
    for (std::size_t slot = 0; slot < edges_.size() * 4; ++slot) {
        const std::size_t i = std::min(slot, vertices_.size() - 1);
        const Vec3 from = i == 0 ? vertices_.back() : vertices_[i - 1];
        FourEdges& edges = edges_[slot / 4];
        edges.from.set(slot % 4, from);
        edges.along.set(slot % 4, vertices_[i] - from);
        edges.inward.set(slot % 4, glm::cross(plane_.normal, vertices_[i] - from));
    }
    for (FourEdges& edges : edges_) {
        edges.alongSquared = edges.along.dot(edges.along);
        edges.inwardSquared = edges.inward.dot(edges.inward);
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

// The disc that the sphere cuts from the plane, against the edges in order. The first edge that is too far away, or
// that the disc meets, decides.
bool Polygon::touchesNearPlane(WideVec centre, float height, float reach) const {
    const auto foot = VectorLanes::repeating(centre - WideVec(plane_.normal) * height);
    const Lanes discSquared(reach * reach - height * height);
    const Lanes zero(0);
    int outsideAny = 0;
    for (const FourEdges& edges : edges_) {
        const VectorLanes toFoot = foot - edges.from;
        const Lanes inside = toFoot.dot(edges.inward);
        const Lanes along = toFoot.dot(edges.along);
        const int outside = isBelow(inside, zero);
        const int tooFar = outside & isBelow(discSquared * edges.inwardSquared, inside * inside);
        const int meets = (outside & isAtMost(zero, along) & isAtMost(along, edges.alongSquared)) |
                          isAtMost(toFoot.dot(toFoot), discSquared);

        outsideAny |= outside;
        const int deciding = tooFar | meets;
        const int firstToDecide = deciding & -deciding;
        if (firstToDecide != 0) return (tooFar & firstToDecide) == 0;
    }
    return outsideAny == 0;
}

} // namespace flapscope
