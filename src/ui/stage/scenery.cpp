#include "ui/stage/scenery.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <numbers>

namespace flapscope::ui {
namespace {

void addFace(Piece& piece, std::vector<Vec3> vertices, Vec3 normal, Surface surface) {
    for (const Vec3 vertex : vertices) piece.bounds.add(vertex);
    const Plane plane{normal, -glm::dot(normal, vertices.front())};
    piece.faces.push_back({std::move(vertices), plane, surface, std::nullopt});
}

Face& addPolygon(Piece& piece, const Polygon& polygon, const Pose& pose, Vec3 shift, Surface surface) {
    std::vector<Vec3> vertices = polygon.vertices();
    for (Vec3& vertex : vertices) vertex = pose.toParent(vertex) + shift;
    addFace(piece, std::move(vertices), pose.rotation * polygon.plane().normal, surface);
    piece.faces.back().polygon = polygon.id();
    return piece.faces.back();
}

/// Turns a profile of (radius, height) points, bottom first, about the vertical through `foot`.
void addLathe(Piece& piece, Vec3 foot, std::span<const glm::vec2> profile) {
    constexpr int sectors = 16;
    const auto turned = [](glm::vec2 point, float sector) {
        const float angle = sector * 2 * std::numbers::pi_v<float> / sectors;
        return Vec3(point.x * std::cos(angle), point.x * std::sin(angle), point.y);
    };
    for (std::size_t i = 0; i + 1 < profile.size(); ++i) {
        const glm::vec2 along = profile[i + 1] - profile[i];
        if (glm::length(along) < epsilon) continue;
        for (int sector = 0; sector < sectors; ++sector) {
            const auto at = static_cast<float>(sector);
            addFace(piece,
                    {foot + turned(profile[i], at), foot + turned(profile[i], at + 1),
                     foot + turned(profile[i + 1], at + 1), foot + turned(profile[i + 1], at)},
                    glm::normalize(turned({along.y, -along.x}, at + 0.5F)), Surface::Object);
        }
    }
}

Piece cellPiece(const Cell& cell, Vec3 shift) {
    const IndoorCell& indoor = *cell.indoor;
    Piece piece{Surface::Wall, raw(cell.id), indoor.seenOutside};
    for (const Polygon& polygon : indoor.shape->collision.polygons()) {
        addPolygon(piece, polygon, indoor.pose, shift, Surface::Wall);
    }
    for (const Polygon& polygon : indoor.shape->openings) {
        const auto doorway = std::ranges::find(cell.doorways, &polygon, &Cell::Doorway::polygon);
        if (doorway != cell.doorways.end()) {
            addPolygon(piece, polygon, indoor.pose, shift, Surface::Portal).leadsTo = doorway->leadsTo;
        } else if (!indoor.shape->walled) {
            addPolygon(piece, polygon, indoor.pose, shift, Surface::DrawnWall);
        }
    }
    return piece;
}

Piece objectPiece(const Object& object, Surface surface, Vec3 shift) {
    Piece piece{surface, raw(object.model), !object.indoors};
    for (const Model::Mesh& mesh : object.shapes.meshes) {
        for (const Polygon& polygon : mesh.polygons->polygons()) addPolygon(piece, polygon, mesh.pose, shift, surface);
    }
    for (const auto& [foot, radius, height] : object.shapes.cylinders) {
        addLathe(piece, foot + shift, std::array<glm::vec2, 4>{{{0, 0}, {radius, 0}, {radius, height}, {0, height}}});
    }
    for (const auto& [centre, radius] : object.shapes.spheres) {
        std::array<glm::vec2, 9> profile{};
        for (std::size_t i = 0; i < profile.size(); ++i) {
            const float angle = static_cast<float>(i) * std::numbers::pi_v<float> / (profile.size() - 1);
            profile[i] = glm::vec2(std::sin(angle), -std::cos(angle)) * radius;
        }
        addLathe(piece, centre + shift, profile);
    }
    return piece;
}

Piece groundPiece(const Terrain& terrain, CellId id, Vec3 shift) {
    Piece piece{Surface::Terrain, raw(id)};
    for (const auto& [a, b, c] : terrain.triangles(landColumn(id), landRow(id))) {
        addFace(piece, {a + shift, b + shift, c + shift}, glm::normalize(glm::cross(b - a, c - a)), Surface::Terrain);
    }
    return piece;
}

} // namespace

bool Face::surrounds(Vec3 point, float margin) const {
    Vec3 from = vertices.back();
    for (const Vec3 to : vertices) {
        const Vec3 inward = glm::cross(plane.normal, to - from);
        if (glm::dot(point - from, inward) < -margin * glm::length(inward)) return false;
        from = to;
    }
    return true;
}

Scenery Scenery::of(const World& world, LandblockId home) {
    const auto isNear = [home](LandblockId id) {
        return std::abs(blockX(id) - blockX(home)) <= 1 && std::abs(blockY(id) - blockY(home)) <= 1;
    };
    Scenery scenery{home, {}};
    std::vector<Piece>& pieces = scenery.pieces;
    // A dungeon overlaps the one next door, so of the neighbours only what is seen from outdoors is taken.
    for (const auto& [id, indoor] : world.parts().cells) {
        if (landblockOf(id) == home || (indoor.seenOutside && isNear(landblockOf(id))))
            pieces.push_back(cellPiece(*world.find(id), blockOffset(landblockOf(id), home)));
    }
    for (const Object& object : world.objects()) {
        if (!object.ignoredByViewer() && (object.indoors ? object.landblock == home : isNear(object.landblock)))
            pieces.push_back(objectPiece(object, Surface::Object, blockOffset(object.landblock, home)));
    }
    for (const Building& building : world.buildings()) {
        if (isNear(building.shell.landblock))
            pieces.push_back(objectPiece(building.shell, Surface::Shell, blockOffset(building.shell.landblock, home)));
    }
    for (const auto& [id, landblock] : world.parts().landblocks) {
        for (std::uint32_t low = 1; low <= 0x40 && isNear(id) && !landblock.standIn; ++low) {
            pieces.push_back(groundPiece(landblock.terrain, cellIn(id, low), blockOffset(id, home)));
        }
    }
    std::erase_if(pieces, [](const Piece& piece) { return piece.faces.empty(); });
    return scenery;
}

const Face* Scenery::faceOf(const Solids::Hit& hit) const {
    constexpr float margin = 0.01F;
    const bool ground = hit.kind == Solids::Kind::Terrain;
    for (const Piece& piece : pieces) {
        const bool owns = ground ? piece.surface == Surface::Terrain : piece.owner == hit.owner;
        if (!owns || !piece.bounds.padded(margin).contains(hit.point)) continue;
        for (const Face& face : piece.faces) {
            if (!ground && face.polygon != hit.polygon) continue;
            if (std::abs(face.plane.distance(hit.point)) < margin && face.surrounds(hit.point, margin)) return &face;
        }
    }
    return nullptr;
}

std::string faceName(const Scene& scene, const Piece& piece, const Face& face) {
    const std::string polygon = face.polygon ? fmt::format("polygon {} of ", *face.polygon) : "";
    const std::string cell = scene.cellLabel(static_cast<CellId>(piece.owner));
    switch (face.surface) {
    case Surface::Wall: return polygon + cell;
    case Surface::Portal:
        return fmt::format("{}{}, a portal to {}", polygon, cell,
                           face.leadsTo == CellId::None ? "the outdoors" : scene.cellLabel(face.leadsTo));
    case Surface::DrawnWall: return polygon + cell + ", which is only drawn";
    case Surface::Shell: return polygon + "shell " + hexId(piece.owner);
    case Surface::Object: return polygon + "object " + hexId(piece.owner);
    case Surface::Terrain: return "the ground of " + cell;
    }
    return {};
}

} // namespace flapscope::ui
