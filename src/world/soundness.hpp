#pragma once

#include "physics/world_parts.hpp"

/// What physics assumes of WorldParts. Every loader passes its values through these, which refuse what is not sound.
namespace flapscope::sound {

/// In one model; retail's have tens.
constexpr std::size_t mostShapes = 256;
/// Of one cell; the game counts them in a byte.
constexpr std::size_t mostPortals = 255;
/// Around one cell: above what a dump's polygons and portals, or a BSP, can give.
constexpr std::size_t mostPlanes = 2300;

bool isPlane(const Plane& plane);

Vec3 point(Vec3 value);
Plane plane(const Plane& value);
Pose pose(const Pose& value);
Sphere sphere(const Sphere& value);
Cylinder cylinder(const Cylinder& value);
Terrain terrain(LandblockId id, const Terrain::Heights& heights, const Terrain::Types& types);
/// Nodes with no polygon below them are never visited, so their numbers may be junk, as retail's are.
PolygonSet polygonSet(std::vector<Polygon> polygons, std::vector<BspNode> tree);
Model model(Model value);
CellId indoorCell(CellId id);
CellId anyCell(CellId id);

} // namespace flapscope::sound
