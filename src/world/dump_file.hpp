#pragma once

#include "physics/world_parts.hpp"
#include "world/json_input.hpp"

namespace flapscope {

/// In each list of a cell dump. The largest cell known has 57.
constexpr std::size_t mostCellPolygons = 1000;

/// What ACDREAM_DUMP_CELLS wrote. The pose may still carry the streaming offset of that run.
struct CellDump {
    CellId id = CellId::None;
    IndoorCell cell;
    bool bounded = true; ///< False if not even its drawn polygons close it.
};
CellDump readCellDump(const JsonValue& document);

/// What ACDREAM_DUMP_GFXOBJS wrote.
struct MeshDump {
    ModelId id = ModelId::None;
    std::shared_ptr<const PolygonSet> polygons;
};
MeshDump readMeshDump(const JsonValue& document);

} // namespace flapscope
