#pragma once

#include "camera/update_viewer.hpp"

/// Builders of small synthetic worlds. Positions are relative to the landblock of the cell that is named.
namespace flapscope::test {

enum class Side : std::uint8_t { West, East, South, North, Floor, Ceiling };

/// A whole side of a room that is a portal instead of a wall.
struct OpenSide {
    Side side;
    CellId leadsTo; ///< None for an exit.
};

/// One side of a box, facing in. Its id is the side's number.
Polygon sideOf(const Box& box, Side side);

/// A box-shaped cell. It sees, and is seen by, every cell already in its landblock.
IndoorCell& addRoom(WorldParts& parts, CellId id, const Box& box, const std::vector<OpenSide>& openSides = {});
void addFlatGround(WorldParts& parts, LandblockId id, float height, bool water = false);
/// A building whose shell is one square through `origin`, 6 m wide and high, facing south.
BuildingPlacement& addWallBuilding(WorldParts& parts, LandblockId id, Vec3 origin);

Placement& addObject(WorldParts& parts, CellId cell, Vec3 origin, Model model);
Placement& addSphere(WorldParts& parts, CellId cell, Vec3 centre, float radius);
Placement& addCylinder(WorldParts& parts, CellId cell, Vec3 foot, float radius, float height);
/// The same square as a wall building's, as a mesh.
Model wallModel();

/// The cottage in captures/cottage. tools/make_demo_world.py gives its measurements.
namespace demo {
constexpr LandblockId landblock{0x8C7A};
constexpr CellId frontDoor = cellIn(landblock, 0x100);
constexpr CellId mainRoom = cellIn(landblock, 0x101);
constexpr CellId innerDoorway = cellIn(landblock, 0x102);
constexpr CellId sideRoom = cellIn(landblock, 0x103);
constexpr CellId hatch = cellIn(landblock, 0x104);
constexpr CellId cellar = cellIn(landblock, 0x105);
constexpr CellId yard = cellIn(landblock, 0x21); ///< The land cell that it stands in.

/// Booms in every direction, from anywhere in each cell and from the yard. Always the same ones.
std::vector<ViewerInput> scatteredInputs(const World& world, std::uint32_t count);
} // namespace demo

} // namespace flapscope::test
