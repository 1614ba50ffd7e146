#include "camera/chase_camera.hpp"

namespace flapscope {
namespace {

constexpr double stiffness = 0.45;
constexpr float settledLookChange = 0.0002F;

} // namespace

Boom Boom::defaultOf(const Port& port) {
    if (!port.longBoom) return {2.61F, 0.291F};
    return {std::hypot(2.75F, 0.825F), std::atan2(0.825F, 2.75F)};
}

Vec3 chaseTarget(Vec3 pivot, float yaw, const Boom& boom) {
    const Vec3 up{0, 0, 1};
    const Vec3 forward{std::cos(yaw), std::sin(yaw), 0};
    const Vec3 right = glm::cross(forward, up);
    const Vec3 ahead = forward * std::cos(boom.orbit) - right * std::sin(boom.orbit);
    return pivot - ahead * (boom.length * std::cos(boom.pitch)) + up * (boom.length * std::sin(boom.pitch));
}

float easeFraction(double frameSeconds) {
    return static_cast<float>(std::clamp(10 * stiffness * frameSeconds, 0.0, 1.0));
}

Vec3 easeEye(Vec3 previousEye, Vec3 target, float fraction, bool lookSettled) {
    const Vec3 candidate = previousEye + (target - previousEye) * fraction;
    return lookSettled && glm::distance(candidate, previousEye) < parkingDistance ? previousEye : candidate;
}

ChaseCamera::Frame ChaseCamera::update(CellId cell, Vec3 feet, float yaw, const Boom& boom, double frameSeconds) {
    const Vec3 pivot = feet + pivotLift;
    const Vec3 target = chaseTarget(pivot, yaw, boom);
    const Vec3 wantedLook = glm::normalize(pivot - target);
    Vec3 sought = target;
    if (eye_) {
        const Vec3 previous = relativeTo(landblockOf(cell), eyeBlock_, *eye_);
        const float fraction = easeFraction(frameSeconds);
        const Vec3 look = glm::normalize(look_ + (wantedLook - look_) * fraction);
        const bool lookSettled = glm::distance(look, look_) < settledLookChange;
        sought = easeEye(previous, target, fraction, lookSettled);
        if (!lookSettled || sought != previous) look_ = look;
    } else {
        look_ = wantedLook;
    }

    const ViewerInput input{cell, feet, pivot, sought};
    const ViewerResult result = updateViewer(world_, port_, input);
    eye_ = result.eye;
    eyeBlock_ = landblockOf(cell);
    return {input, result, result.viewerCell == CellId::None ? cell : result.viewerCell};
}

void ChaseCamera::teleport(CellId cell, Vec3 feet) {
    eye_ = feet;
    eyeBlock_ = landblockOf(cell);
}

} // namespace flapscope
