#pragma once

#include "physics/shapes.hpp"

namespace flapscope {

/// Whether the space in front of all the planes is bounded, and every corner of it lies on one of the polygons.
bool isEnclosed(const std::vector<Plane>& volume, const std::vector<Polygon>& polygons);

} // namespace flapscope
