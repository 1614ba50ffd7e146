#pragma once

#include "analysis/study.hpp"

namespace flapscope::ui {

enum class Surface : std::uint8_t {
    Wall, ///< A cell's collision polygon, be it a floor or a ceiling.
    Portal,
    DrawnWall, ///< Seen in the game, but nothing collides with it.
    Shell,
    Object,
    Terrain,
};

/// Convex, and counter-clockwise seen from the front.
struct Face {
    std::vector<Vec3> vertices;
    Plane plane;
    Surface surface = Surface::Wall;
    std::optional<std::uint16_t> polygon; ///< Empty for terrain, and for a facet of a round object.
    CellId leadsTo = CellId::None;        ///< For a portal; None for an exit.

    /// For a point in its plane.
    [[nodiscard]] bool surrounds(Vec3 point, float margin) const;
};

/// A cell, a shell, an object or the ground of a land cell.
struct Piece {
    Surface surface = Surface::Wall;
    std::uint32_t owner = 0; ///< A cell or model id.
    bool seenOutside = true;
    Box bounds{};
    std::vector<Face> faces{};
};

/// All that can be seen from one landblock, as faces in its frame.
struct Scenery {
    LandblockId home{};
    std::vector<Piece> pieces;

    static Scenery of(const World& world, LandblockId home);
    /// Null if there is none.
    [[nodiscard]] const Face* faceOf(const Solids::Hit& hit) const;
};

/// "polygon 3 of 0xA9B40171 (cellar)", "portal from ... to ...", ...
std::string faceName(const Scene& scene, const Piece& piece, const Face& face);

} // namespace flapscope::ui
