#include "base/unicode.hpp"
#include "world/dump_file.hpp"
#include "world/overlay.hpp"
#include "world/scene_file.hpp"
#include "world_fuzz.hpp"

// The input is cell dumps, GfxObj dumps and scenes, with a form feed between one and the next.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace flapscope;
    WorldParts scene;
    WorldParts parts;
    std::map<CellId, IndoorCell> cells;
    try {
        for (std::string_view rest(reinterpret_cast<const char*>(data), size); !rest.empty();) {
            const std::string_view text = rest.substr(0, rest.find('\f'));
            rest.remove_prefix(std::min(text.size() + 1, rest.size()));
            const JsonValue document = JsonValue::parse(decodeText(std::string(text)));
            if (document.find("CellId")) {
                const CellDump dump = readCellDump(document);
                cells[dump.id] = dump.cell;
            } else if (document.find("GfxObjId")) {
                const MeshDump dump = readMeshDump(document);
                parts.models[dump.id].meshes = {{dump.polygons, {}}};
            } else {
                readScene(document, scene);
            }
        }
        overlayScene(scene, parts);
        overlayDumps(std::move(cells), parts);
    } catch (const InputError&) {
        return 0;
    }
    fuzz::exerciseWorld(std::move(parts));
    return 0;
}
