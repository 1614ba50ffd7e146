#include "world/world_files.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "system/files.hpp"
#include "world/dump_file.hpp"
#include "world/scene_file.hpp"

#include <algorithm>
#include <utility>

namespace flapscope {
namespace fs = std::filesystem;
namespace {

constexpr int levelsSearched = 3; // The folder itself and two below it.
constexpr std::size_t mostFolderEntries = 200'000;
constexpr std::string_view whatWasExpected = "expected cell dumps (0xA9B40171.json), GfxObj dumps, a scene file, or "
                                             "the game's client_cell_1.dat and client_portal.dat";

std::string shownPath(const fs::path& path) {
    return printable(utf8(path));
}

std::string foldedName(const fs::path& path) {
    return lowerCase(utf8(path.filename()));
}

std::string_view datName(DatKind kind) {
    return kind == DatKind::Cell ? "client_cell_1.dat" : "client_portal.dat";
}

std::optional<DatKind> datKindByName(const fs::path& path) {
    for (const DatKind kind : {DatKind::Cell, DatKind::Portal}) {
        if (foldedName(path) == datName(kind)) return kind;
    }
    return std::nullopt;
}

bool hasDumpName(const fs::path& path) {
    const std::string name = foldedName(path);
    return name.ends_with(".gfxobj.json") || (name.size() == 15 && parseHex(name.substr(0, 10)));
}

bool hasSceneName(const fs::path& path) {
    return foldedName(path) == "scene.json" || foldedName(path).ends_with(".scene.json");
}

/// Sorted, deepest first, so that a copy in a subfolder is replaced by the file at the top.
std::vector<fs::path> filesUnder(const fs::path& top, int levels) {
    std::vector<fs::path> files;
    std::vector<fs::path> folders{top};
    std::size_t entries = 0;
    for (int level = 0; level < levels; ++level) {
        std::vector<fs::path> found;
        for (const fs::path& folder : std::exchange(folders, {})) {
            std::error_code error;
            for (fs::directory_iterator at(folder, error); !error && at != fs::directory_iterator();
                 at.increment(error)) {
                if (++entries > mostFolderEntries) {
                    refuse("{}: it holds more than the limit of {} files", shownPath(top), grouped(mostFolderEntries));
                }
                if (foldedName(at->path()).starts_with('.')) continue;
                std::error_code ignored;
                if (at->is_directory(ignored)) folders.push_back(at->path());
                if (at->is_regular_file(ignored)) found.push_back(at->path());
            }
            if (error && level == 0) refuse("{}: cannot list it: {}", shownPath(top), error.message());
        }
        std::ranges::sort(found);
        files.insert(files.begin(), found.begin(), found.end());
    }
    return files;
}

class WorldFileReader {
public:
    void read(const fs::path& path) {
        tally_ = {};
        const std::size_t problemsBefore = files_.problems.size();
        std::error_code error;
        if (fs::is_directory(path, error)) {
            readFolder(path);
        } else if (!fs::exists(path, error)) {
            refuse("{}: there is no such file or folder; {}", shownPath(path), whatWasExpected);
        } else if (foldedName(path).ends_with(".dat") ||
                   (fs::is_regular_file(path, error) && DatFile::hasSignature(platform::mapFile(path).bytes))) {
            readDat(path);
        } else {
            readJson(path, true);
        }

        if (tally_.cells + tally_.meshes + tally_.others == 0) {
            refuse("{}: it holds no geometry; {}{}", shownPath(path), whatWasExpected,
                   files_.problems.size() > problemsBefore ? ". " + files_.problems.back() : "");
        }
        for (const auto& [count, noun] : {std::pair{tally_.cells, "cell dump"}, {tally_.meshes, "GfxObj dump"}}) {
            if (count > 0) files_.sources.push_back(fmt::format("{} in {}", counted(count, noun), shownPath(path)));
        }
    }

    WorldFiles finish() {
        if (files_.cellFile.has_value() != files_.portalFile.has_value()) {
            readPartnerDat(files_.cellFile ? DatKind::Portal : DatKind::Cell);
        }
        return std::move(files_);
    }

private:
    void readFolder(const fs::path& folder) {
        std::map<DatKind, fs::path> dats;
        for (const fs::path& file : filesUnder(folder, levelsSearched)) {
            if (const std::optional<DatKind> kind = datKindByName(file)) dats[*kind] = file;
            if (foldedName(file).ends_with(".json")) readJson(file, hasDumpName(file) || hasSceneName(file));
        }
        for (const auto& [kind, file] : dats) readDat(file);
    }

    void readDat(const fs::path& path) {
        DatFile file = DatFile::open(path);
        if (datKindByName(path).value_or(file.kind()) != file.kind()) {
            refuse("{}: this is the wrong kind of DAT file: its header is that of {}", file.name(),
                   datName(file.kind()));
        }
        (file.kind() == DatKind::Cell ? files_.cellFile : files_.portalFile) = std::move(file);
        lastDat_ = path;
        files_.paths.push_back(path);
        ++tally_.others;
    }

    void readPartnerDat(DatKind kind) {
        const std::vector<fs::path> beside = filesUnder(lastDat_.has_parent_path() ? lastDat_.parent_path() : ".", 1);
        const auto partner = std::ranges::find(beside, std::optional(kind), datKindByName);
        if (partner == beside.end())
            refuse("{}: {} is needed too, and is not beside it", shownPath(lastDat_), datName(kind));
        readDat(*partner);
    }

    /// A folder may hold other programs' JSON, which is passed over. A broken file of ours is an error.
    void readJson(const fs::path& path, bool isOurs) {
        std::string text;
        try {
            text = decodeText(readWholeFile(path, largestJsonFile));
        } catch (const InputError& error) {
            if (isOurs) throw;
            files_.problems.push_back(fmt::format("{}; it was passed over", error.what()));
            return;
        }
        std::optional<JsonValue> document;
        try {
            document = JsonValue::parse(text);
            readDocument(*document, path, isOurs);
        } catch (const InputError& error) {
            const auto mentions = [&](std::string_view key) { return text.find(key) != std::string::npos; };
            if (isOurs || document || mentions("\"CellId\"") || mentions("\"GfxObjId\"") || mentions("\"scene\"")) {
                refuse("{}: {}", shownPath(path), error.what());
            }
            files_.problems.push_back(fmt::format("{}: {}; it was passed over", shownPath(path), error.what()));
        }
    }

    void readDocument(const JsonValue& document, const fs::path& path, bool isOurs) {
        const auto has = [&](std::string_view key) { return document.find(key).has_value(); };
        const bool hasSceneParts = has("ground") || has("buildings") || has("objects") || has("names");
        if (has("CellId") && (isOurs || has("ResolvedPolygons") || has("WorldTransform"))) {
            CellDump dump = readCellDump(document);
            if (!dump.bounded) {
                files_.problems.push_back(fmt::format("{}: cell {} is closed neither by its collision polygons nor by "
                                                      "its drawn ones, so it holds all that lies beyond its open sides",
                                                      shownPath(path), hexId(dump.id)));
            }
            files_.dumpedCells.insert_or_assign(dump.id, std::move(dump.cell));
            ++tally_.cells;
        } else if (has("GfxObjId") && (isOurs || has("ResolvedPolygons"))) {
            const MeshDump dump = readMeshDump(document);
            files_.dumpedMeshes[dump.id] = dump.polygons;
            ++tally_.meshes;
        } else if (hasSceneName(path) || (has("scene") && hasSceneParts) ||
                   (isOurs && (has("scene") || hasSceneParts))) {
            readScene(document, files_.scene);
            files_.sources.push_back("the scene file " + shownPath(path));
            ++tally_.others;
        } else {
            if (isOurs) refuse("it holds no geometry; {}", whatWasExpected);
            return;
        }
        files_.paths.push_back(path);
    }

    WorldFiles files_;
    fs::path lastDat_;
    struct Tally {
        std::size_t cells = 0;
        std::size_t meshes = 0;
        std::size_t others = 0;
    };
    Tally tally_; ///< Of the path being read.
};

} // namespace

WorldFiles readWorldFiles(const std::vector<fs::path>& paths) {
    WorldFileReader reader;
    for (const fs::path& path : paths) reader.read(path);
    return reader.finish();
}

} // namespace flapscope
