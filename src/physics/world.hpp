#pragma once

#include "physics/clearance.hpp"
#include "physics/world_parts.hpp"

#include <deque>
#include <unordered_map>

namespace flapscope {

/// Geometry that a sweep looked for and the world does not have.
struct Missing {
    enum class Kind : std::uint8_t { Nothing, Cell, Landblock, Model, Shell, Surroundings };
    Kind kind = Kind::Nothing;
    std::uint32_t id = 0; ///< For a Shell, the land cell of the building; for Surroundings, the player's cell.

    static Missing cell(CellId id) {
        return isLandCell(id) ? Missing{Kind::Landblock, raw(landblockOf(id))} : Missing{Kind::Cell, raw(id)};
    }
    explicit operator bool() const { return kind != Kind::Nothing; }
    auto operator<=>(const Missing&) const = default;
};

/// A model in its place, in the frame of its landblock.
struct Object {
    ModelId model = ModelId::None;
    LandblockId landblock{};
    std::uint32_t state = object_state::fixed;
    bool creature = false;
    bool indoors = false;
    Model shapes;
    Box bounds;
    Missing missing;

    /// Upstream's CollisionExemption, for a viewer.
    [[nodiscard]] bool ignoredByViewer() const {
        constexpr std::uint32_t intangible = object_state::ethereal | object_state::ignoreCollisions;
        return creature || (state & object_state::missile) != 0 || (state & intangible) == intangible;
    }
};

struct Building {
    Object shell;
    std::vector<const Cell*> entrances;
    Missing missingEntrance;
};

/// An indoor or land cell, linked to all that a sweep needs from it.
struct Cell {
    struct Doorway {
        const Polygon* polygon;
        Plane plane;           ///< Facing into this cell, in its frame.
        CellId leadsTo;        ///< None for an exit.
        const Cell* neighbour; ///< Null for an exit or a missing cell.
        Plane keepOut;         ///< In the landblock; see planeKeepingOut().
    };

    CellId id = CellId::None;
    const IndoorCell* indoor = nullptr;
    const Landblock* land = nullptr; ///< Set for a land cell only.
    const Building* building = nullptr;
    Box bounds; ///< In its landblock. A land cell's is flat, at z = 0.
    std::vector<Doorway> doorways;
    std::vector<const Cell*> visible;
    std::vector<const Object*> objects;
    Missing missingNeighbour; ///< The first absent cell that its portals or visible list name.

    const PlaneSet* volume = nullptr; ///< Of an indoor cell, in its frame.
    Clearance clearance;

    /// How far a point in its landblock's frame is inside an indoor cell's bounding planes. Negative outside.
    [[nodiscard]] float depth(WideVec point) const { return volume->depth(indoor->pose.toLocal(point)); }
    /// The containment test, which has no tolerance. A cell without portals holds nothing.
    [[nodiscard]] bool holdsAtDepth(float pointDepth) const { return pointDepth >= 0 && !indoor->portals.empty(); }
    [[nodiscard]] bool holds(WideVec point) const { return holdsAtDepth(depth(point)); }
    /// Whether a point is at most `margin` behind every bounding plane.
    [[nodiscard]] bool isWithin(Vec3 point, float margin) const { return depth(point) >= -margin; }
};

/// Linked and unchanging, so any number of threads can sweep through it.
class World {
public:
    explicit World(WorldParts parts);
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    /// Null unless the cell, or for a land cell its landblock, is loaded.
    [[nodiscard]] const Cell* find(CellId id) const {
        const auto found = cells_.find(id);
        return found == cells_.end() ? nullptr : &found->second;
    }
    /// Objects that overlap a land cell whose own landblock is not loaded.
    [[nodiscard]] const std::vector<const Object*>& objectsInUnloaded(CellId id) const;
    [[nodiscard]] const std::vector<const Object*>& shellsOf(LandblockId id) const;
    /// False only in an extract, for a line from the player's cell that it was not cut for.
    [[nodiscard]] bool covers(CellId playerCell, Vec3 from, Vec3 to) const {
        return !parts_.reach || isInReach(playerCell, from, to);
    }

    [[nodiscard]] const WorldParts& parts() const { return parts_; }
    /// In the order of parts().objects and parts().buildings.
    [[nodiscard]] const std::deque<Object>& objects() const { return objects_; }
    [[nodiscard]] const std::deque<Building>& buildings() const { return buildings_; }

private:
    [[nodiscard]] bool isInReach(CellId playerCell, Vec3 from, Vec3 to) const;
    Cell* findMutable(CellId id);
    void link(Cell& cell);
    void addBuilding(const BuildingPlacement& placement);
    void addObject(const Placement& placement);
    [[nodiscard]] Object place(ModelId model, LandblockId landblock, const Pose& pose, bool asShell) const;

    WorldParts parts_;
    std::map<const CellShape*, PlaneSet> volumes_;
    std::unordered_map<CellId, Cell> cells_;
    std::deque<Object> objects_;
    std::deque<Building> buildings_;
    std::map<CellId, std::vector<const Object*>> objectsInUnloaded_;
    std::map<LandblockId, std::vector<const Object*>> shells_;
};

/// A point given relative to landblock `home`, made relative to `block`.
template <class Point> Point relativeTo(LandblockId block, LandblockId home, Point point) {
    return block == home ? point : point - blockOffset(block, home);
}

} // namespace flapscope
