#pragma once

#include "physics/world_parts.hpp"

namespace flapscope {

/// Lays a scene over what the DAT files gave. A building replaces the shell that stood in its land cell.
void overlayScene(const WorldParts& scene, WorldParts& parts);

/// Lays cell dumps over that, and infers what a dump does not say: the streaming offset of the run that wrote it,
/// the seen-outside flag, and the building that its exits belong to.
void overlayDumps(std::map<CellId, IndoorCell> dumps, WorldParts& parts);

} // namespace flapscope
