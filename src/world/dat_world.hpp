#pragma once

#include "world/dat_file.hpp"
#include "world/dat_records.hpp"
#include "world/dat_shapes.hpp"

#include <set>

namespace flapscope {

using Meshes = std::map<ModelId, std::shared_ptr<const PolygonSet>>;

/// Follows the references between the records of a pair of DAT files, reading each record at most once.
/// One that cannot be read is named in `problems`, and what needs it is left out.
class DatWorld {
public:
    /// `dumped` stands in for the GfxObjs of the same ids.
    DatWorld(DatFile& cellFile, DatFile& portalFile, Meshes dumped, std::vector<std::string>& problems);

    /// All of each wanted landblock, and what can be reached from outdoors in the landblocks around it. No models.
    WorldParts readLandblocks(const std::set<LandblockId>& wanted);
    std::optional<Model> readModel(ModelId id);

private:
    template <class Reader> auto parse(DatFile& file, const std::optional<DatFile::Entry>& entry, Reader reader);
    void report(const DatFile& file, std::uint32_t id, std::string_view why);

    /// Returns the cells behind the buildings' portals.
    std::vector<CellId> addOutdoors(LandblockId id, WorldParts& parts);
    void addCell(const DatFile::Entry& entry, WorldParts& parts);
    void addCellsReachedFrom(std::vector<CellId> pending, WorldParts& parts);
    std::shared_ptr<const CellShape> shapeFor(const dat::EnvCell& record);
    /// Empty if it cannot be read; null if it has no physics.
    std::optional<std::shared_ptr<const PolygonSet>> mesh(ModelId id);

    DatFile& cellFile_;
    DatFile& portalFile_;
    std::vector<std::string>& problems_;
    std::optional<dat::HeightTable> heights_;
    std::map<ModelId, std::optional<std::shared_ptr<const PolygonSet>>> meshes_;
    std::map<std::uint32_t, std::optional<dat::Environment>> environments_;
    /// By environment, struct and portal polygons.
    std::map<std::tuple<std::uint32_t, std::uint16_t, std::vector<std::uint16_t>>, std::shared_ptr<const CellShape>>
        shapes_;
};

} // namespace flapscope
