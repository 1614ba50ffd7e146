#include "ui/stage/cutaway.hpp"

namespace flapscope::ui {
namespace {

constexpr float headroom = 1.0F; ///< Metres above the pivot, beyond which a piece belongs to another storey.

bool crossesBox(Vec3 from, Vec3 along, float length, const Box& box) {
    float enter = 0;
    float leave = length;
    for (int axis = 0; axis < 3; ++axis) {
        if (along[axis] == 0) {
            if (from[axis] < box.low[axis] || from[axis] > box.high[axis]) return false;
            continue;
        }
        const float a = (box.low[axis] - from[axis]) / along[axis];
        const float b = (box.high[axis] - from[axis]) / along[axis];
        enter = std::max(enter, std::min(a, b));
        leave = std::min(leave, std::max(a, b));
    }
    return enter <= leave;
}

} // namespace

float Cutaway::distanceTo(const Piece& piece) const {
    return glm::distance(target, glm::clamp(target, piece.bounds.low, piece.bounds.high));
}

Look Cutaway::lookOf(const Piece& piece) const {
    if (piece.surface == Surface::Terrain) {
        if (!layers.terrain || inDungeon) return Look::Hidden;
        return indoors ? Look::Backdrop : Look::Solid;
    }
    if (distanceTo(piece) > reach) return Look::Hidden;
    const bool isCell = piece.surface == Surface::Wall;
    if (isCell && std::ranges::count(roles, static_cast<CellId>(piece.owner)) > 0) return Look::Solid;
    if (layers.cutAway && indoors && piece.bounds.low.z > pivot.z + headroom) return Look::Hidden;
    if (isCell) return indoors || piece.seenOutside ? Look::Solid : Look::Hidden;
    if (!(piece.surface == Surface::Shell ? layers.shells : layers.objects)) return Look::Hidden;
    const Box bounds = piece.bounds.padded(piece.surface == Surface::Shell ? 0.5F : 0.1F);
    return layers.cutAway && crossesBox(camera, pivot - camera, 1, bounds) ? Look::Glass : Look::Solid;
}

Look Cutaway::lookOf(const Face& face, Look ofPiece) const {
    const bool facesCamera = face.plane.distance(camera) > 0;
    switch (face.surface) {
    case Surface::Portal: return layers.portals ? Look::Glass : Look::Hidden;
    case Surface::DrawnWall: return Look::Outline;
    case Surface::Wall: break;
    default: return facesCamera || ofPiece == Look::Glass ? ofPiece : Look::Hidden;
    }
    // A room's walls face inwards, so the near ones go by themselves. Of the rest, only a face with the player behind
    // it can be in the way.
    if (!facesCamera) return Look::Outline;
    const Vec3 knees = pivot - pivotLift * 0.6F;
    const bool inTheWay = std::min(face.plane.distance(pivot), face.plane.distance(knees)) < 0;
    return layers.cutAway && inTheWay ? Look::Glass : Look::Solid;
}

std::vector<Pick> pickFaces(const Scenery& scenery, const Cutaway& cutaway, const Ray& ray) {
    std::vector<std::pair<Look, Pick>> hits;
    for (const Piece& piece : scenery.pieces) {
        if (!crossesBox(ray.from, ray.along, largestCoordinate, piece.bounds.padded(0.01F))) continue;
        const Look ofPiece = cutaway.lookOf(piece);
        if (ofPiece == Look::Hidden) continue;
        for (const Face& face : piece.faces) {
            const Look look = cutaway.lookOf(face, ofPiece);
            const float distance = -face.plane.distance(ray.from) / glm::dot(face.plane.normal, ray.along);
            if (look == Look::Hidden || look == Look::Outline || !(distance > 0) || !std::isfinite(distance)) continue;
            if (face.surrounds(ray.from + ray.along * distance, 0)) hits.push_back({look, {&piece, &face, distance}});
        }
    }
    std::ranges::stable_sort(
        hits, {}, [](const auto& hit) { return std::pair(hit.first == Look::Backdrop, hit.second.distance); });
    std::vector<Pick> picks;
    for (const auto& [look, pick] : hits) {
        picks.push_back(pick);
        if (look != Look::Glass) break;
    }
    return picks;
}

} // namespace flapscope::ui
