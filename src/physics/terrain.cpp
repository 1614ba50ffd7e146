#include "physics/terrain.hpp"

#include <algorithm>

namespace flapscope {
namespace {

struct GridPosition {
    int column;
    int row;
    float u; ///< 0..1 eastwards within the cell.
    float v;
};

GridPosition gridPosition(Vec3 point) {
    const float x = std::min(std::max(0.0F, point.x / landCellSize), 7.999F);
    const float y = std::min(std::max(0.0F, point.y / landCellSize), 7.999F);
    const int column = static_cast<int>(x);
    const int row = static_cast<int>(y);
    return {column, row, x - static_cast<float>(column), y - static_cast<float>(row)};
}

std::size_t vertexIndex(int x, int y) {
    return static_cast<std::size_t>(x) * 9 + static_cast<std::size_t>(y);
}

std::size_t firstPlaneIndex(int column, int row) {
    return static_cast<std::size_t>(column) * 16 + static_cast<std::size_t>(row) * 2;
}

} // namespace

std::uint32_t terrainSplitHash(std::uint32_t x, std::uint32_t y) {
    return x * y * 0x0CCAC033U - x * 0x421BE3BDU + y * 0x6C1AC587U - 0x519B8F25U;
}

Terrain::Terrain(LandblockId id, const Heights& heights, const Types& types)
    : id_(id), heights_(heights), types_(types) {
    for (int column = 0; column < landCellsPerSide; ++column) {
        for (int row = 0; row < landCellsPerSide; ++row) {
            std::size_t index = firstPlaneIndex(column, row);
            for (const Triangle& triangle : triangles(column, row)) {
                planes_[index++] = Polygon(0, {triangle.begin(), triangle.end()}).plane();
            }
        }
    }
}

Terrain Terrain::flat(LandblockId id, float height, bool water) {
    Heights heights;
    heights.fill(height);
    Types types;
    types.fill(water ? waterType : 0);
    return {id, heights, types};
}

bool Terrain::splitsSouthWestToNorthEast(int column, int row) const {
    const auto x = static_cast<std::uint32_t>(blockX(id_) * landCellsPerSide + column);
    const auto y = static_cast<std::uint32_t>(blockY(id_) * landCellsPerSide + row);
    return terrainSplitHash(x, y) >> 31U != 0;
}

std::array<Terrain::Triangle, 2> Terrain::triangles(int column, int row) const {
    const auto vertex = [&](int x, int y) {
        return Vec3{static_cast<float>(x) * landCellSize, static_cast<float>(y) * landCellSize,
                    heights_[vertexIndex(x, y)]};
    };
    const Vec3 southWest = vertex(column, row);
    const Vec3 southEast = vertex(column + 1, row);
    const Vec3 northEast = vertex(column + 1, row + 1);
    const Vec3 northWest = vertex(column, row + 1);
    if (splitsSouthWestToNorthEast(column, row)) {
        return {{{southWest, southEast, northEast}, {southWest, northEast, northWest}}};
    }
    return {{{southWest, southEast, northWest}, {northEast, northWest, southEast}}};
}

const Plane& Terrain::planeUnder(Vec3 point) const {
    const auto [column, row, u, v] = gridPosition(point);
    const bool southern = splitsSouthWestToNorthEast(column, row) ? u > v : u + v <= 1;
    return planes_[firstPlaneIndex(column, row) + (southern ? 0 : 1)];
}

float Terrain::heightUnder(Vec3 point) const {
    const Plane& plane = planeUnder(point);
    return -plane.distance({point.x, point.y, 0}) / plane.normal.z;
}

float Terrain::waterDepthUnder(Vec3 point) const {
    const GridPosition at = gridPosition(point);
    const auto isWater = [&](bool east, bool north) {
        const unsigned type = types_[vertexIndex(at.column + (east ? 1 : 0), at.row + (north ? 1 : 0))] >> 2U & 0x1FU;
        return type >= 0x10 && type <= 0x14;
    };
    const std::array corners{isWater(false, false), isWater(true, false), isWater(false, true), isWater(true, true)};
    const auto wetCorners = std::ranges::count(corners, true);
    if (wetCorners == 0) return 0;
    if (wetCorners == 4) return 0.9F;
    return isWater(at.u >= 0.5F, at.v >= 0.5F) ? 0.45F : 0.1F;
}

int landGridIndex(float metres) {
    constexpr float offTheMap = 4096; // Keeps the conversion defined for any input, NaN included.
    return static_cast<int>(std::min(std::max(-offTheMap, std::floor(metres / landCellSize)), offTheMap));
}

CellId landCellAt(LandblockId home, int column, int row) {
    const int x = blockX(home) * landCellsPerSide + column;
    const int y = blockY(home) * landCellsPerSide + row;
    if (x < 0 || y < 0 || !isOnMap(x / landCellsPerSide, y / landCellsPerSide)) return CellId::None;
    const int low = 1 + x % landCellsPerSide * landCellsPerSide + y % landCellsPerSide;
    return cellIn(landblockAt(x / landCellsPerSide, y / landCellsPerSide), static_cast<std::uint32_t>(low));
}

Box landCellSquare(CellId id) {
    const Vec3 corner = Vec3{landColumn(id), landRow(id), 0} * landCellSize;
    return {corner, corner + Vec3{landCellSize, landCellSize, 0}};
}

} // namespace flapscope
