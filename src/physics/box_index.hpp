#pragma once

#include "physics/wide_vec.hpp"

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
        forEachBetween(WideVec(query.low).lanes, WideVec(query.high).lanes, visit);
    }
    template <class Visit> void forEachNear(WideVec centre, float reach, Visit visit) const {
        forEachBetween(centre.lanes - Lanes(reach), centre.lanes + Lanes(reach), visit);
    }

private:
    template <class Visit> void forEachBetween(Lanes low, Lanes high, Visit visit) const {
        const auto first = slabsOf(low);
        const auto last = slabsOf(high);
        std::size_t base = 0;
        for (const Group& group : groups_) {
            std::uint64_t found = group.startedBy[0][last[0]] & group.endingFrom[0][first[0]] &
                                  group.startedBy[1][last[1]] & group.endingFrom[1][first[1]] &
                                  group.startedBy[2][last[2]] & group.endingFrom[2][first[2]];
            for (; found != 0; found &= found - 1) {
                if (!visit(base + static_cast<std::size_t>(std::countr_zero(found)))) return;
            }
            base += 64;
        }
    }

    static constexpr int slabCount = 48;
    using Masks = std::array<std::array<std::uint64_t, slabCount>, 3>;
    struct Group { ///< 64 boxes.
        Masks startedBy{};
        Masks endingFrom{};
    };

    [[nodiscard]] std::array<int, 4> slabsOf(Lanes point) const { // In this order, NaN gives 0.
        return truncated(lesser(greater(Lanes(0), (point - origin_) * slabsPerMetre_), Lanes(slabCount - 1)));
    }

    Lanes origin_{};
    Lanes slabsPerMetre_{};
    std::vector<Group> groups_;
};

} // namespace flapscope
