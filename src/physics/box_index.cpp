#include "physics/box_index.hpp"

namespace flapscope {

BoxIndex::BoxIndex(const std::vector<Box>& boxes) : groups_((boxes.size() + 63) / 64) {
    Box bounds;
    for (const Box& box : boxes) bounds.add(box);
    if (bounds.empty()) return;

    // The outermost slabs stay empty, so a query beyond the bounds finds nothing.
    const Vec3 slabSize = glm::max(bounds.size(), Vec3{0.1F}) / (slabCount - 2.1F);
    origin_ = WideVec(bounds.low - slabSize * 1.05F).lanes;
    slabsPerMetre_ = WideVec(1.0F / slabSize).lanes;

    for (std::size_t index = 0; index < boxes.size(); ++index) {
        if (boxes[index].empty()) continue;
        Group& group = groups_[index / 64];
        const std::uint64_t bit = std::uint64_t{1} << (index % 64);
        const auto first = slabsOf(WideVec(boxes[index].low).lanes);
        const auto last = slabsOf(WideVec(boxes[index].high).lanes);
        for (int axis = 0; axis < 3; ++axis) {
            for (int slab = first[axis]; slab < slabCount; ++slab) group.startedBy[axis][slab] |= bit;
            for (int slab = 0; slab <= last[axis]; ++slab) group.endingFrom[axis][slab] |= bit;
        }
    }
}

} // namespace flapscope
