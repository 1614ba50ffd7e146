#include "physics/plane_set.hpp"

#include <algorithm>

namespace flapscope {

PlaneSet::PlaneSet(const std::vector<Plane>& planes) : more_(std::max<std::size_t>((planes.size() + 3) / 4, 2) - 2) {
    const Plane nowhere{Vec3{0}, std::numeric_limits<float>::lowest()};
    for (std::size_t i = 0; i < 8 + more_.size() * 4; ++i) {
        const Plane& plane = planes.empty() ? nowhere : planes[i % planes.size()];
        Four& four = i < 8 ? first_[i / 4] : more_[i / 4 - 2];
        four.normals.set(i % 4, plane.normal);
        setLane(four.d, i % 4, plane.d);
    }
}

Interval PlaneSet::clip(Interval times, WideVec start, WideVec motion, float margin) const {
    // A plane bounds the times from one side. Holding its rate just off zero makes the bound on the other side far
    // away, or impossible if the line never gets in front, so there is nothing to branch on.
    const Lanes creep(1e-12F);
    Lanes negatedFrom(-times.from);
    Lanes to(times.to);
    const auto clipBy = [&](const Four& four) {
        const Lanes spare = four.distances(start) - Lanes(margin);
        const Lanes rate = four.normals.dot(motion);
        negatedFrom = lesser(negatedFrom, spare / greater(rate, creep));
        to = lesser(to, greater(spare, creep) / greater(Lanes(0) - rate, creep * creep));
    };
    clipBy(first_[0]);
    clipBy(first_[1]);
    for (const Four& four : more_) clipBy(four);
    return {-leastLane(negatedFrom), leastLane(to)};
}

} // namespace flapscope
