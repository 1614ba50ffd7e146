#pragma once

#include "physics/world.hpp"

#include <set>

namespace flapscope {

/// Exact questions about a world's polygons. There are no steps, trees or cell lists here, so the answers do not
/// share a fault with the sweep.
class Solids {
public:
    enum class Kind : std::uint8_t {
        CellPolygon,
        Furniture,
        OutdoorObject,
        Shell,
        Terrain,
        Unknown, ///< An opening beyond which the world has nothing.
    };
    struct Hit {
        Kind kind = Kind::CellPolygon;
        std::uint32_t owner = 0; ///< A cell or model id.
        std::uint16_t polygon = 0;
        Vec3 point{0};
        Vec3 normal{0};
        float distance = 0; ///< From the start of the line, or from the point.
    };

    using Grounds = std::map<LandblockId, std::shared_ptr<const PolygonSet>>;

    /// All that can be met from one landblock, in its frame.
    class Region {
    public:
        Region(const World& world, LandblockId home, const Grounds& grounds);

        /// The first polygon that a line passes through, with both ends over `margin` from its plane. Terrain and
        /// shells do not count where they run through a room. Unknown only if the line meets nothing known.
        [[nodiscard]] std::optional<Hit> crossing(Vec3 from, Vec3 to, float margin) const;
        /// The nearest polygon within `reach`, by the same rule.
        [[nodiscard]] std::optional<Hit> nearest(Vec3 point, float reach) const;
        [[nodiscard]] bool touchesRoundObject(Vec3 point, float reach) const;
        /// An indoor cell that holds the point, give or take `margin`.
        [[nodiscard]] const Cell* indoorCellAt(Vec3 point, float margin) const;

    private:
        struct Piece {
            std::shared_ptr<const PolygonSet> polygons;
            Pose pose;
            Kind kind;
            std::uint32_t owner;
        };
        void addCell(const World& world, const Cell& cell);
        void addObject(const Object& object, Kind kind);
        void addPiece(std::shared_ptr<const PolygonSet> polygons, Pose pose, LandblockId block, Kind kind,
                      std::uint32_t owner);
        [[nodiscard]] bool isInsideRooms(Kind kind, Vec3 before, Vec3 after) const;

        LandblockId home_;
        std::vector<Piece> pieces_;
        std::vector<Box> pieceBounds_;
        BoxIndex pieceIndex_;
        std::vector<const Cell*> cells_;
        BoxIndex cellIndex_;
        std::vector<const Object*> roundObjects_;
    };

    Solids(const World& world, const std::set<LandblockId>& homes);
    /// Null for a landblock that was not asked for, or that the world knows nothing of.
    [[nodiscard]] const Region* region(LandblockId home) const;

private:
    std::map<LandblockId, Region> regions_;
};

} // namespace flapscope
