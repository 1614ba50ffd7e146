#include "world/dat_world.hpp"

#include "base/text.hpp"
#include "world/soundness.hpp"

#include <algorithm>

namespace flapscope {
namespace {

std::set<LandblockId> withNeighbours(const std::set<LandblockId>& blocks) {
    std::set<LandblockId> all;
    for (const LandblockId block : blocks) {
        for (int x = blockX(block) - 1; x <= blockX(block) + 1; ++x) {
            for (int y = blockY(block) - 1; y <= blockY(block) + 1; ++y) {
                if (isOnMap(x, y)) all.insert(landblockAt(x, y));
            }
        }
    }
    return all;
}

} // namespace

/// What `reader` makes of a record; empty if there is none, or it is bad.
template <class Reader> auto DatWorld::parse(DatFile& file, const std::optional<DatFile::Entry>& entry, Reader reader) {
    using Result = std::optional<std::invoke_result_t<Reader, ByteReader&>>;
    if (!entry) return Result{};
    try {
        const std::string bytes = file.read(*entry);
        ByteReader in(bytes);
        if (const std::uint32_t id = in.u32(); id != entry->id) refuse("it starts with another id, {}", hexId(id));
        Result result = reader(in);
        if (in.remaining() != 0) refuse("it is longer than its contents, by {}", counted(in.remaining(), "byte"));
        return result;
    } catch (const InputError& error) {
        report(file, entry->id, error.what());
        return Result{};
    }
}

DatWorld::DatWorld(DatFile& cellFile, DatFile& portalFile, Meshes dumped, std::vector<std::string>& problems)
    : cellFile_(cellFile), portalFile_(portalFile), problems_(problems),
      meshes_(std::move_iterator(dumped.begin()), std::move_iterator(dumped.end())) {
    const std::optional<DatFile::Entry> region = portalFile_.find(dat::regionId);
    if (!region) report(portalFile_, dat::regionId, "it is absent, so the height of the ground is not known");
    heights_ = parse(portalFile_, region, dat::readRegion);
}

void DatWorld::report(const DatFile& file, std::uint32_t id, std::string_view why) {
    problems_.push_back(fmt::format("{}: record {}: {}", file.name(), hexId(id), why));
}

WorldParts DatWorld::readLandblocks(const std::set<LandblockId>& wanted) {
    WorldParts parts;
    for (const LandblockId block : withNeighbours(wanted)) {
        std::vector<CellId> entrances = addOutdoors(block, parts);
        if (!wanted.contains(block)) {
            addCellsReachedFrom(std::move(entrances), parts);
            continue;
        }
        const CellId last = cellIn(block, dat::landBlockInfoWord - 1);
        for (const DatFile::Entry& entry : cellFile_.list(raw(cellIn(block, 0x100)), raw(last))) addCell(entry, parts);
    }
    return parts;
}

std::vector<CellId> DatWorld::addOutdoors(LandblockId id, WorldParts& parts) {
    const std::uint32_t infoId = raw(cellIn(id, dat::landBlockInfoWord));
    const std::optional<DatFile::Entry> infoEntry = cellFile_.find(infoId);
    const auto info = parse(cellFile_, infoEntry, [id](ByteReader& in) { return dat::readLandBlockInfo(in, id); });
    const auto land = parse(cellFile_, cellFile_.find(raw(cellIn(id, dat::landBlockWord))), dat::readLandBlock);

    if (land && heights_) {
        if (land->hasInfo && !infoEntry) report(cellFile_, infoId, "it is absent, though its landblock refers to it");
        Terrain::Heights heights{};
        for (std::size_t i = 0; i < heights.size(); ++i) heights[i] = (*heights_)[land->heightIndices[i]];
        const bool contentsUnknown = !info && (infoEntry || land->hasInfo);
        parts.landblocks.emplace(id, Landblock{Terrain(id, heights, land->types), contentsUnknown});
    }
    std::vector<CellId> entrances;
    if (!info) return entrances;
    parts.objects.insert(parts.objects.end(), info->objects.begin(), info->objects.end());
    for (const BuildingPlacement& building : info->buildings) {
        parts.buildings.push_back(building);
        entrances.insert(entrances.end(), building.entrances.begin(), building.entrances.end());
    }
    return entrances;
}

void DatWorld::addCell(const DatFile::Entry& entry, WorldParts& parts) {
    const CellId id{entry.id};
    auto record = parse(cellFile_, entry, [id](ByteReader& in) { return dat::readEnvCell(in, id); });
    if (!record) return;
    // The objects stay even if the shape is lost, because a dump may yet supply that.
    parts.objects.insert(parts.objects.end(), record->objects.begin(), record->objects.end());
    record->cell.shape = shapeFor(*record);
    if (record->cell.shape) parts.cells.emplace(id, std::move(record->cell));
}

void DatWorld::addCellsReachedFrom(std::vector<CellId> pending, WorldParts& parts) {
    std::set<CellId> tried;
    while (!pending.empty()) {
        const CellId id = pending.back();
        pending.pop_back();
        if (!isIndoor(id) || lowWord(id) >= dat::landBlockInfoWord || !tried.insert(id).second) continue;
        if (const std::optional<DatFile::Entry> entry = cellFile_.find(raw(id))) addCell(*entry, parts);
        const auto added = parts.cells.find(id);
        if (added == parts.cells.end()) continue;
        for (const Portal& portal : added->second.portals) pending.push_back(cellIn(landblockOf(id), portal.otherCell));
        pending.insert(pending.end(), added->second.visible.begin(), added->second.visible.end());
    }
}

std::shared_ptr<const CellShape> DatWorld::shapeFor(const dat::EnvCell& record) {
    std::vector<std::uint16_t> portalPolygons;
    portalPolygons.reserve(record.cell.portals.size());
    for (const Portal& portal : record.cell.portals) portalPolygons.push_back(portal.polygon);
    std::ranges::sort(portalPolygons);
    const auto [shape, isNewShape] = shapes_.try_emplace({record.environment, record.cellStruct, portalPolygons});
    if (!isNewShape) return shape->second;

    const auto [slot, isNewEnvironment] = environments_.try_emplace(record.environment);
    std::optional<dat::Environment>& environment = slot->second;
    if (isNewEnvironment) {
        const std::optional<DatFile::Entry> entry = portalFile_.find(record.environment);
        if (!entry) report(portalFile_, record.environment, "it is absent, though a cell is made of it");
        environment = parse(portalFile_, entry, dat::readEnvironment);
    }
    if (!environment) return nullptr;
    try {
        const auto found = environment->find(record.cellStruct);
        if (found == environment->end()) refuse("it is absent, though a cell is made of it");
        shape->second = dat::shapeOf(found->second, portalPolygons);
    } catch (const InputError& error) {
        report(portalFile_, record.environment, fmt::format("cell struct {}: {}", record.cellStruct, error.what()));
    }
    return shape->second;
}

std::optional<std::shared_ptr<const PolygonSet>> DatWorld::mesh(ModelId id) {
    const auto [slot, isNew] = meshes_.try_emplace(id);
    if (isNew && raw(id) >> 24U == 1) slot->second = parse(portalFile_, portalFile_.find(raw(id)), dat::readGfxObj);
    return slot->second;
}

std::optional<Model> DatWorld::readModel(ModelId id) {
    const bool isSetup = raw(id) >> 24U == 2;
    const auto setup = isSetup ? parse(portalFile_, portalFile_.find(raw(id)), dat::readSetup)
                               : dat::Setup{.parts = {{id}}, .cylinders = {}, .spheres = {}};
    if (!setup) return std::nullopt;

    Model model;
    for (const dat::Setup::Part& part : setup->parts) {
        const auto polygons = mesh(part.model);
        if (!polygons) {
            if (isSetup) report(portalFile_, raw(id), fmt::format("its part {} is missing", hexId(part.model)));
            return std::nullopt;
        }
        if (*polygons) model.meshes.push_back({*polygons, part.pose, &part == setup->parts.data()});
    }
    if (model.meshes.empty()) model.cylinders = setup->cylinders;
    if (model.meshes.empty() && model.cylinders.empty()) model.spheres = setup->spheres;
    try {
        return sound::model(std::move(model));
    } catch (const InputError& error) {
        report(portalFile_, raw(id), error.what());
        return std::nullopt;
    }
}

} // namespace flapscope
