#pragma once

#include "ui/stage/cutaway.hpp"
#include "ui/stage/heat_map.hpp"

namespace flapscope::ui {

/// The 3D view's geometry, shaded and cut away already, in the order in which it is drawn.
struct Mesh {
    struct Vertex {
        Vec3 position;
        Colour colour;
    };
    using Vertices = std::vector<Vertex>;

    Vertices backdrop; ///< Triangles that hide nothing.
    Vertices ground;   ///< Triangles that give way to a floor in the same plane.
    Vertices solid;    ///< Triangles.
    Vertices glass;    ///< Triangles that are seen through.
    Vertices lines;

    /// Keeps the memory.
    void clear();
    void addScenery(const Scenery& scenery, const Cutaway& cutaway);
    void addHeat(const HeatMap& map, LandblockId home, const Cutaway& cutaway);
    /// Metre squares round the feet, which give scale where there is no floor. `terrain` may be null.
    void addGrid(Vec3 feet, const Terrain* terrain);
};

/// The nearest tile along a ray, of those that addHeat() draws; null if there is none.
const HeatMap::Tile* pickTile(const HeatMap& map, LandblockId home, const Cutaway& cutaway, const Ray& ray);

} // namespace flapscope::ui
