#include "ui/stage/heat_map.hpp"

#include "app/scan_scene.hpp"

namespace flapscope::ui {
namespace {

struct TileCount {
    std::uint32_t frames = 0;
    std::uint32_t hits = 0;
    float height = 0;
    Row example = 0;

    [[nodiscard]] float share() const { return static_cast<float>(hits) / static_cast<float>(frames); }
};
using TileKey = std::tuple<LandblockId, int, int, int>; ///< East and north in tiles, and up in metres.
using TileCounts = std::map<TileKey, TileCount>;

/// `valueAt` gives 1, 0 or notSaid for a row.
TileCounts countTiles(const Study& study, const Selection& selection, float tileSize,
                      const std::function<double(std::size_t)>& valueAt) {
    TileCounts counts;
    auto last = counts.end();
    for (std::size_t row = selection.begin(); row < selection.end(); ++row) {
        const CellId cell = study.frames().get(field::cell, row).value_or(CellId::None);
        const auto logged = recordedFeet(study.frames(), row);
        if (!selection.contains(row) || cell == CellId::None || !logged || !isSoundPoint(*logged)) continue;
        const double value = valueAt(row);
        if (!isSaid(value)) continue;
        const Vec3 feet = *logged - study.offset(row);
        const glm::ivec3 square(glm::floor(feet / Vec3(tileSize, tileSize, 1) + 0.01F));
        const TileKey key{landblockOf(cell), square.x, square.y, square.z};
        if (last == counts.end() || last->first != key)
            last = counts.try_emplace(key, TileCount{0, 0, feet.z, static_cast<Row>(row)}).first;
        TileCount& count = last->second;
        ++count.frames;
        count.height = std::max(count.height, feet.z);
        if (value != 0 && count.hits++ == 0) count.example = static_cast<Row>(row);
    }
    return counts;
}

TileCounts countColumn(const Study& study, const Selection& selection, float tileSize, HeatMeasure measure) {
    const bool replayed = study.options().subject == Subject::Replayed;
    const ColumnInfo& column =
        study.columns()[measure == HeatMeasure::Faults ? "fault" : (replayed ? "replayed.collided" : "collided")];
    return countTiles(study, selection, tileSize, [&](std::size_t row) { return column.at(row); });
}

void addTile(HeatMap& map, const TileKey& key, const TileCount& count, float share) {
    const glm::vec2 centre = (glm::vec2(std::get<1>(key), std::get<2>(key)) + 0.5F) * map.tileSize;
    map.tiles.push_back({std::get<0>(key), Vec3(centre, count.height), share, count.frames, count.example});
}

void addMeasure(HeatMap& map, const Selection& selection, HeatMeasure measure) {
    map.meaning = measure == HeatMeasure::Faults ? "have a fault" : "collide";
    for (const auto& [key, count] : countColumn(*map.study, selection, map.tileSize, measure)) {
        addTile(map, key, count, count.share());
    }
}

void addDifference(HeatMap& map, const Diff& diff, std::size_t side) {
    const Summary& own = side == 0 ? diff.before : diff.after;
    if (diff.mode == Diff::Mode::Frames) {
        map.meaning = "changed";
        const auto changed = [&](std::size_t row) { return diff.hasChangeAt(row) ? 1.0 : 0.0; };
        for (const auto& [key, count] : countTiles(*own.study, own.selection, map.tileSize, changed)) {
            addTile(map, key, count, count.share());
        }
        return;
    }
    map.meaning = "change in collide rate";
    const Summary& other = side == 0 ? diff.after : diff.before;
    const TileCounts others = countColumn(*other.study, other.selection, map.tileSize, HeatMeasure::CollideRate);
    for (const auto& [key, count] : countColumn(*own.study, own.selection, map.tileSize, HeatMeasure::CollideRate)) {
        const auto same = others.find(key);
        if (same != others.end()) addTile(map, key, count, std::abs(count.share() - same->second.share()));
    }
}

} // namespace

HeatMap heatOfCapture(const Document& document, std::size_t side, HeatMeasure measure) {
    HeatMap map;
    map.study = document.sides[side].study;
    if (measure == HeatMeasure::Difference) {
        addDifference(map, *document.diff, side);
    } else {
        addMeasure(map, document.sides[side].filter(), measure);
    }
    return map;
}

HeatMap heatOfScan(const Document& document, std::size_t side, HeatMeasure measure, CellId around,
                   const Progress& progress) {
    const Study& shown = *document.sides[side].study;
    ScanOptions options;
    if (!isIndoor(around)) options.cells.push_back(around);
    for (const auto& entry : shown.world()->parts().cells) {
        if (isIndoor(around) && landblockOf(entry.first) == landblockOf(around)) options.cells.push_back(entry.first);
    }
    if (options.cells.empty()) options.cells.push_back(around); // The scan says that the world lacks it.
    if (progress) progress("scan", 0);
    const ScanScene scan = planScanScene(shown.scene().world, options, shown.port().port);
    const auto studyUnder = [&](const NamedPort& port) {
        const StudyOptions under{port.preset, port.settings(), false, std::nullopt, Subject::Replayed};
        return std::make_shared<Study>(scan.scene, under, progress);
    };

    HeatMap map{scan.spacing, {}, {}, studyUnder(shown.port()), true};
    if (measure == HeatMeasure::Difference) {
        const auto other = studyUnder(document.sides[1 - side].study->port());
        addDifference(map, diffStudies(*map.study, *other), 0);
    } else {
        addMeasure(map, Selection(*map.study), measure);
    }
    return map;
}

} // namespace flapscope::ui
