#pragma once

#include <cstdint>

namespace flapscope {

/// Landblock x (bits 31-24), landblock y (23-16), and the cell: 1..0x40 on land, 0x100 and up indoors.
enum class CellId : std::uint32_t { None = 0 };
/// The top half of a cell id.
enum class LandblockId : std::uint16_t {};
/// A GfxObj (0x01......) or a Setup (0x02......).
enum class ModelId : std::uint32_t { None = 0 };

constexpr float landblockSize = 192.0F; ///< Metres.
constexpr float landCellSize = 24.0F;   ///< Metres.
constexpr int landCellsPerSide = 8;
constexpr int landblocksPerSide = 255;

constexpr std::uint32_t raw(CellId id) {
    return static_cast<std::uint32_t>(id);
}
constexpr std::uint32_t raw(LandblockId id) {
    return static_cast<std::uint32_t>(id);
}
constexpr std::uint32_t raw(ModelId id) {
    return static_cast<std::uint32_t>(id);
}

constexpr std::uint32_t lowWord(CellId id) {
    return raw(id) & 0xFFFFU;
}
constexpr bool isIndoor(CellId id) {
    return lowWord(id) >= 0x100;
}
constexpr bool isLandCell(CellId id) {
    return lowWord(id) >= 1 && lowWord(id) <= 0x40;
}

/// True of None as well.
constexpr bool lacksLandblock(CellId id) {
    return raw(id) == lowWord(id);
}
/// A cell written the short way, as in 0174.
constexpr bool isShortId(CellId id) {
    return id != CellId::None && lacksLandblock(id);
}
constexpr LandblockId landblockOf(CellId id) {
    return static_cast<LandblockId>(raw(id) >> 16U);
}
constexpr int blockX(LandblockId id) {
    return static_cast<int>(raw(id) >> 8U);
}
constexpr int blockY(LandblockId id) {
    return static_cast<int>(raw(id) & 0xFFU);
}
constexpr bool isOnMap(int x, int y) {
    return x >= 0 && y >= 0 && x < landblocksPerSide && y < landblocksPerSide;
}
constexpr LandblockId landblockAt(int x, int y) {
    return static_cast<LandblockId>(x * 256 + y);
}
constexpr CellId cellIn(LandblockId block, std::uint32_t low) {
    return static_cast<CellId>(raw(block) << 16U | low);
}

/// Column (east) and row (north) of a land cell within its landblock, each 0..7.
constexpr int landColumn(CellId id) {
    return static_cast<int>(lowWord(id) - 1) / landCellsPerSide;
}
constexpr int landRow(CellId id) {
    return static_cast<int>(lowWord(id) - 1) % landCellsPerSide;
}

} // namespace flapscope
