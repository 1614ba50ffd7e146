#pragma once

#include "physics/polygon_set.hpp"
#include "physics/terrain.hpp"

#include <optional>

namespace flapscope {

enum class Answer : std::uint8_t { Clear, Adjusted, Collided };

/// One step of the viewer's centre, in the frame of the landblock whose geometry is being tested.
struct Step {
    Vec3 accepted;
    Vec3 trial;

    [[nodiscard]] Vec3 motion() const { return trial - accepted; }
};

/// What a shape makes of a step.
struct Response {
    Answer answer = Answer::Clear;
    std::optional<Vec3> normal{}; ///< Terrain can set this, and move the centre, and still answer Clear.
    Vec3 shift{0};                ///< To add to the trial centre.
    const Polygon* polygon = nullptr;
};

/// The viewer's radius in a frame.
inline float viewerRadiusIn(const Pose& pose) {
    return pose.scale == 1 ? viewerRadius : viewerRadius / pose.scale;
}

Response collidePolygons(const PolygonSet& set, const Pose& pose, WideVec accepted, WideVec trial, bool clipToContact);
Response collideSphere(const Sphere& sphere, const Step& step, bool contactRule);
Response collideCylinder(const Cylinder& cylinder, const Step& step);
Response pushUpFromTerrain(const Terrain& terrain, const Step& step);
Response pullBackFromTerrain(const Terrain& terrain, const Step& step, bool startedOutdoors);

} // namespace flapscope
