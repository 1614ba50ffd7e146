#include "support/worlds.hpp"

#include <algorithm>
#include <random>

namespace flapscope::test {
namespace {

ModelId addModel(WorldParts& parts, Model model) {
    const ModelId id{0x02000001 + static_cast<std::uint32_t>(parts.models.size())};
    parts.models[id] = std::move(model);
    return id;
}

} // namespace

Polygon sideOf(const Box& box, Side side) {
    const auto number = static_cast<std::uint16_t>(side);
    const unsigned axis = number / 2U;
    const bool isHigh = number % 2 == 1;
    const unsigned start = isHigh ? 1U << axis : 0;
    const unsigned u = 1U << (axis + 1) % 3;
    const unsigned v = 1U << (axis + 2) % 3;
    std::vector corners{box.corner(start), box.corner(start | u), box.corner(start | u | v), box.corner(start | v)};
    if (isHigh) std::ranges::reverse(corners);
    return {number, corners};
}

IndoorCell& addRoom(WorldParts& parts, CellId id, const Box& box, const std::vector<OpenSide>& openSides) {
    IndoorCell cell;
    auto shape = std::make_shared<CellShape>();
    std::vector<Polygon> walls;
    for (const Side side : {Side::West, Side::East, Side::South, Side::North, Side::Floor, Side::Ceiling}) {
        const Polygon polygon = sideOf(box, side);
        shape->volume.push_back(polygon.plane());
        const auto open = std::ranges::find(openSides, side, &OpenSide::side);
        (open == openSides.end() ? walls : shape->openings).push_back(polygon);
        if (open == openSides.end()) continue;
        const bool isExit = open->leadsTo == CellId::None;
        cell.portals.push_back(
            {isExit ? Portal::outdoors : static_cast<std::uint16_t>(lowWord(open->leadsTo)), polygon.id()});
        cell.seenOutside = cell.seenOutside || isExit;
    }
    // A cell without portals holds nothing, so a sealed room gets one whose polygon is absent.
    if (cell.portals.empty()) cell.portals.push_back({Portal::outdoors, 0xFFFF});
    shape->collision = PolygonSet(std::move(walls));
    shape->bounds = box;
    cell.shape = std::move(shape);

    for (auto& [otherId, other] : parts.cells) {
        if (landblockOf(otherId) != landblockOf(id)) continue;
        other.visible.push_back(id);
        cell.visible.push_back(otherId);
    }
    return parts.cells[id] = std::move(cell);
}

void addFlatGround(WorldParts& parts, LandblockId id, float height, bool water) {
    parts.landblocks.insert_or_assign(id, Landblock{Terrain::flat(id, height, water)});
}

Model wallModel() {
    Model model;
    model.meshes.push_back(
        {std::make_shared<PolygonSet>(std::vector{sideOf({{-3, -1, -3}, {3, 0, 3}}, Side::North)}), {}});
    return model;
}

BuildingPlacement& addWallBuilding(WorldParts& parts, LandblockId id, Vec3 origin) {
    parts.buildings.push_back({id, {origin}, addModel(parts, wallModel()), {}});
    return parts.buildings.back();
}

Placement& addObject(WorldParts& parts, CellId cell, Vec3 origin, Model model) {
    parts.objects.push_back({addModel(parts, std::move(model)), cell, {origin}});
    return parts.objects.back();
}

Placement& addSphere(WorldParts& parts, CellId cell, Vec3 centre, float radius) {
    return addObject(parts, cell, centre, {{}, {}, {{Vec3{0}, radius}}});
}

Placement& addCylinder(WorldParts& parts, CellId cell, Vec3 foot, float radius, float height) {
    return addObject(parts, cell, foot, {{}, {{Vec3{0}, radius, height}}, {}});
}

std::vector<ViewerInput> demo::scatteredInputs(const World& world, std::uint32_t count) {
    std::mt19937 random(1);
    const auto within = [&](const Box& box) {
        const auto share = [&] { return static_cast<float>(random() % 1000) / 1000; };
        return box.low + box.size() * Vec3{share(), share(), share()};
    };
    std::vector<ViewerInput> inputs;
    for (std::uint32_t i = 0; i < count; ++i) {
        const bool indoors = i % 7 < 6;
        const CellId cell = indoors ? cellIn(demo::landblock, 0x100 + i % 7) : demo::yard;
        const Vec3 feet = within(indoors ? world.find(cell)->bounds : Box{{96, 0, 20}, {110, 7, 20}});
        inputs.push_back(ViewerInput::fromFeet(cell, feet, feet + within(Box::around(pivotLift, 3))));
    }
    return inputs;
}

} // namespace flapscope::test
