#include "replay/origins.hpp"

#include "replay/recorded.hpp"

#include <algorithm>
#include <utility>

namespace flapscope {
namespace {

bool isNearInPlan(const Box& box, Vec3 point, float margin) {
    return box.padded(margin).contains({point.x, point.y, box.low.z});
}

Box boundsOfCell(CellId id, const World* world) {
    if (isLandCell(id)) return landCellSquare(id);
    const Cell* cell = world != nullptr ? world->find(id) : nullptr;
    return cell != nullptr ? cell->bounds : Box{};
}

} // namespace

Origins::Origins(const FrameTable& frames, const World* world) {
    constexpr float farthestFromCell = 48; // Metres: more than any boom but the map's, and far less than a landblock.
    CellId lastCell = CellId::None;
    Box bounds;
    for (std::size_t row = 0; row < frames.size(); ++row) {
        const CellId cell = anchorCell(frames, row);
        if (cell != std::exchange(lastCell, cell)) bounds = boundsOfCell(cell, world);
        if (bounds.empty()) continue;
        auto position = frames.get(field::player, row);
        if (!position) position = frames.get(field::pivot, row);
        if (!position) position = frames.get(field::eye, row);
        if (!position || isNearInPlan(bounds, *position - spans_.back().offset, farthestFromCell)) continue;

        const Vec3 blocks = glm::round((*position - bounds.centre()) / landblockSize);
        const Vec3 offset = Vec3{blocks.x, blocks.y, 0} * landblockSize + 0.0F; // Adding zero turns -0 into 0.
        const bool onMap = glm::length(offset) < 2 * landblocksPerSide * landblockSize;
        if (!onMap || !isNearInPlan(bounds, *position - offset, farthestFromCell)) continue;
        if (spans_.back().first == row) spans_.pop_back();
        spans_.push_back({static_cast<Row>(row), offset});
    }
}

Vec3 Origins::offsetAt(std::size_t row) const {
    if (spans_.size() == 1) return spans_.front().offset;
    return std::prev(std::ranges::upper_bound(spans_, row, {}, &Span::first))->offset;
}

bool isAtCell(const Cell& cell, Vec3 pivot) {
    constexpr float margin = 5; // Metres. The pivot is above the feet, and the client's cell can lag by a step.
    if (cell.indoor == nullptr) return isNearInPlan(cell.bounds, pivot, margin);
    return cell.bounds.empty() || cell.bounds.padded(margin).contains(pivot);
}

} // namespace flapscope
