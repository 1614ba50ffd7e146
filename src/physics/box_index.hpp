#pragma once

#include "base/geometry.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace flapscope {

/// Finds which of many boxes a query box may overlap: a few too many, never too few.
///
/// Each axis is cut into slabs, and each slab has two bit masks: the boxes that start at or before it, and those that
/// end at or after it. A query is the AND of six masks.
class BoxIndex {
public:
    BoxIndex() = default;
    explicit BoxIndex(const std::vector<Box>& boxes);

    /// Calls visit(index) in ascending order, until it returns false.
    template <class Visit> void forEachNear(const Box& query, Visit visit) const {
        const Slabs first = slabsOf(query.low);
        const Slabs last = slabsOf(query.high);
        std::size_t base = 0;
        for (const Group& group : groups_) {
            std::uint64_t near = group.startedBy[0][last[0]] & group.endingFrom[0][first[0]] &
                                 group.startedBy[1][last[1]] & group.endingFrom[1][first[1]] &
                                 group.startedBy[2][last[2]] & group.endingFrom[2][first[2]];
            for (; near != 0; near &= near - 1) {
                if (!visit(base + static_cast<std::size_t>(std::countr_zero(near)))) return;
            }
            base += 64;
        }
    }

private:
    static constexpr std::size_t slabCount = 48;
    using Slabs = std::array<std::size_t, 3>;
    using Masks = std::array<std::array<std::uint64_t, slabCount>, 3>;
    struct Group { ///< 64 boxes.
        Masks startedBy{};
        Masks endingFrom{};
    };

    static std::size_t clampedSlab(float slab) { // In this order, NaN gives 0.
        return static_cast<std::size_t>(static_cast<int>(std::min(std::max(0.0F, slab), slabCount - 1.0F)));
    }
    [[nodiscard]] Slabs slabsOf(Vec3 point) const {
        const Vec3 slab = (point - origin_) * slabsPerMetre_;
        return {clampedSlab(slab.x), clampedSlab(slab.y), clampedSlab(slab.z)};
    }

    Vec3 origin_{0};
    Vec3 slabsPerMetre_{0};
    std::vector<Group> groups_;
};

} // namespace flapscope
