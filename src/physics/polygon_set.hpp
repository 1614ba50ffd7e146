#pragma once

#include "physics/box_index.hpp"
#include "physics/shapes.hpp"

namespace flapscope {

/// A node of a physics BSP. The root is node 0, and children come after their parent.
struct BspNode {
    Plane plane;
    Sphere bounds;
    std::uint32_t positive = 0; ///< 0: no such child.
    std::uint32_t negative = 0;
    std::vector<std::uint32_t> polygons; ///< Indices into the set. Only a leaf has any.
};
/// Retail's deepest tree has 63 levels.
constexpr std::size_t deepestBsp = 512;

/// The collision polygons of a cell, a shell or an object's part, in their own frame.
class PolygonSet {
public:
    struct Touch {
        const Polygon* recorded = nullptr; ///< The blocker, or else the last polygon touched.
        bool blocked = false;
    };

    PolygonSet() = default;
    /// Without a tree, polygons are met in the order given.
    explicit PolygonSet(std::vector<Polygon> polygons, std::vector<BspNode> tree = {});

    /// A quick first look: if false, a query touches nothing.
    [[nodiscard]] bool isNear(WideVec centre, float radius) const {
        bool found = false;
        index_.forEachNear(centre, radius, [&](std::size_t index) {
            found = std::abs(polygons_[index].plane().distance(centre)) <= radius - epsilon;
            return !found;
        });
        return found;
    }
    /// BSPTREE::find_collisions (0x53A440), for a sphere at rest at `centre` that arrived by `motion`.
    [[nodiscard]] Touch query(WideVec centre, WideVec motion, float radius) const;
    /// True only if a query is certain to meet this polygon of the set, with room for rounding. That spares the walk.
    [[nodiscard]] bool surelyMeets(const Polygon& polygon, WideVec centre, float radius) const;

    [[nodiscard]] const std::vector<Polygon>& polygons() const { return polygons_; }
    [[nodiscard]] const std::vector<BspNode>& tree() const { return tree_; }
    [[nodiscard]] const Box& bounds() const { return bounds_; }
    [[nodiscard]] const BoxIndex& index() const { return index_; }

private:
    struct Walk;
    void walk(std::uint32_t node, Walk& state) const;
    [[nodiscard]] bool covers(std::uint32_t node, std::uint32_t index) const;

    std::vector<Polygon> polygons_;
    std::vector<BspNode> tree_;
    /// Per node, bit (index mod 64) of every polygon below it.
    std::vector<std::uint64_t> polygonsBelow_;
    /// Per polygon: no part of it is hidden by the tree.
    std::vector<std::uint8_t> covered_;
    float rounding_ = 0; ///< Metres; above the error of any test in this frame.
    BoxIndex index_;
    Box bounds_;
};

} // namespace flapscope
