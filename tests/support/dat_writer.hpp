#pragma once

#include "support/worlds.hpp"
#include "world/dat_file.hpp"

#include <array>

/// Writes synthetic files in the game's DAT format.
namespace flapscope::test {

class DatWriter {
public:
    explicit DatWriter(DatKind kind);

    std::uint32_t leafMark = 0; ///< What a leaf has as its first child.
    std::size_t entriesPerNode = 61;

    /// Returns the record's entry, which may be changed until the next call.
    DatFile::Entry& add(std::uint32_t id, std::string_view record);
    std::string finish();

private:
    std::uint32_t writeChain(std::string_view data);
    std::uint32_t writeNode(std::size_t begin, std::size_t end);

    DatKind kind_;
    std::size_t blockSize_;
    std::string bytes_;
    std::vector<DatFile::Entry> entries_;
};

constexpr std::size_t datRootField = 0x160;
std::uint32_t wordAt(std::string_view bytes, std::size_t offset);
void setWord(std::string& bytes, std::size_t offset, std::uint32_t value);

struct DatFrame {
    Vec3 origin{0};
    std::array<float, 4> wxyz{1, 0, 0, 0};
};
struct DatObject {
    std::uint32_t model;
    DatFrame frame{};
};

/// Height i is i / 2 metres.
std::string regionRecord();
std::string landBlockRecord(LandblockId id, std::uint8_t heightIndex, bool hasInfo);
/// With at most one building. Its portals are pairs of a cell and the index of the twin portal there.
std::string landBlockInfoRecord(LandblockId id, const std::vector<DatObject>& objects,
                                const std::optional<DatObject>& shell,
                                const std::vector<std::array<std::uint16_t, 2>>& portals = {});
/// A cell of boxEnvironment. It sees the cells that its portals lead to.
std::string envCellRecord(CellId id, const DatFrame& frame, const std::vector<OpenSide>& portals,
                          const std::vector<DatObject>& objects = {});

constexpr std::uint32_t boxEnvironment = 0x0D000001;
/// One struct: a box from (-2, -2, 0) to (2, 2, 3), open to the west and east. `lastTag` ends its cell tree.
std::string boxEnvironmentRecord(std::string_view lastTag = "Bpnn");
/// The square of wallModel(), `depth` levels down a physics tree; 0 for a model without physics.
std::string wallGfxObjRecord(std::uint32_t id, std::size_t depth = 2);
/// `hooks` is only a count.
std::string setupRecord(std::uint32_t id, const std::vector<DatObject>& parts,
                        const std::vector<Cylinder>& cylinders = {}, const std::vector<Sphere>& spheres = {},
                        std::uint32_t hooks = 0);

/// 800,025 records: as many landblocks as retail has, and a row of 100 cells in each up to 0x1CD1.
std::string retailSizedCellFile();
std::string boxPortalFile();

} // namespace flapscope::test
