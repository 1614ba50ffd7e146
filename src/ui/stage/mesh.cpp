#include "ui/stage/mesh.hpp"

namespace flapscope::ui {
namespace {

void addFan(Mesh::Vertices& triangles, std::span<const Vec3> corners, Colour colour) {
    for (std::size_t i = 2; i < corners.size(); ++i) {
        for (const Vec3 corner : {corners[0], corners[i - 1], corners[i]}) triangles.push_back({corner, colour});
    }
}

void addLoop(Mesh::Vertices& lines, std::span<const Vec3> corners, Colour colour) {
    Vec3 from = corners.back();
    for (const Vec3 to : corners) {
        lines.push_back({from, colour});
        lines.push_back({to, colour});
        from = to;
    }
}

Colour colourOfPiece(const Piece& piece, const Cutaway& cutaway) {
    constexpr Colour stone = rgb(0x687180);
    switch (piece.surface) {
    case Surface::Terrain: return cutaway.indoors ? rgb(0x1A1F22) : rgb(0x39443F);
    case Surface::Shell: return rgb(0x9A917F);
    case Surface::Object: return rgb(0xA8906A);
    default: break;
    }
    for (std::size_t role = 0; role < cutaway.roles.size(); ++role) {
        if (raw(cutaway.roles[role]) == piece.owner) return mixed(stone, palette::cellRoles[role], 0.42F);
    }
    return stone;
}

/// 0 at the player, and 1 where a piece is lost in the background.
float fadeOfPiece(const Piece& piece, const Cutaway& cutaway) {
    if (piece.surface == Surface::Terrain) return std::min(0.8F, cutaway.distanceTo(piece) / cutaway.reach / 8);
    const bool storeyBelow = cutaway.indoors && piece.bounds.high.z < cutaway.pivot.z - pivotLift.z + 0.1F;
    return std::max(cutaway.distanceTo(piece) / cutaway.reach, storeyBelow ? 0.6F : 0.0F);
}

std::optional<Vec3> shownCentre(const HeatMap::Tile& tile, LandblockId home, const Cutaway& cutaway) {
    const Vec3 centre = tile.centre + blockOffset(tile.landblock, home) + Vec3(0, 0, 0.04F);
    const bool overhead = cutaway.layers.cutAway && cutaway.indoors && centre.z > cutaway.pivot.z;
    if (overhead || glm::distance(centre, cutaway.target) > cutaway.reach) return std::nullopt;
    return centre;
}

} // namespace

void Mesh::clear() {
    for (Vertices* vertices : {&backdrop, &ground, &solid, &glass, &lines}) vertices->clear();
}

void Mesh::addScenery(const Scenery& scenery, const Cutaway& cutaway) {
    const Vec3 light = glm::normalize(Vec3(0.55F, -0.3F, 0.78F));
    for (const Piece& piece : scenery.pieces) {
        const Look ofPiece = cutaway.lookOf(piece);
        if (ofPiece == Look::Hidden) continue;
        const float strength = 1 - fadeOfPiece(piece, cutaway);
        const Colour base = colourOfPiece(piece, cutaway);
        const Colour edge = mixed(base, palette::white, 0.45F);
        for (const Face& face : piece.faces) {
            const Look look = cutaway.lookOf(face, ofPiece);
            if (look == Look::Hidden) continue;
            if (face.surface == Surface::Portal) {
                addFan(glass, face.vertices, withAlpha(palette::sky, 0.06F * strength));
                addLoop(lines, face.vertices, withAlpha(palette::sky, 0.55F * strength));
                continue;
            }
            const float lit = 0.62F + 0.3F * glm::dot(face.plane.normal, light);
            const Colour colour = mixed(palette::backdrop, base, lit * strength);
            if (look == Look::Solid) addFan(face.surface == Surface::Terrain ? ground : solid, face.vertices, colour);
            if (look == Look::Backdrop) addFan(backdrop, face.vertices, colour);
            if (look == Look::Glass)
                addFan(glass, face.vertices,
                       withAlpha(base, (face.surface == Surface::Shell ? 0.05F : 0.16F) * strength));
            if (look == Look::Backdrop) continue;
            const bool bold = look == Look::Solid && face.polygon;
            addLoop(lines, face.vertices, withAlpha(edge, (bold ? 0.5F : 0.17F) * strength));
        }
    }
}

void Mesh::addHeat(const HeatMap& map, LandblockId home, const Cutaway& cutaway) {
    const Vec3 east(map.tileSize * 0.46F, 0, 0);
    const Vec3 north(0, east.x, 0);
    for (const HeatMap::Tile& tile : map.tiles) {
        const auto at = shownCentre(tile, home, cutaway);
        if (!at) continue;
        addFan(solid, std::array{*at - east - north, *at + east - north, *at + east + north, *at - east + north},
               palette::heat(tile.share));
    }
}

void Mesh::addGrid(Vec3 feet, const Terrain* terrain) {
    constexpr int radius = 12;
    const auto vertexAt = [&](int east, int north) {
        Vec3 point(std::floor(feet.x) + static_cast<float>(east), std::floor(feet.y) + static_cast<float>(north),
                   feet.z);
        const bool inBlock = std::min(point.x, point.y) >= 0 && std::max(point.x, point.y) < landblockSize;
        if (terrain != nullptr && inBlock) point.z = terrain->heightUnder(point) + 0.01F;
        const float nearness = terrain != nullptr && !inBlock ? 0 : 1 - glm::distance(point, feet) / radius;
        return Vertex{point, withAlpha(palette::dimText, 0.3F * nearness)};
    };
    for (int across = -radius; across <= radius; ++across) {
        for (int along = -radius; along < radius; ++along) {
            lines.insert(lines.end(), {vertexAt(across, along), vertexAt(across, along + 1), vertexAt(along, across),
                                       vertexAt(along + 1, across)});
        }
    }
}

const HeatMap::Tile* pickTile(const HeatMap& map, LandblockId home, const Cutaway& cutaway, const Ray& ray) {
    const HeatMap::Tile* nearest = nullptr;
    float least = largestCoordinate;
    for (const HeatMap::Tile& tile : map.tiles) {
        const auto centre = shownCentre(tile, home, cutaway);
        if (!centre) continue;
        const float distance = (centre->z - ray.from.z) / ray.along.z;
        const Vec3 miss = glm::abs(ray.from + ray.along * distance - *centre);
        if (distance > 0 && distance < least && std::max(miss.x, miss.y) <= map.tileSize / 2) {
            nearest = &tile;
            least = distance;
        }
    }
    return nearest;
}

} // namespace flapscope::ui
