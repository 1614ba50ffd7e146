#pragma once

#include "physics/polygon_set.hpp"
#include "physics/terrain.hpp"

#include <map>
#include <memory>
#include <optional>
#include <string>

namespace flapscope {

/// The geometry of an indoor cell in its own frame. Many cells share one.
struct CellShape {
    PolygonSet collision;
    std::vector<Plane> volume;     ///< The cell is what lies in front of them all.
    std::vector<Polygon> openings; ///< Portal polygons, and for an unwalled cell its drawn walls.
    Box bounds;
    bool walled = true; ///< False for a room that only its building's shell encloses.

    [[nodiscard]] const Polygon* opening(std::uint16_t id) const;
};

struct Portal {
    static constexpr std::uint16_t outdoors = 0xFFFF;
    std::uint16_t otherCell = outdoors; ///< Low word, in the same landblock.
    std::uint16_t polygon = 0;
    bool inFront = true; ///< This cell lies on the front side of the polygon.
};

struct IndoorCell {
    Pose pose; ///< In its landblock.
    std::shared_ptr<const CellShape> shape;
    std::vector<Portal> portals;
    std::vector<CellId> visible;
    bool seenOutside = false;
};

/// What a GfxObj or Setup collides as: its meshes if it has any, else its cylinders, else its spheres.
struct Model {
    struct Mesh {
        std::shared_ptr<const PolygonSet> polygons;
        Pose pose;
        bool firstPart = true; ///< A building collides with its first part only.
    };
    std::vector<Mesh> meshes;
    std::vector<Cylinder> cylinders;
    std::vector<Sphere> spheres;
};

/// Bits of an object's physics state.
namespace object_state {
constexpr std::uint32_t fixed = 0x1;
constexpr std::uint32_t ethereal = 0x4;
constexpr std::uint32_t ignoreCollisions = 0x10;
constexpr std::uint32_t missile = 0x40;
} // namespace object_state

struct Placement {
    ModelId model = ModelId::None;
    CellId cell = CellId::None; ///< The indoor cell that it stands in, or any land cell of its landblock.
    Pose pose;                  ///< In that landblock.
    std::uint32_t state = object_state::fixed;
    bool creature = false;
};

struct BuildingPlacement {
    LandblockId landblock{};
    Pose pose;
    std::optional<ModelId> shell; ///< Empty for a building known only from dumps of its cells.
    std::vector<CellId> entrances;
};

struct Landblock {
    Terrain terrain;
    /// Dumps say nothing of the outdoors. This ground is only there so that an eye can leave by a door.
    bool standIn = false;
};

/// For each of a player's cells, a box around every sphere swept from it, relative to the cell's landblock.
using WorldReach = std::map<CellId, Box>;

/// A world as its files describe it. Whatever is referred to but absent is missing geometry, not an error.
struct WorldParts {
    std::map<CellId, IndoorCell> cells;
    std::map<LandblockId, Landblock> landblocks;
    std::map<ModelId, Model> models;
    std::vector<Placement> objects;
    std::vector<BuildingPlacement> buildings;
    std::map<CellId, std::string> names; ///< Such as "cellar".
    std::optional<WorldReach> reach;     ///< Set for an extract. Beyond it, things are absent without a trace.
};

} // namespace flapscope
