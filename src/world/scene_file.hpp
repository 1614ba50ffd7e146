#pragma once

#include "physics/world_parts.hpp"
#include "world/json_input.hpp"

namespace flapscope {

/// Adds what a scene file gives to `scene`, over the ground and names that earlier files gave.
void readScene(const JsonValue& document, WorldParts& scene);

} // namespace flapscope
