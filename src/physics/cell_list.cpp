#include "physics/cell_list.hpp"

#include "physics/locate.hpp"

#include <algorithm>
#include <utility>

namespace flapscope {
namespace {

constexpr float reachPadding = 0.01F;

/// -1 or 1 if a sphere at this distance into a land cell overlaps the previous or the next one.
int overlappedSide(float withinCell, float radius) {
    if (withinCell > landCellSize - radius) return 1;
    return withinCell < radius ? -1 : 0;
}

} // namespace

const Cell* CellList::rebuild(const Cell& primary, WideVec centre, bool recovery) {
    size_ = 0;
    cells_ = few_.data();
    landCellsAdded_ = false;
    holder_ = nullptr;
    landCellUnder_ = nullptr;
    missingHere_ = {};
    outdoors_ = primary.indoor == nullptr;
    if (outdoors_) {
        addLandCells(centre);
    } else {
        addIndoor(primary, primary.depth(inBlockOf(primary, centre)));
    }
    for (std::size_t i = 0; i < size_; ++i) { // The list grows on the way.
        const Cell& cell = *cells_[i];
        if (cell.indoor != nullptr) {
            expandIndoor(cell, centre);
        } else {
            expandLand(cell, centre);
        }
    }
    return pick(primary, centre, recovery);
}

void CellList::sortById() {
    if (size_ > 1) std::sort(cells_, cells_ + size_, [](const Cell* a, const Cell* b) { return a->id < b->id; });
}

bool CellList::isListed(const Cell* cell) const {
    for (const Cell* listed : cells()) {
        if (listed == cell) return true;
    }
    return false;
}

void CellList::add(const Cell* cell) {
    if (size_ < few_.size()) {
        few_[size_++] = cell;
        return;
    }
    if (size_ == few_.size()) many_.assign(few_.begin(), few_.end());
    many_.push_back(cell);
    cells_ = many_.data();
    ++size_;
}

void CellList::addIndoor(const Cell& cell, float depth) {
    add(&cell);
    if (holder_ == nullptr && cell.holdsAtDepth(depth)) holder_ = &cell;
}

void CellList::addIfReached(const Cell& cell, WideVec centre) {
    if (isListed(&cell)) return;
    const float depth = cell.depth(inBlockOf(cell, centre));
    if (reachesAtDepth(depth)) addIndoor(cell, depth);
}

bool CellList::reachesAtDepth(float depth) const {
    return depth >= -(radius_ + reachPadding);
}

// CLandCell::add_all_outside_cells (0x533630)
void CellList::addLandCells(WideVec centre) {
    if (std::exchange(landCellsAdded_, true)) return;
    const auto snapped = [](float metres) { return std::abs(metres) < epsilon ? 0.0F : metres; };
    const float x = snapped(Vec3(centre).x);
    const float y = snapped(Vec3(centre).y);
    const int column = landGridIndex(x);
    const int row = landGridIndex(y);
    const auto addLandCell = [&](int east, int north) {
        const CellId id = landCellAt(home_, column + east, row + north);
        const Cell* cell = world_.find(id);
        if (cell != nullptr) add(cell);
        if (id != CellId::None && (cell == nullptr || cell->land->standIn)) {
            missingHere_ = Missing::cell(id);
            gaps_.note(missingHere_, outdoors_);
        }
        return cell;
    };
    landCellUnder_ = addLandCell(0, 0);
    const int east = overlappedSide(x - static_cast<float>(column) * landCellSize, radius_);
    const int north = overlappedSide(y - static_cast<float>(row) * landCellSize, radius_);
    if (east != 0) addLandCell(east, 0);
    if (east != 0 && north != 0) addLandCell(east, north);
    if (north != 0) addLandCell(0, north);
}

// CEnvCell::find_transit_cells. Neither a portal's outline nor its side decides what is listed.
void CellList::expandIndoor(const Cell& cell, WideVec centre) {
    const WideVec point = inBlockOf(cell, centre);
    const float margin = clearanceMargin(cell, point);
    bool nearExitPlane = false;
    for (const Cell::Doorway& doorway : cell.doorways) {
        if (doorway.keepOut.distance(point) > margin) continue;
        if (doorway.neighbour != nullptr) {
            addIfReached(*doorway.neighbour, centre);
            continue;
        }
        const WideVec local = cell.indoor->pose.toLocal(point);
        const float height = doorway.plane.distance(local);
        if (!(height < radius_ + missingNeighbourPadding)) continue;
        const bool inOpening = doorway.polygon->touches(local, radius_ + missingNeighbourPadding);
        if (doorway.leadsTo != CellId::None) {
            missingHere_ = {Missing::Kind::Cell, raw(doorway.leadsTo)};
            gaps_.note(missingHere_, inOpening);
        } else if (std::abs(height) < radius_ + epsilon) {
            nearExitPlane = true;
            outdoors_ = outdoors_ || inOpening;
        }
    }
    if (nearExitPlane) addLandCells(centre);
}

void CellList::expandLand(const Cell& cell, WideVec centre) {
    if (cell.building == nullptr) return;
    for (const Cell* entrance : cell.building->entrances) addIfReached(*entrance, centre);
    const Object& shell = cell.building->shell;
    if (cell.building->missingEntrance) {
        const bool atBuilding = shell.bounds.padded(radius_).contains(relativeTo(shell.landblock, home_, centre));
        gaps_.note(cell.building->missingEntrance, outdoors_ && atBuilding);
    }
}

const Cell* CellList::pick(const Cell& primary, WideVec centre, bool recovery) {
    if (holder_ != nullptr) return holder_;
    if (landCellUnder_ != nullptr && !landCellUnder_->land->standIn) return landCellUnder_;
    gaps_.note(missingHere_, true);
    if (landCellUnder_ != nullptr) return landCellUnder_;

    if (recovery && primary.indoor != nullptr && !reachesAtDepth(primary.depth(inBlockOf(primary, centre)))) {
        if (const Cell* found = findVisibleChildCell(&primary, inBlockOf(primary, centre), ChildSearch::VisibleList)) {
            return found;
        }
    }
    return &primary;
}

} // namespace flapscope
