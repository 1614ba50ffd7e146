#include "world/world_subset.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace flapscope {
namespace {

/// Covers the margin of the cell tests, and inputs that are tried again within their rounding.
constexpr float reachMargin = 0.5F;

/// The test that lists a cell goes by its planes, and is generous beyond sharp corners. So this does too.
bool mayReachInto(const Box& box, const IndoorCell& cell) {
    return std::ranges::all_of(cell.shape->volume, [&](const Plane& plane) {
        const Vec3 normal = cell.pose.rotation * plane.normal;
        return plane.distance(cell.pose.toLocal(box.centre())) + glm::dot(glm::abs(normal), box.size()) / 2 >= 0;
    });
}

bool leadsOutdoors(const Cell& cell) {
    return cell.indoor == nullptr || cell.indoor->seenOutside ||
           std::ranges::count(cell.doorways, CellId::None, &Cell::Doorway::leadsTo) > 0;
}

class Selection {
public:
    explicit Selection(const World& world) : world_(world) {}

    /// Follows every way by which a sweep from `start` can come to list a cell.
    void addReach(CellId start, const Box& swept) {
        home_ = landblockOf(start);
        box_ = swept.empty() ? swept : swept.padded(reachMargin);
        visited_.clear();
        std::vector<const Cell*> pending;
        bool landAdded = false;
        const auto addLandOnce = [&] {
            if (!box_.empty() && !std::exchange(landAdded, true)) addLandCells(pending);
        };
        addShells(home_);
        for (const Object* object : world_.objectsInUnloaded(start)) objects_.insert(object);
        if (!isIndoor(start)) addLandOnce();
        if (const Cell* cell = world_.find(start)) pending.push_back(cell);

        while (!pending.empty()) {
            const Cell& cell = *pending.back();
            pending.pop_back();
            if (!visited_.insert(&cell).second) continue;
            addContents(cell);
            if (leadsOutdoors(cell)) addLandOnce();
            for (const Cell* next : cellsNamedBy(cell)) {
                if (box_.empty() || visited_.contains(next)) continue;
                if (mayReachInto(boxIn(landblockOf(next->id)), *next->indoor)) pending.push_back(next);
            }
        }
    }

    /// An object is listed in a cell by spreading from its own, so the cells on its way are needed as well.
    void addCellsCarryingObjects() {
        const auto consider = [&](CellId id) {
            const Cell& cell = *world_.find(id);
            if (std::ranges::none_of(cell.objects, [&](const Object* each) { return objects_.contains(each); })) return;
            keep(cell);
        };
        for (const auto& entry : world_.parts().cells) consider(entry.first);
        for (const auto& entry : world_.parts().landblocks) {
            for (std::uint32_t low = 1; low <= 0x40; ++low) consider(cellIn(entry.first, low));
        }
    }

    [[nodiscard]] WorldParts parts() const {
        const WorldParts& all = world_.parts();
        const auto isLeftOut = [&](CellId id) { return all.cells.contains(id) && !cells_.contains(id); };
        WorldParts kept;
        kept.names = all.names;
        for (const CellId id : cells_) std::erase_if((kept.cells[id] = all.cells.at(id)).visible, isLeftOut);
        for (const LandblockId id : landblocks_) kept.landblocks.emplace(id, all.landblocks.at(id));

        const auto keepModel = [&](ModelId id) {
            if (const auto found = all.models.find(id); found != all.models.end()) kept.models.insert(*found);
        };
        for (std::size_t i = 0; i < all.objects.size(); ++i) {
            if (!objects_.contains(&world_.objects()[i])) continue;
            kept.objects.push_back(all.objects[i]);
            keepModel(all.objects[i].model);
        }
        for (std::size_t i = 0; i < all.buildings.size(); ++i) {
            if (!objects_.contains(&world_.buildings()[i].shell)) continue;
            std::erase_if(kept.buildings.emplace_back(all.buildings[i]).entrances, isLeftOut);
            keepModel(world_.buildings()[i].shell.model);
        }
        return kept;
    }

private:
    static std::vector<const Cell*> cellsNamedBy(const Cell& cell) {
        std::vector<const Cell*> cells = cell.building != nullptr ? cell.building->entrances : cell.visible;
        for (const Cell::Doorway& doorway : cell.doorways) {
            if (doorway.neighbour != nullptr) cells.push_back(doorway.neighbour);
        }
        return cells;
    }

    [[nodiscard]] Box boxIn(LandblockId block) const { return box_.moved(blockOffset(home_, block)); }

    /// Height is ignored, because terrain can lift the sphere out of the box.
    [[nodiscard]] bool mayMatter(const Object& object) const {
        Box column = boxIn(object.landblock);
        column.low.z = std::numeric_limits<float>::lowest();
        column.high.z = std::numeric_limits<float>::max();
        return object.missing || (!box_.empty() && object.bounds.overlaps(column));
    }

    void keep(const Cell& cell) {
        if (cell.indoor != nullptr) {
            cells_.insert(cell.id);
            return;
        }
        landblocks_.insert(landblockOf(cell.id));
        if (cell.building != nullptr) objects_.insert(&cell.building->shell);
    }

    void addContents(const Cell& cell) {
        keep(cell);
        for (const Cell::Doorway& doorway : cell.doorways) {
            if (doorway.neighbour != nullptr) keep(*doorway.neighbour);
        }
        for (const Object* object : cell.objects) {
            if (cell.indoor != nullptr || mayMatter(*object)) objects_.insert(object);
        }
        if (landblockOf(cell.id) != home_) addShells(landblockOf(cell.id));
    }

    /// The older ports test every shell of the landblock, wherever they are.
    void addShells(LandblockId block) {
        for (const Object* shell : world_.shellsOf(block)) {
            if (mayMatter(*shell)) objects_.insert(shell);
        }
    }

    void addLandCells(std::vector<const Cell*>& pending) const {
        for (const auto& entry : world_.parts().landblocks) {
            const Box box = boxIn(entry.first);
            const int lastColumn = std::min(landGridIndex(box.high.x), landCellsPerSide - 1);
            const int lastRow = std::min(landGridIndex(box.high.y), landCellsPerSide - 1);
            for (int column = std::max(landGridIndex(box.low.x), 0); column <= lastColumn; ++column) {
                for (int row = std::max(landGridIndex(box.low.y), 0); row <= lastRow; ++row) {
                    pending.push_back(world_.find(landCellAt(entry.first, column, row)));
                }
            }
        }
    }

    const World& world_;
    std::set<CellId> cells_;
    std::set<LandblockId> landblocks_;
    std::set<const Object*> objects_; ///< Shells too.

    // Of the reach being added.
    LandblockId home_{};
    Box box_;
    std::set<const Cell*> visited_;
};

/// An extract of an extract reaches no further than either.
WorldReach commonReach(const WorldReach& wanted, const std::optional<WorldReach>& held) {
    WorldReach common;
    for (auto [cell, box] : wanted) {
        if (held && !held->contains(cell)) continue;
        if (held) box = {glm::max(box.low, held->at(cell).low), glm::min(box.high, held->at(cell).high)};
        if (glm::all(glm::lessThanEqual(box.low, box.high))) common.emplace(cell, box);
    }
    return common;
}

} // namespace

WorldParts partsWithin(const World& world, const WorldReach& reach) {
    Selection selection(world);
    for (const auto& [cell, box] : reach) selection.addReach(cell, box);
    selection.addCellsCarryingObjects();
    WorldParts parts = selection.parts();
    parts.reach = commonReach(reach, world.parts().reach);
    return parts;
}

} // namespace flapscope
