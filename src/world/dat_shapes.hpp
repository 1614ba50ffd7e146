#pragma once

#include "base/bytes.hpp"
#include "physics/world_parts.hpp"

/// The records of client_portal.dat that hold polygons. Each reader starts just after the record's id.
namespace flapscope::dat {

using Vertices = std::map<std::uint16_t, Vec3>;
/// Vertex ids by polygon id.
using PolygonTable = std::map<std::uint16_t, std::vector<std::uint16_t>>;

/// The shape that many cells share, as stored. Its numbers are checked when a cell first needs it.
struct CellStruct {
    Vertices vertices;
    PolygonTable drawn;
    PolygonTable collision;
    std::vector<Plane> volume;
    std::vector<BspNode> tree; ///< Its leaves hold polygon ids, not yet indices.
};
using Environment = std::map<std::uint32_t, CellStruct>;

Environment readEnvironment(ByteReader& in);
std::shared_ptr<const CellShape> shapeOf(const CellStruct& source, const std::vector<std::uint16_t>& portalPolygons);

/// Null for a GfxObj without physics.
std::shared_ptr<const PolygonSet> readGfxObj(ByteReader& in);

} // namespace flapscope::dat
