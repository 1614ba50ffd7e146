#pragma once

#include "base/bytes.hpp"
#include "physics/world_parts.hpp"

/// The records that say where things are. Each reader starts just after the record's id.
namespace flapscope::dat {

constexpr std::uint32_t regionId = 0x13000000;
constexpr std::uint32_t environmentBase = 0x0D000000;
/// Low words of a landblock's two outdoor records.
constexpr std::uint32_t landBlockWord = 0xFFFF;
constexpr std::uint32_t landBlockInfoWord = 0xFFFE;

using HeightTable = std::array<float, 256>;
HeightTable readRegion(ByteReader& in);

struct LandBlock {
    bool hasInfo = false;
    Terrain::Types types{};
    std::array<std::uint8_t, Terrain::vertexCount> heightIndices{};
};
LandBlock readLandBlock(ByteReader& in);

struct LandBlockInfo {
    std::vector<Placement> objects;
    std::vector<BuildingPlacement> buildings;
};
LandBlockInfo readLandBlockInfo(ByteReader& in, LandblockId id);

struct EnvCell {
    IndoorCell cell; ///< Without its shape, which the next two name.
    std::uint32_t environment = 0;
    std::uint16_t cellStruct = 0;
    std::vector<Placement> objects;
};
EnvCell readEnvCell(ByteReader& in, CellId id);

/// Its numbers are unchecked, because only some of them come to be used.
struct Setup {
    struct Part {
        ModelId model = ModelId::None;
        Pose pose{}; ///< At rest.
    };
    std::vector<Part> parts;
    std::vector<Cylinder> cylinders;
    std::vector<Sphere> spheres;
};
Setup readSetup(ByteReader& in);

} // namespace flapscope::dat
