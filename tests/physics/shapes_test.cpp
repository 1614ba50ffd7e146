#include "support/worlds.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <set>

namespace flapscope::test {
namespace {

Vec3 anyPoint(int metres) {
    const auto coordinate = [&] { return *rc::gen::resize(100, rc::gen::inRange(-metres * 100, metres * 100)); };
    return Vec3{coordinate(), coordinate(), coordinate()} / 100.0F;
}

TEST(Polygon, TouchesWhatIsWithinReachOfItsFaceEdgesOrCorners) {
    const Polygon square = sideOf({{-1, -1, 0}, {1, 1, 1}}, Side::Floor);
    for (int i = 0; i < 40 * 40 * 10; ++i) {
        const Vec3 centre = Vec3{i % 40 - 20, i / 40 % 40 - 20, i / 1600 - 5} * 0.073F;
        const float distance = glm::distance(centre, glm::clamp(centre, {-1, -1, 0}, {1, 1, 0}));
        ASSERT_EQ(square.touches(centre, 0.3F), distance < 0.3F) << i;
    }
}

TEST(Polygon, OfManyEdgesIsTouchedAtEachOfThem) {
    std::vector<Vec3> corners;
    corners.reserve(9);
    for (int i = 0; i < 9; ++i)
        corners.push_back(Pose::turnedAboutZ(Vec3{0}, 40.0F * static_cast<float>(i)).toParent({2, 0, 0}));
    const Polygon nonagon(0, corners);
    for (std::size_t i = 0; i < 9; ++i) {
        for (const Vec3 rim : {corners[i], (corners[i] + corners[(i + 1) % 9]) / 2.0F}) {
            EXPECT_TRUE(nonagon.touches(rim + glm::normalize(rim) * 0.29F, 0.3F));
            EXPECT_FALSE(nonagon.touches(rim + glm::normalize(rim) * 0.31F, 0.3F));
        }
    }
}

TEST(Polygon, WithoutAreaIsDegenerate) {
    EXPECT_TRUE(Polygon(0, {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}).isDegenerate());
    EXPECT_FALSE(Polygon(0, {{0, 0, 0}, {1, 0, 0}, {2, 1, 0}}).isDegenerate());
}

TEST(BoxIndex, NeverMissesAnOverlap) {
    EXPECT_TRUE(rc::check([] {
        std::vector<Box> boxes(*rc::gen::inRange<std::size_t>(0, 150));
        for (Box& box : boxes) box = Box::spanning(anyPoint(5), anyPoint(5));
        const Box query = Box::around(anyPoint(6), 0.3F);
        std::set<std::size_t> found;
        BoxIndex(boxes).forEachNear(query, [&](std::size_t index) { return found.insert(index).second; });
        for (std::size_t i = 0; i < boxes.size(); ++i) RC_ASSERT(!boxes[i].overlaps(query) || found.contains(i));
    }));
}

TEST(PolygonSet, ItsTreeDecidesTheOrderAndCanHideAPolygon) {
    const Box room{{0, 0, 0}, {4, 4, 4}};
    const std::vector polygons{sideOf(room, Side::West), sideOf(room, Side::South), sideOf(room, Side::Floor)};
    const Sphere all{Vec3{0}, 20};
    const PolygonSet plain(polygons);
    const PolygonSet tree(polygons, {{{{1, 0, 0}, 0}, all, 1, 2, {}}, {{}, all, 0, 0, {1}}, {{}, all, 0, 0, {0}}});
    const Vec3 corner{0.1, 0.1, 2};
    EXPECT_EQ(plain.query(corner, {-1, -1, 0}, 0.3F).recorded->id(), polygons[0].id());
    EXPECT_EQ(tree.query(corner, {-1, -1, 0}, 0.3F).recorded->id(), polygons[1].id());
    EXPECT_EQ(tree.query(corner, {-1, 1, 0}, 0.3F).recorded->id(), polygons[0].id());
    EXPECT_FALSE(tree.query(corner, {1, 1, 0}, 0.3F).blocked);
    EXPECT_NE(plain.query({2, 2, 0.1}, {0, 0, -1}, 0.3F).recorded, nullptr);
    EXPECT_EQ(tree.query({2, 2, 0.1}, {0, 0, -1}, 0.3F).recorded, nullptr);
}

TEST(PolygonSet, APolygonListedOnOneSideOfASplitIsHiddenOnTheOther) {
    const std::vector floor{sideOf({{-4, -4, 0}, {4, 4, 1}}, Side::Floor)};
    const Sphere all{Vec3{0}, 20};
    const PolygonSet split(floor, {{{{1, 0, 0}, 0}, all, 1, 2, {}}, {{}, all, 0, 0, {0}}, {}});
    EXPECT_TRUE(split.query({2, 0, 0.1}, {0, 0, -1}, 0.3F).blocked);
    EXPECT_FALSE(split.query({-2, 0, 0.1}, {0, 0, -1}, 0.3F).blocked);
    const PolygonSet tightBounds(floor, {{{}, {Vec3{0}, 1}, 0, 0, {0}}});
    EXPECT_FALSE(tightBounds.query({2, 0, 0.1}, {0, 0, -1}, 0.3F).blocked);
}

TEST(PlaneSet, GivesTheDepthOfAPointAndOfALine) {
    std::vector<Plane> planes(9, Plane{{0, 0, 1}, 50});
    planes.push_back({{1, 0, 0}, -1});
    planes.push_back({{-1, 0, 0}, 9});
    const PlaneSet slab(planes); // From x = 1 to 9.
    EXPECT_EQ(slab.depth({7, 0, 0}), 2);
    const Interval across = slab.clip({0, 64}, {0, 0, 0}, {0.5, 1, 0}, 1);
    EXPECT_EQ(across.from, 4);
    EXPECT_EQ(across.to, 16);
    EXPECT_FALSE(slab.clip({0, 64}, {1.5, 0, 0}, {0, 1, 0}, 1).contains(5));
    EXPECT_TRUE(slab.clip({0, 64}, {2.5, 0, 0}, {0, 1, 0}, 1).contains(5));
    EXPECT_LT(PlaneSet().depth(Vec3{0}), -1e9F);
}

TEST(Terrain, TheHashPicksEachCellsDiagonal) {
    EXPECT_EQ(terrainSplitHash(1352, 1440), 0xC15BD913U);
    EXPECT_EQ(terrainSplitHash(1357, 1440), 0x3D2E00C2U);
    Terrain::Heights heights{};
    heights[0] = heights[45] = 12; // The south-west corners of those two cells.
    const Terrain terrain(LandblockId{0xA9B4}, heights, {});
    EXPECT_NEAR(terrain.heightUnder({12, 12, 0}), 6, 1e-3);
    EXPECT_NEAR(terrain.heightUnder({132, 12, 0}), 0, 1e-3);
}

TEST(Terrain, WaterIsAsDeepAsItsWetCornersSay) {
    Terrain::Types types{};
    types[0] = Terrain::waterType;
    const Terrain shore({}, {}, types);
    EXPECT_EQ(shore.waterDepthUnder({2, 2, 0}), 0.45F);
    EXPECT_EQ(shore.waterDepthUnder({12, 2, 0}), 0.1F);
    EXPECT_EQ(shore.waterDepthUnder({30, 2, 0}), 0);
    EXPECT_EQ(Terrain::flat({}, 0, true).waterDepthUnder({30, 2, 0}), 0.9F);
}

TEST(Terrain, TheMapHasEdges) {
    EXPECT_EQ(landCellUnder(LandblockId{0x0000}, {-1, 5, 0}), CellId::None);
    EXPECT_EQ(landCellUnder(LandblockId{0xFEFE}, {5, 192, 0}), CellId::None);
    EXPECT_EQ(landCellUnder(LandblockId{0xFEFE}, {-1, 191, 0}), CellId{0xFDFE0040});
}

} // namespace
} // namespace flapscope::test
