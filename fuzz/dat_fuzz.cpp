#include "world/dat_world.hpp"
#include "world_fuzz.hpp"

// The input serves as both files, since their records' ids do not clash.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace flapscope;
    WorldParts parts;
    try {
        DatFile file("input", {{reinterpret_cast<const char*>(data), size}, nullptr});
        std::set<LandblockId> wanted;
        for (const DatFile::Entry& entry : file.list(0x14000000, 0xFFFFFFFF)) {
            if (wanted.size() < 2) wanted.insert(landblockOf(CellId{entry.id}));
        }
        std::vector<std::string> problems;
        DatWorld reader(file, file, {}, problems);
        parts = reader.readLandblocks(wanted);
        for (const DatFile::Entry& entry : file.list(0x01000000, 0x02FFFFFF)) {
            if (const auto model = reader.readModel(ModelId{entry.id})) parts.models[ModelId{entry.id}] = *model;
        }
    } catch (const InputError&) {
        return 0;
    }
    fuzz::exerciseWorld(std::move(parts));
    return 0;
}
