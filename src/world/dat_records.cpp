#include "world/dat_records.hpp"

#include "world/soundness.hpp"

#include <algorithm>

namespace flapscope::dat {
namespace {

static_assert(sizeof(Cylinder) == 20, "It is read as the game stores it");
constexpr std::size_t frameSize = 28;

Pose readFrame(ByteReader& in) {
    const auto origin = in.read<Vec3>();
    const float w = in.f32();
    const auto xyz = in.read<Vec3>();
    Pose pose = Pose::fromQuaternion(origin, w, xyz);
    // Normalising is meant for rounding. It must not pass junk off as a rotation.
    if (!(std::abs(w * w + lengthSquared(xyz) - 1) < 0.1F)) pose.rotation = glm::mat3(0.0F);
    return pose;
}

std::vector<Placement> readPlacements(ByteReader& in, CellId cell) {
    std::vector<Placement> objects(in.count(4 + frameSize));
    for (Placement& object : objects) object = {in.read<ModelId>(), cell, sound::pose(readFrame(in))};
    return objects;
}

BuildingPlacement readBuildingInfo(ByteReader& in, LandblockId landblock) {
    const auto shell = in.read<ModelId>();
    BuildingPlacement building{landblock, sound::pose(readFrame(in)), shell, {}};
    in.skip(4);
    for (std::size_t left = in.count(8); left > 0; --left) {
        in.skip(2);
        const CellId entrance = cellIn(landblock, in.u16());
        const bool leadsIn = in.read<std::int16_t>() >= 0;
        in.skip(std::size_t{in.u16()} * 2); // The stab list.
        in.alignTo4();
        if (leadsIn) building.entrances.push_back(entrance);
    }
    return building;
}

/// Poses the parts in placement 0x65 (resting), or else 0, as ACE does for a static object.
void readRestingPlacement(ByteReader& in, std::vector<Setup::Part>& parts) {
    bool isResting = false;
    for (std::size_t left = in.count(8); left > 0; --left) {
        const std::uint32_t key = in.u32();
        ByteReader frames(in.take(parts.size() * frameSize));
        if (in.u32() != 0) refuse("it has animation hooks, which no retail Setup has and flapscope cannot read");
        if (key != 0x65 && (key != 0 || isResting)) continue;
        isResting = key == 0x65;
        for (Setup::Part& part : parts) {
            const Pose frame = readFrame(frames);
            part.pose = {frame.origin, frame.rotation, part.pose.scale};
        }
    }
}

} // namespace

HeightTable readRegion(ByteReader& in) {
    in.skip(8);
    in.skip(in.u16()); // The name.
    in.alignTo4();
    in.skip(32);
    const auto heights = in.read<HeightTable>();
    for (const float height : heights) sound::point({0, 0, height});
    in.skip(in.remaining());
    return heights;
}

LandBlock readLandBlock(ByteReader& in) {
    const LandBlock block{in.u32() != 0, in.read<Terrain::Types>(), in.read<decltype(LandBlock::heightIndices)>()};
    in.alignTo4();
    return block;
}

LandBlockInfo readLandBlockInfo(ByteReader& in, LandblockId id) {
    in.skip(4); // A count of cells, which retail gets wrong.
    LandBlockInfo info{readPlacements(in, cellIn(id, 1)), {}};
    const std::size_t buildings = in.u16();
    const bool hasRestrictions = (in.u16() & 1U) != 0;
    for (std::size_t i = 0; i < buildings; ++i) info.buildings.push_back(readBuildingInfo(in, id));
    if (hasRestrictions) in.skip(2 + std::size_t{in.u16()} * 8);
    return info;
}

EnvCell readEnvCell(ByteReader& in, CellId id) {
    constexpr std::uint32_t seenOutside = 1;
    constexpr std::uint32_t hasObjects = 2;
    constexpr std::uint32_t hasRestriction = 8;
    const std::uint32_t flags = in.u32();
    in.skip(4);
    const std::size_t surfaces = in.u8();
    const std::size_t portals = in.u8();
    const std::size_t visible = in.u16();
    in.skip(surfaces * 2);

    EnvCell record;
    record.environment = environmentBase + in.u16();
    record.cellStruct = in.u16();
    record.cell.pose = sound::pose(readFrame(in));
    record.cell.seenOutside = (flags & seenOutside) != 0;
    for (std::size_t i = 0; i < portals; ++i) {
        const auto [portalFlags, polygon, otherCell, twin] = in.read<std::array<std::uint16_t, 4>>();
        record.cell.portals.push_back({otherCell, polygon, (portalFlags & 2U) != 0});
    }
    for (const std::uint16_t low : in.array<std::uint16_t>(visible)) {
        record.cell.visible.push_back(cellIn(landblockOf(id), low));
    }
    if ((flags & hasObjects) != 0) record.objects = readPlacements(in, id);
    if ((flags & hasRestriction) != 0) in.skip(4);
    return record;
}

Setup readSetup(ByteReader& in) {
    constexpr std::uint32_t hasParents = 1;
    constexpr std::uint32_t hasScales = 2;
    const std::uint32_t flags = in.u32();
    Setup setup;
    for (const ModelId model : in.countedArray<ModelId>()) setup.parts.push_back({model});
    if ((flags & hasParents) != 0) in.skip(setup.parts.size() * 4);
    if ((flags & hasScales) != 0) {
        for (Setup::Part& part : setup.parts) part.pose.scale = in.read<Vec3>().z; // Collision uses z for all axes.
    }
    in.skip(in.count(36) * 36); // Holding locations.
    in.skip(in.count(36) * 36); // Connection points.
    readRestingPlacement(in, setup.parts);
    setup.cylinders = in.countedArray<Cylinder>();
    setup.spheres = in.countedArray<Sphere>();
    in.skip(4 * sizeof(float) + 2 * sizeof(Sphere));
    in.skip(in.count(48) * 48); // Lights.
    in.skip(20);                // Ids of default animations and sounds.
    return setup;
}

} // namespace flapscope::dat
