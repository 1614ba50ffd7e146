#include "physics/polygon_set.hpp"

#include <algorithm>

namespace flapscope {
namespace {

std::uint64_t polygonBit(std::size_t index) {
    return std::uint64_t{1} << (index % 64);
}

} // namespace

struct PolygonSet::Walk {
    WideVec centre;
    WideVec motion;
    float radius;
    std::uint64_t touched = 0;
    Touch result{};

    void record(const Polygon& polygon) { result = {&polygon, glm::dot(Vec3(motion), polygon.plane().normal) < 0}; }
};

PolygonSet::PolygonSet(std::vector<Polygon> polygons, std::vector<BspNode> tree)
    : polygons_(std::move(polygons)), tree_(std::move(tree)), polygonsBelow_(tree_.size()) {
    std::vector<Box> boxes;
    for (const Polygon& polygon : polygons_) {
        boxes.push_back(polygon.bounds());
        bounds_.add(boxes.back());
    }
    index_ = BoxIndex(boxes);

    for (std::size_t node = tree_.size(); node-- > 0;) {
        for (const std::uint32_t index : tree_[node].polygons) polygonsBelow_[node] |= polygonBit(index);
        for (const std::uint32_t child : {tree_[node].positive, tree_[node].negative}) {
            if (child != 0) polygonsBelow_[node] |= polygonsBelow_[child];
        }
    }

    if (polygons_.empty()) return;
    rounding_ = 2e-5F + 1e-6F * glm::length(glm::max(-bounds_.low, bounds_.high));
    const bool isQuickToCheck = polygons_.size() * tree_.size() <= 100'000;
    for (std::uint32_t index = 0; index < polygons_.size(); ++index) {
        covered_.push_back(tree_.empty() || (isQuickToCheck && covers(0, index)) ? 1 : 0);
    }
}

/// Whether, from this node, the way to any point of a polygon leads to a leaf that lists it.
bool PolygonSet::covers(std::uint32_t node, std::uint32_t index) const {
    if ((polygonsBelow_[node] & polygonBit(index)) == 0) return false;
    const BspNode& here = tree_[node];
    bool inFront = true;
    bool behind = true;
    for (const Vec3 vertex : polygons_[index].vertices()) {
        const float slack = rounding_ - std::abs(polygons_[index].plane().distance(vertex));
        if (!(glm::distance(vertex, here.bounds.centre) <= here.bounds.radius + slack)) return false;
        inFront = inFront && here.plane.distance(vertex) >= -slack;
        behind = behind && here.plane.distance(vertex) <= slack;
    }
    if (std::ranges::count(here.polygons, index) > 0) return true;
    const bool positive = here.positive != 0 && covers(here.positive, index);
    const bool negative = here.negative != 0 && covers(here.negative, index);
    return (positive && (inFront || negative)) || (negative && behind);
}

bool PolygonSet::surelyMeets(const Polygon& polygon, WideVec centre, float radius) const {
    return covered_[static_cast<std::size_t>(&polygon - polygons_.data())] != 0 &&
           polygon.touches(centre, radius - epsilon - 4 * rounding_);
}

// The index finds what is touched. The tree is walked only towards those polygons, because it decides the order in
// which they are met and may hide one.
PolygonSet::Touch PolygonSet::query(WideVec centre, WideVec motion, float radius) const {
    Walk state{centre, motion, radius};
    std::size_t touches = 0;
    index_.forEachNear(centre, radius, [&](std::size_t index) {
        if (!polygons_[index].touches(centre, radius - epsilon)) return true;
        ++touches;
        state.touched |= polygonBit(index);
        state.record(polygons_[index]);
        return !state.result.blocked || !tree_.empty();
    });
    if (touches == 0 || tree_.empty() || (touches == 1 && surelyMeets(*state.result.recorded, centre, radius))) {
        return state.result;
    }
    state.result = {};
    walk(0, state);
    return state.result;
}

void PolygonSet::walk(std::uint32_t node, Walk& state) const {
    const float reach = state.radius - epsilon;
    do {
        const BspNode& here = tree_[node];
        const float within = state.radius + here.bounds.radius;
        if (!(lengthSquared(state.centre - here.bounds.centre) < within * within)) return;

        for (const std::uint32_t index : here.polygons) {
            if ((state.touched & polygonBit(index)) == 0) continue;
            const bool bitIsShared = polygons_.size() > 64;
            if (bitIsShared && !polygons_[index].touches(state.centre, reach)) continue;
            state.record(polygons_[index]);
            if (state.result.blocked) return;
        }

        const float side = here.plane.distance(state.centre);
        const auto worthVisiting = [&](std::uint32_t child) {
            return child != 0 && (polygonsBelow_[child] & state.touched) != 0;
        };
        const bool positive = !(side <= -reach) && worthVisiting(here.positive);
        const bool negative = !(side >= reach) && worthVisiting(here.negative);
        if (positive && negative) walk(here.positive, state);
        node = negative ? here.negative : (positive ? here.positive : 0);
    } while (node != 0 && !state.result.blocked);
}

} // namespace flapscope
