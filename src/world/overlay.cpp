#include "world/overlay.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <set>

namespace flapscope {
namespace {

using IndoorCells = std::map<CellId, IndoorCell>;

/// Upstream's own tests put the ground here, out of the camera's way.
constexpr float standInHeight = -1000;

void ensureGround(LandblockId id, WorldParts& parts) {
    if (!parts.landblocks.contains(id)) parts.landblocks.emplace(id, Landblock{Terrain::flat(id, standInHeight), true});
}

/// The building of each land cell, which is the first placed in it.
class BuildingSites {
public:
    explicit BuildingSites(WorldParts& parts) : parts_(parts) {
        for (std::size_t i = 0; i < parts.buildings.size(); ++i) {
            sites_.emplace(landCellUnder(parts.buildings[i].landblock, parts.buildings[i].pose.origin), i);
        }
    }

    /// Adds one without a shell if the land cell has none.
    BuildingPlacement& at(LandblockId block, const Pose& pose) {
        const auto [site, isNew] = sites_.emplace(landCellUnder(block, pose.origin), parts_.buildings.size());
        if (isNew) parts_.buildings.push_back({block, pose, std::nullopt, {}});
        ensureGround(block, parts_);
        return parts_.buildings[site->second];
    }

private:
    WorldParts& parts_;
    std::map<CellId, std::size_t> sites_;
};

bool hasExit(const IndoorCell& cell) {
    return std::ranges::count(cell.portals, Portal::outdoors, &Portal::otherCell) > 0;
}

Vec3 middleOf(const IndoorCell& cell) {
    return cell.shape->bounds.empty() ? cell.pose.origin : cell.pose.toParent(cell.shape->bounds.centre());
}

/// The game's cells have their building's origin. A hand-made one may have its origin anywhere.
Vec3 buildingOriginOf(const IndoorCell& cell) {
    const Vec3 apart = glm::abs(middleOf(cell) - cell.pose.origin);
    return std::max(apart.x, apart.y) < 2 * landCellSize ? cell.pose.origin : middleOf(cell);
}

/// The whole number of landblocks, east and north, that comes closest to `offset`.
Vec3 wholeLandblocks(Vec3 offset) {
    return Vec3{std::round(offset.x / landblockSize), std::round(offset.y / landblockSize), 0} * landblockSize;
}

/// Takes the streaming offsets out of dumps, one connected group at a time. Two dumps may come from different runs.
class DumpAligner {
public:
    DumpAligner(IndoorCells& dumps, const IndoorCells& known) : dumps_(dumps), known_(known) {
        for (const auto& [id, cell] : dumps) {
            for (const Portal& portal : cell.portals) link(id, cellIn(landblockOf(id), portal.otherCell));
            // A cell in view can be far away, unless it shares this one's origin, as those of one building do.
            for (const CellId other : cell.visible) {
                const IndoorCell* seen = find(other);
                if (seen == nullptr || landblockOf(other) != landblockOf(id)) continue;
                const Vec3 apart = seen->pose.origin - cell.pose.origin;
                if (glm::distance(apart, wholeLandblocks(apart)) < 0.01F) link(id, other);
            }
        }
    }

    /// Returns the groups, which can include cells from the DAT files.
    std::vector<std::vector<CellId>> align() {
        std::vector<std::vector<CellId>> groups;
        for (auto& [id, cell] : dumps_) {
            const auto original = known_.find(id);
            if (original != known_.end())
                cell.pose.origin += wholeLandblocks(middleOf(original->second) - middleOf(cell));
        }
        for (const auto& entry : known_) {
            if (links_.contains(entry.first) && !placed_.contains(entry.first)) groups.push_back(spread(entry.first));
        }
        for (const auto& entry : dumps_) {
            if (placed_.contains(entry.first)) continue;
            groups.push_back(spread(entry.first));
            if (!known_.contains(entry.first)) wrapIntoLandblock(groups.back());
        }
        return groups;
    }

    [[nodiscard]] const IndoorCell* find(CellId id) const {
        for (const IndoorCells* cells : {static_cast<const IndoorCells*>(&dumps_), &known_}) {
            if (const auto found = cells->find(id); found != cells->end()) return &found->second;
        }
        return nullptr;
    }

private:
    void link(CellId a, CellId b) {
        if (find(b) == nullptr) return;
        links_[a].push_back(b);
        links_[b].push_back(a);
    }

    std::vector<CellId> spread(CellId seed) {
        std::vector<CellId> group{seed};
        placed_.insert(seed);
        for (std::size_t i = 0; i < group.size(); ++i) {
            const Vec3 here = middleOf(*find(group[i]));
            for (const CellId other : links_[group[i]]) {
                if (!placed_.insert(other).second) continue;
                group.push_back(other);
                if (known_.contains(other)) continue;
                IndoorCell& cell = dumps_.at(other);
                cell.pose.origin += wholeLandblocks(here - middleOf(cell));
            }
        }
        return group;
    }

    /// A building's origin is in its own landblock. A dungeon can lie anywhere, so it is left as it is.
    void wrapIntoLandblock(const std::vector<CellId>& group) {
        const auto door = std::ranges::find_if(group, [&](CellId id) { return hasExit(dumps_.at(id)); });
        if (door == group.end()) return;
        const Vec3 blocks = glm::floor(buildingOriginOf(dumps_.at(*door)) / landblockSize);
        for (const CellId id : group) dumps_.at(id).pose.origin -= Vec3{blocks.x, blocks.y, 0} * landblockSize;
    }

    IndoorCells& dumps_;
    const IndoorCells& known_;
    std::map<CellId, std::vector<CellId>> links_;
    std::set<CellId> placed_;
};

} // namespace

void overlayScene(const WorldParts& scene, WorldParts& parts) {
    for (const auto& [id, landblock] : scene.landblocks) parts.landblocks.insert_or_assign(id, landblock);
    BuildingSites sites(parts);
    for (const BuildingPlacement& given : scene.buildings) {
        BuildingPlacement& building = sites.at(given.landblock, given.pose);
        building.pose = given.pose;
        building.shell = given.shell;
    }
    for (const Placement& object : scene.objects) {
        parts.objects.push_back(object);
        if (!isIndoor(object.cell)) ensureGround(landblockOf(object.cell), parts);
    }
    parts.models.insert(scene.models.begin(), scene.models.end());
    parts.names = scene.names;
}

void overlayDumps(IndoorCells dumps, WorldParts& parts) {
    DumpAligner aligner(dumps, parts.cells);
    for (const std::vector<CellId>& group : aligner.align()) {
        const bool seenOutside = std::ranges::any_of(
            group, [&](CellId id) { return hasExit(*aligner.find(id)) || aligner.find(id)->seenOutside; });
        for (const CellId id : group) {
            if (const auto dump = dumps.find(id); dump != dumps.end()) dump->second.seenOutside = seenOutside;
        }
    }

    std::set<CellId> entrances;
    for (const BuildingPlacement& building : parts.buildings) {
        entrances.insert(building.entrances.begin(), building.entrances.end());
    }
    BuildingSites sites(parts);
    for (auto& [id, cell] : dumps) {
        if (!isSoundPoint(cell.pose.origin) || !isSoundPoint(buildingOriginOf(cell))) {
            refuse("the dump of cell {} lies more than {} m from its landblock", hexId(id), largestCoordinate);
        }
        if (const auto original = parts.cells.find(id); original != parts.cells.end()) {
            cell.seenOutside = original->second.seenOutside;
        } else if (hasExit(cell) && !entrances.contains(id)) {
            sites.at(landblockOf(id), {buildingOriginOf(cell), cell.pose.rotation}).entrances.push_back(id);
        }
        parts.cells.insert_or_assign(id, std::move(cell));
    }
}

} // namespace flapscope
