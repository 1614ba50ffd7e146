#pragma once

#include "physics/shapes.hpp"

#include <array>

namespace flapscope {

/// The ground of one landblock. Positions are relative to its south-west corner.
class Terrain {
public:
    static constexpr std::size_t vertexCount = 81;
    /// Vertex (x, y), 24 m apart, is element 9x + y.
    using Heights = std::array<float, vertexCount>;
    /// The game's terrain words, of which only the water types matter here.
    using Types = std::array<std::uint16_t, vertexCount>;
    using Triangle = std::array<Vec3, 3>;
    static constexpr std::uint16_t waterType = 0x10U << 2U;

    Terrain(LandblockId id, const Heights& heights, const Types& types);
    static Terrain flat(LandblockId id, float height, bool water = false);

    /// The plane of the triangle under a point.
    [[nodiscard]] const Plane& planeUnder(Vec3 point) const;
    [[nodiscard]] float heightUnder(Vec3 point) const;
    [[nodiscard]] float waterDepthUnder(Vec3 point) const;
    /// The two triangles of a land cell, counter-clockwise from above.
    [[nodiscard]] std::array<Triangle, 2> triangles(int column, int row) const;

    [[nodiscard]] const Heights& heights() const { return heights_; }
    [[nodiscard]] const Types& types() const { return types_; }

private:
    [[nodiscard]] bool splitsSouthWestToNorthEast(int column, int row) const;

    LandblockId id_;
    Heights heights_;
    Types types_;
    std::array<Plane, 128> planes_{};
};

/// Bit 31 picks the diagonal of the land cell at these global grid coordinates.
std::uint32_t terrainSplitHash(std::uint32_t x, std::uint32_t y);

/// The land cell at a column and row counted from `home`'s corner; None beyond the edge of the map.
CellId landCellAt(LandblockId home, int column, int row);
/// The column that holds an x, or the row that holds a y.
int landGridIndex(float metres);
inline CellId landCellUnder(LandblockId home, Vec3 point) {
    return landCellAt(home, landGridIndex(point.x), landGridIndex(point.y));
}
/// A land cell's square within its landblock, at z = 0.
Box landCellSquare(CellId id);

} // namespace flapscope
