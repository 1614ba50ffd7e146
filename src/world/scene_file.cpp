#include "world/scene_file.hpp"

#include "base/text.hpp"
#include "world/soundness.hpp"

#include <algorithm>
#include <set>

namespace flapscope {
namespace {

/// Inline shapes become models numbered from here, far above the game's Setups.
constexpr std::uint32_t firstInlineModel = 0x02F00001;

std::vector<JsonValue> sceneList(const JsonValue& document, std::string_view key) {
    const std::optional<JsonValue> list = document.find(key);
    return list ? list->items() : std::vector<JsonValue>{};
}

LandblockId sceneLandblock(const JsonValue& entry) {
    const JsonValue value = entry.at("landblock");
    const auto id = static_cast<LandblockId>(value.id(0xFFFF));
    if (!isOnMap(blockX(id), blockY(id))) value.fail("it is off the map");
    return id;
}

ModelId sceneModel(const JsonValue& value) {
    const std::uint32_t id = value.id();
    if (id >> 24U != 1 && id >> 24U != 2) value.fail("expected a GfxObj (0x01......) or a Setup (0x02......)");
    return ModelId{id};
}

Pose scenePose(const JsonValue& entry) {
    const JsonValue origin = entry.at("origin");
    const std::vector<JsonValue> xyz = origin.items();
    if (xyz.size() != 3) origin.fail("expected [x, y, z]");
    const std::optional<JsonValue> turn = entry.find("turn");
    Pose pose = Pose::turnedAboutZ({xyz[0].number(), xyz[1].number(), xyz[2].number()}, turn ? turn->number() : 0);
    if (const auto scale = entry.find("scale")) pose.scale = scale->number();
    return entry.checked(sound::pose, pose);
}

void readGround(const JsonValue& entry, WorldParts& scene) {
    entry.allowOnly({"landblock", "height", "heights", "water"});
    const std::optional<JsonValue> grid = entry.find("heights");
    if (grid.has_value() == entry.find("height").has_value()) entry.fail("give either 'height' or 'heights'");
    Terrain::Heights heights{};
    if (grid) {
        const std::vector<JsonValue> items = grid->items();
        if (items.size() != heights.size()) grid->fail(fmt::format("expected {} numbers", heights.size()));
        std::ranges::transform(items, heights.begin(), &JsonValue::number);
    } else {
        heights.fill(entry.at("height").number());
    }
    const std::optional<JsonValue> water = entry.find("water");
    Terrain::Types types{};
    if (water && water->flag()) types.fill(Terrain::waterType);
    const LandblockId id = sceneLandblock(entry);
    scene.landblocks.insert_or_assign(id, Landblock{entry.checked(sound::terrain, id, heights, types)});
}

void readBuilding(const JsonValue& entry, std::set<CellId>& sites, WorldParts& scene) {
    entry.allowOnly({"landblock", "model", "origin", "turn"});
    const BuildingPlacement building{sceneLandblock(entry), scenePose(entry), sceneModel(entry.at("model")), {}};
    const CellId site = landCellUnder(building.landblock, building.pose.origin);
    if (site == CellId::None || landblockOf(site) != building.landblock) {
        entry.fail("a building's origin must lie in its landblock, with x and y from 0 to 192");
    }
    if (!sites.insert(site).second)
        entry.fail("land cell " + hexId(site) + " has a building already, and can have only one");
    scene.buildings.push_back(building);
}

ModelId objectModel(const JsonValue& entry, WorldParts& scene) {
    const std::optional<JsonValue> named = entry.find("model");
    const std::optional<JsonValue> sphere = entry.find("sphere");
    const std::optional<JsonValue> cylinder = entry.find("cylinder");
    if (std::ranges::count(std::array{named.has_value(), sphere.has_value(), cylinder.has_value()}, true) != 1) {
        entry.fail("give one of 'model', 'sphere' and 'cylinder'");
    }
    if (named) return sceneModel(*named);

    Model model;
    if (sphere) {
        sphere->allowOnly({"radius"});
        model.spheres.push_back({Vec3{0}, sphere->at("radius").number()});
    } else if (cylinder) {
        cylinder->allowOnly({"radius", "height"});
        model.cylinders.push_back({Vec3{0}, cylinder->at("radius").number(), cylinder->at("height").number()});
    }
    const ModelId id{firstInlineModel + static_cast<std::uint32_t>(scene.models.size())};
    scene.models[id] = entry.checked(sound::model, model);
    return id;
}

void readObject(const JsonValue& entry, WorldParts& scene) {
    entry.allowOnly(
        {"cell", "landblock", "model", "sphere", "cylinder", "origin", "turn", "scale", "state", "creature"});
    const std::optional<JsonValue> cell = entry.find("cell");
    if (cell.has_value() == entry.find("landblock").has_value()) entry.fail("give either 'cell' or 'landblock'");
    Placement object{objectModel(entry, scene),
                     cell ? cell->checked(sound::anyCell, CellId{cell->id()}) : cellIn(sceneLandblock(entry), 1),
                     scenePose(entry)};
    if (const auto state = entry.find("state")) object.state = state->id();
    if (const auto creature = entry.find("creature")) object.creature = creature->flag();
    scene.objects.push_back(object);
}

void readNames(const JsonValue& names, WorldParts& scene) {
    for (const std::string& key : names.keys()) {
        const JsonValue name = names.at(key);
        const std::optional<std::uint32_t> id = parseHex(key);
        if (!id) name.fail("expected a cell id as the key");
        scene.names[name.checked(sound::anyCell, CellId{*id})] = excerpt(name.text());
    }
}

} // namespace

void readScene(const JsonValue& document, WorldParts& scene) {
    document.allowOnly({"scene", "note", "ground", "buildings", "objects", "names"});
    if (const auto version = document.find("scene"); version && version->whole() != 1) {
        version->fail("this flapscope reads version 1 only");
    }
    for (const JsonValue& entry : sceneList(document, "ground")) readGround(entry, scene);
    std::set<CellId> sites;
    for (const JsonValue& entry : sceneList(document, "buildings")) readBuilding(entry, sites, scene);
    for (const JsonValue& entry : sceneList(document, "objects")) readObject(entry, scene);
    if (const auto names = document.find("names")) readNames(*names, scene);
}

} // namespace flapscope
