#include "world/soundness.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace flapscope::sound {
namespace {

bool isLength(float metres) {
    return std::abs(metres) <= largestCoordinate;
}

bool isInMappedLandblock(CellId id) {
    return isOnMap(blockX(landblockOf(id)), blockY(landblockOf(id)));
}

void checkLinks(const std::vector<BspNode>& tree) {
    std::vector<std::size_t> depths(tree.size());
    for (std::size_t node = 0; node < tree.size(); ++node) {
        for (const std::uint32_t child : {tree[node].positive, tree[node].negative}) {
            if (child == 0) continue;
            if (child <= node || child >= tree.size() || depths[child] != 0) refuse("a BSP's nodes are not a tree");
            depths[child] = depths[node] + 1;
            if (depths[child] >= deepestBsp) refuse("a BSP is deeper than the limit of {} levels", deepestBsp);
        }
    }
}

} // namespace

bool isPlane(const Plane& plane) {
    return std::abs(glm::length(plane.normal) - 1) < 0.01F && isLength(plane.d / 2);
}

Vec3 point(Vec3 value) {
    if (!isSoundPoint(value)) {
        refuse("({}, {}, {}) is not a point within {} m", value.x, value.y, value.z, largestCoordinate);
    }
    return value;
}

Plane plane(const Plane& value) {
    if (!isPlane(value)) refuse("a plane has no unit normal, or lies beyond {} m", largestCoordinate);
    return value;
}

Pose pose(const Pose& value) {
    point(value.origin);
    if (!value.isSound()) refuse("a placement is not a pure rotation with a scale of 0.001 to 1000");
    return value;
}

Sphere sphere(const Sphere& value) {
    point(value.centre);
    if (value.radius < 0 || !isLength(value.radius)) refuse("a sphere has a radius of {}", value.radius);
    return value;
}

Cylinder cylinder(const Cylinder& value) {
    point(value.foot);
    if (value.radius < 0 || !isLength(value.radius) || !isLength(value.height)) {
        refuse("a cylinder has a radius of {} and a height of {}", value.radius, value.height);
    }
    return value;
}

Terrain terrain(LandblockId id, const Terrain::Heights& heights, const Terrain::Types& types) {
    if (!isOnMap(blockX(id), blockY(id))) refuse("landblock {} is off the map", hexId(id));
    for (const float height : heights) {
        if (!isLength(height)) refuse("the ground has a height of {}", height);
    }
    return {id, heights, types};
}

PolygonSet polygonSet(std::vector<Polygon> polygons, std::vector<BspNode> tree) {
    checkLinks(tree);
    std::vector<bool> leadsToPolygons(tree.size());
    for (std::size_t node = tree.size(); node-- > 0;) {
        const BspNode& here = tree[node];
        if (std::ranges::any_of(here.polygons, [&](std::uint32_t index) { return index >= polygons.size(); })) {
            refuse("a BSP names a polygon that does not exist");
        }
        const bool splits = leadsToPolygons[here.positive] || leadsToPolygons[here.negative]; // The root comes last.
        if (splits) plane(here.plane);
        leadsToPolygons[node] = splits || !here.polygons.empty();
        if (leadsToPolygons[node]) sphere(here.bounds);
    }
    return PolygonSet(std::move(polygons), std::move(tree));
}

Model model(Model value) {
    if (std::max({value.meshes.size(), value.cylinders.size(), value.spheres.size()}) > mostShapes) {
        refuse("a model has more than the limit of {} shapes", mostShapes);
    }
    for (const Model::Mesh& mesh : value.meshes) pose(mesh.pose);
    std::ranges::for_each(value.cylinders, cylinder);
    std::ranges::for_each(value.spheres, sphere);
    return value;
}

CellId indoorCell(CellId id) {
    if (!isIndoor(id) || !isInMappedLandblock(id)) refuse("{} is not the id of an indoor cell", hexId(id));
    return id;
}

CellId anyCell(CellId id) {
    if (!(isIndoor(id) || isLandCell(id)) || !isInMappedLandblock(id)) refuse("{} is not the id of a cell", hexId(id));
    return id;
}

} // namespace flapscope::sound
