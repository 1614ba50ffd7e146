#pragma once

#include "physics/world.hpp"

#include <span>

namespace flapscope {

/// Metres added to the radius at an exit, or at a portal to a missing cell. No test reaches further.
constexpr float missingNeighbourPadding = 0.02F;

/// What a sweep wanted and did not find. This is bookkeeping for the verdict; it never changes the sweep.
struct Gaps {
    Missing reached; ///< The sphere got to where it would be.
    Missing nearby;  ///< It would have been tested, but the sphere stayed in known space.

    void note(Missing missing, bool wasReached) {
        Missing& slot = wasReached ? reached : nearby;
        if (!slot) slot = missing;
    }
};

/// The loaded cells that a sphere is in or near: CObjCell::find_cell_list (pc:308751-308769).
class CellList {
public:
    /// Centres are given relative to landblock `home`.
    CellList(const World& world, LandblockId home, float radius, Gaps& gaps)
        : world_(world), home_(home), radius_(radius), gaps_(gaps) {}
    CellList(const CellList&) = delete;
    CellList& operator=(const CellList&) = delete;

    /// Rebuilds the list, and returns the cell picked to hold `centre`. That can be `primary` although it does not.
    const Cell* rebuild(const Cell& primary, WideVec centre, bool recovery);
    void sortById();

    [[nodiscard]] std::span<const Cell* const> cells() const { return {cells_, size_}; }
    /// Whether the sphere is outdoors or in an exit, and not just near an exit's infinite plane.
    [[nodiscard]] bool isOutdoors() const { return outdoors_; }

private:
    void add(const Cell* cell);
    void addIndoor(const Cell& cell, float depth);
    void addIfReached(const Cell& cell, WideVec centre);
    [[nodiscard]] bool isListed(const Cell* cell) const;
    void addLandCells(WideVec centre);
    void expandIndoor(const Cell& cell, WideVec centre);
    void expandLand(const Cell& cell, WideVec centre);
    const Cell* pick(const Cell& primary, WideVec centre, bool recovery);
    [[nodiscard]] bool reachesAtDepth(float depth) const;
    [[nodiscard]] WideVec inBlockOf(const Cell& cell, WideVec point) const {
        return relativeTo(landblockOf(cell.id), home_, point);
    }

    const World& world_;
    LandblockId home_;
    float radius_;
    Gaps& gaps_;

    // Nearly every list fits in the array, which spares each sweep an allocation.
    std::array<const Cell*, 16> few_;
    std::vector<const Cell*> many_;
    const Cell** cells_ = few_.data();
    std::size_t size_ = 0;

    bool landCellsAdded_ = false;
    bool outdoors_ = false;
    const Cell* holder_ = nullptr; ///< The first indoor cell of the list that holds the centre.
    const Cell* landCellUnder_ = nullptr;
    Missing missingHere_;
};

} // namespace flapscope
