#include "physics/collide.hpp"

namespace flapscope {
namespace {

constexpr float noEstimate = 1;

// CPolygon::adjust_sphere_to_poly (0x538170)
float planeTime(const Plane& plane, Vec3 start, Vec3 motion, float radius) {
    const float height = plane.distance(start);
    if (std::abs(height) < radius) return noEstimate;
    const float approach = glm::dot(motion, plane.normal);
    if (std::abs(approach) <= epsilon) return 0;
    return ((height < 0 ? -radius : radius) - height) / approach;
}

// BSPTREE::adjust_to_plane (0x539BF0): finds a fraction of the motion at which nothing blocks. Touches that do not
// block are ignored, so a back face shortens the step by under 2% and is met again.
class Clip {
public:
    /// `atEnd` is what the whole motion touches.
    Clip(const PolygonSet& set, WideVec start, WideVec motion, float radius, const PolygonSet::Touch& atEnd)
        : set_(set), start_(start), motion_(motion), radius_(radius), atHigh_(atEnd) {}

    std::optional<float> unblockedFraction() {
        if (!aim()) return std::nullopt;
        if (low_ == 0 || !isBlockedAtEveryMidpoint()) bisect();
        return static_cast<float>(low_);
    }

private:
    static constexpr double precision = 0.02;

    [[nodiscard]] WideVec pointAt(double t) const { return start_ + motion_ * static_cast<float>(t); }
    [[nodiscard]] PolygonSet::Touch queryAt(double t) const { return set_.query(pointAt(t), motion_, radius_); }
    [[nodiscard]] bool isSurelyBlockedAt(double t) const {
        return atHigh_.blocked && set_.surelyMeets(*atHigh_.recorded, pointAt(t), radius_);
    }

    bool aim() {
        for (; budget_ > 0; --budget_) {
            const float t = planeTime(atHigh_.recorded->plane(), start_, motion_, radius_);
            if (t == noEstimate) return true;
            const PolygonSet::Touch touch = queryAt(t);
            if (!touch.blocked) {
                low_ = t;
                return true;
            }
            high_ = t;
            atHigh_ = touch;
        }
        return false;
    }

    void bisect() {
        do {
            const double middle = (low_ + high_) / 2;
            (isSurelyBlockedAt(middle) || queryAt(middle).blocked ? high_ : low_) = middle;
        } while (!(high_ - low_ < precision) && --budget_ > 0);
    }

    // The usual case, in which bisecting would leave the aim as it is. The centres that a polygon blocks form a convex
    // set, so if that holds the high end and a point below the last midpoint, it holds every midpoint.
    [[nodiscard]] bool isBlockedAtEveryMidpoint() const {
        const double belowLast = low_ + std::min(high_ - low_, precision) / 2;
        return high_ > low_ && isSurelyBlockedAt(belowLast);
    }

    const PolygonSet& set_;
    WideVec start_;
    WideVec motion_;
    float radius_;
    PolygonSet::Touch atHigh_;
    double low_ = 0;
    double high_ = 1;
    int budget_ = 15;
};

/// When |offset + t * motion| equals `distance`: the smaller root, or the larger if that is negative.
std::optional<float> contactTime(Vec3 offset, Vec3 motion, float distance) {
    const float motionSquared = lengthSquared(motion);
    if (motionSquared < epsilon) return std::nullopt;
    const float closing = -glm::dot(offset, motion);
    const float discriminant = closing * closing - (lengthSquared(offset) - distance * distance) * motionSquared;
    if (discriminant < 0) return std::nullopt;
    const float root = std::sqrt(discriminant);
    return (closing - root < 0 ? closing + root : closing - root) / motionSquared;
}

Response stopAt(const Step& step, float t, Vec3 normal) {
    return {Answer::Adjusted, normal, step.motion() * t - step.motion()};
}

Vec3 horizontal(Vec3 v) {
    return {v.x, v.y, 0};
}

} // namespace

// BSPTREE::collide_with_pt, in the set's own frame. The radius is scaled and epsilon is not.
Response collidePolygons(const PolygonSet& set, const Pose& pose, WideVec accepted, WideVec trial, bool clipToContact) {
    const float radius = viewerRadiusIn(pose);
    const WideVec start = pose.toLocal(accepted);
    const WideVec end = pose.toLocal(trial);
    const WideVec motion = end - start;
    const PolygonSet::Touch touch = set.query(end, motion, radius);
    const Polygon* first = touch.recorded;
    if (first == nullptr) return {};

    const auto fraction = clipToContact ? Clip(set, start, motion, radius, touch).unblockedFraction() : std::nullopt;
    if (!fraction) return {.answer = Answer::Collided, .polygon = first};
    return {Answer::Adjusted, pose.rotation * first->plane().normal,
            pose.offsetToParent(start + motion * *fraction - end), first};
}

// CSphere::collide_with_point (0x537230)
Response collideSphere(const Sphere& sphere, const Step& step, bool contactRule) {
    const float apart = sphere.radius + viewerRadius;
    if (!(lengthSquared(step.trial - sphere.centre) <= (apart - epsilon) * (apart - epsilon))) return {};

    // The published C# client has a sign error that always ends here.
    const Vec3 offset = step.accepted - sphere.centre;
    if (!contactRule || lengthSquared(offset) - apart * apart < epsilon) return {Answer::Collided};

    const auto t = contactTime(offset, step.motion(), apart);
    if (!t || *t < epsilon || *t > 1) return {Answer::Collided};
    return stopAt(step, *t, (offset + step.motion() * *t) / apart);
}

// CCylSphere::collide_with_point (0x53ACB0)
Response collideCylinder(const Cylinder& cylinder, const Step& step) {
    const float apart = cylinder.radius + viewerRadius;
    const auto nearAxis = [&](Vec3 v) { return lengthSquared(horizontal(v)) <= (apart - epsilon) * (apart - epsilon); };
    const auto inBand = [&](Vec3 v) {
        return std::abs(v.z - cylinder.height / 2) <= cylinder.height / 2 + viewerRadius - epsilon;
    };
    if (!nearAxis(step.trial - cylinder.foot) || !inBand(step.trial - cylinder.foot)) return {};

    const Vec3 offset = step.accepted - cylinder.foot;
    const Vec3 motion = step.motion();
    if (nearAxis(offset)) {
        if (std::abs(motion.z) < epsilon) return {Answer::Collided};
        const bool rising = motion.z > 0;
        const float t = (rising ? -(offset.z + viewerRadius) : cylinder.height + viewerRadius - offset.z) / motion.z;
        if (t < 0 || t > 1) return {Answer::Collided};
        return stopAt(step, t, {0, 0, rising ? -1 : 1});
    }
    const auto t = contactTime(horizontal(offset), horizontal(motion), apart);
    if (!t || *t < 0 || *t > 1) return {Answer::Collided};
    const Vec3 normal = horizontal(offset + motion * *t) / apart;
    // From above or below the band, both upstream clients move the centre backwards: a sign error.
    return stopAt(step, inBand(offset) || std::abs(motion.z) <= epsilon ? *t : -*t, normal);
}

Response pushUpFromTerrain(const Terrain& terrain, const Step& step) {
    const Plane& plane = terrain.planeUnder(step.trial);
    const float gap = plane.distance(step.trial - Vec3{0, 0, viewerRadius}) + terrain.waterDepthUnder(step.trial);
    if (gap > epsilon) return {};
    if (gap >= -epsilon) return {Answer::Clear, plane.normal};
    return {Answer::Adjusted, plane.normal, {0, 0, -gap / plane.normal.z}};
}

Response pullBackFromTerrain(const Terrain& terrain, const Step& step, bool startedOutdoors) {
    const Plane& plane = terrain.planeUnder(step.trial);
    const float gap = plane.distance(step.trial) - viewerRadius;
    if (gap > -epsilon) return {};
    const float t = gap / glm::dot(step.motion(), plane.normal);
    if (!(t > 0 && t <= 1) && !startedOutdoors) return {};
    // A step along the ground and under it divides by zero. What upstream then does is not known; an eye must be
    // finite.
    const Vec3 shift = step.motion() * -t;
    return {Answer::Clear, plane.normal, isFinite(shift) ? shift : Vec3{0}};
}

} // namespace flapscope
