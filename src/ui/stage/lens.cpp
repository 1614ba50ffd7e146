#include "ui/stage/lens.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace flapscope::ui {

Lens::Lens(Vec3 position, Vec3 target, float fieldOfView, Pixel size)
    : position_(position), size_(glm::max(size, 1.0F)),
      focalLength_(size_.y / 2 / std::tan(glm::radians(fieldOfView) / 2)),
      nearest_(std::max(0.05F, glm::distance(position, target) / 50)) {
    if (lengthSquared(target - position) > 1e-8F) forward_ = glm::normalize(target - position);
    const Vec3 across = glm::cross(forward_, Vec3(0, 0, 1));
    if (lengthSquared(across) > 1e-8F) right_ = glm::normalize(across);
    up_ = glm::cross(right_, forward_);
}

glm::mat4 Lens::matrix() const {
    const Pixel half = size_ * (nearest_ / focalLength_ / 2);
    return glm::frustum(-half.x, half.x, -half.y, half.y, nearest_, nearest_ * 20'000) *
           glm::translate(glm::lookAt(Vec3(0), forward_, up_), -position_);
}

Pixel Lens::pixelOf(Vec3 point) const {
    const Vec3 offset = point - position_;
    return size_ / 2.0F + Pixel(glm::dot(offset, right_), -glm::dot(offset, up_)) * pixelsPerMetre(point);
}

Vec3 Lens::nearCrossing(Vec3 from, Vec3 to) const {
    return glm::mix(from, to, (nearest_ - depthOf(from)) / (depthOf(to) - depthOf(from)));
}

std::optional<Pixel> Lens::project(Vec3 point) const {
    return depthOf(point) >= nearest_ ? std::optional(pixelOf(point)) : std::nullopt;
}

std::optional<std::pair<Pixel, Pixel>> Lens::project(Vec3 from, Vec3 to) const {
    const auto start = project(from);
    const auto end = project(to);
    if (!start && !end) return std::nullopt;
    return std::pair(start ? *start : pixelOf(nearCrossing(from, to)), end ? *end : pixelOf(nearCrossing(from, to)));
}

std::vector<Pixel> Lens::project(std::span<const Vec3> polygon) const {
    std::vector<Pixel> pixels;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3 next = polygon[(i + 1) % polygon.size()];
        const auto here = project(polygon[i]);
        if (here) pixels.push_back(*here);
        if (here.has_value() != project(next).has_value()) pixels.push_back(pixelOf(nearCrossing(polygon[i], next)));
    }
    return pixels;
}

Ray Lens::rayThrough(Pixel pixel) const {
    const Pixel offset = (pixel - size_ / 2.0F) / focalLength_;
    return {position_, glm::normalize(forward_ + right_ * offset.x - up_ * offset.y)};
}

Vec3 Lens::pointUnder(Pixel pixel, Vec3 like) const {
    const Ray ray = rayThrough(pixel);
    return ray.from + ray.along * (depthOf(like) / glm::dot(ray.along, forward_));
}

void OrbitCamera::orbit(Pixel drag) {
    constexpr float radiansPerPixel = 0.008F;
    yaw -= drag.x * radiansPerPixel;
    pitch = std::clamp(pitch + drag.y * radiansPerPixel, -1.5F, 1.5F);
}

void OrbitCamera::zoom(float factor) {
    distance = std::clamp(distance / factor, 0.8F, 4000.0F);
}

void OrbitCamera::aimAt(Vec3 pivot, Vec3 end, Vec3 openSide) {
    target = glm::mix(pivot, end, 0.4F);
    distance = std::max(11.0F, glm::distance(pivot, end) * 2.5F);
    pitch = 0.52F;
    const Vec3 boom = end - pivot;
    // A little behind square, so that a wall across the boom is not seen edge on.
    constexpr float turn = 2.05F;
    const bool openToTheLeft = glm::cross(boom, openSide - pivot).z >= 0;
    yaw = std::atan2(boom.y, boom.x) + (openToTheLeft ? turn : -turn);
}

Lens OrbitCamera::lens(Pixel size) const {
    const Vec3 away(std::cos(yaw) * std::cos(pitch), std::sin(yaw) * std::cos(pitch), std::sin(pitch));
    return {target + away * distance, target, 42, size};
}

Lens OrbitCamera::topLens(Pixel size) const {
    return {target + Vec3(0, 0, distance * 8), target, 8, size};
}

} // namespace flapscope::ui
