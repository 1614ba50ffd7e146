#include "analysis/conclusion.hpp"
#include "analysis/diff_frames.hpp"
#include "analysis/hot_spots.hpp"
#include "base/text.hpp"
#include "report/figures.hpp"
#include "report/json.hpp"
#include "report/metric_tables.hpp"

#include <fmt/format.h>

namespace flapscope {
namespace {

/// A finding, or a difference between two ports, at one spot.
struct ScanEntry {
    std::string kind;
    HotSpot spot;
    std::string sentence;
};

std::vector<ScanEntry> scanFindings(const Summary& summary) {
    std::vector<ScanEntry> entries;
    for (const FindingKind kind : allFindingKinds) {
        for (const HotSpot& spot : spotsWith(summary, kind)) {
            entries.push_back({std::string(nameOf(kind)), spot, describe(*summary.study, kind, spot.exampleRow)});
        }
    }
    return entries;
}

std::vector<ScanEntry> scanDifferences(const ScanReport& scan) {
    std::vector<ScanEntry> entries;
    if (!scan.diff) return entries;
    for (const HotSpot& spot : changedSpots(*scan.diff)) {
        entries.push_back(
            {"difference", spot, "From one port to the other: " + describeChange(*scan.diff, spot.exampleRow) + "."});
    }
    return entries;
}

Json entriesJson(const Study& study, const std::vector<ScanEntry>& entries) {
    Json list = Json::array();
    for (const ScanEntry& entry : entries) {
        const Row row = entry.spot.exampleRow;
        Json json{{"kind", entry.kind}};
        json.update(jsonOf(*study.input(row), Vec3{0}));
        json.update(Json{{"eye", jsonOf(study.replayed(row)->eye)},
                         {"viewer_cell", hexId(study.replayed(row)->viewerCell)},
                         {"frame", row},
                         {"sweeps", entry.spot.sweeps},
                         {"text", entry.sentence}});
        list.push_back(std::move(json));
    }
    return list;
}

std::string scanJson(const ScanReport& scan) {
    const Summary& summary = scan.summary;
    const Study& study = *summary.study;
    Json json{{"schema", 1},
              {"port", study.port().preset},
              {"switches", study.port().settings()},
              {"sweeps", summary.total.frames},
              {"places", scan.places},
              {"cells", scan.cells},
              {"spacing", jsonOf(scan.spacing)},
              {"answer", conclude(summary).name()},
              {"faults", jsonOf(summary.total.faults())},
              {"unchecked", summary.total.unchecked()},
              {"findings", entriesJson(study, scanFindings(summary))}};
    if (scan.diff) {
        json["vs_port"] = scan.diff->after.study->port().preset;
        json["vs_switches"] = scan.diff->after.study->port().settings();
        json["changed"] = scan.diff->changed;
        json["causes"] = scan.diff->causes;
        json["differences"] = entriesJson(study, scanDifferences(scan));
    }
    return jsonText(json);
}

std::string scanCsv(const ScanReport& scan) {
    const Study& study = *scan.summary.study;
    std::string csv = csvRow({"kind", "cell", "sweeps", "frame", "player_x", "player_y", "player_z", "sought_x",
                              "sought_y", "sought_z", "port", "text"});
    for (const auto& entries : {scanFindings(scan.summary), scanDifferences(scan)}) {
        for (const auto& [kind, spot, sentence] : entries) {
            const ViewerInput in = *study.input(spot.exampleRow);
            csv += fmt::format("{},{},{},{},{},{},{},{},{},{},{}", kind, hexId(spot.cell), spot.sweeps, spot.exampleRow,
                               in.player.x, in.player.y, in.player.z, in.sought.x, in.sought.y, in.sought.z,
                               csvRow({study.port().label(), sentence}));
        }
    }
    return csv;
}

Document::Section entriesSection(std::string heading, const Study& study, const std::vector<ScanEntry>& entries,
                                 Format format) {
    Document::Section section{std::move(heading), {"kind", "player's cell", "sweeps", "for example"}, "llrl"};
    const std::size_t shown = std::min(entries.size(), rowLimit(format, 6));
    for (const auto& [kind, spot, sentence] : std::span(entries).first(shown)) {
        const ViewerInput input = *study.input(spot.exampleRow);
        section.rows.push_back({kind, study.scene().cellLabel(spot.cell), grouped(spot.sweeps),
                                fmt::format("Frame {}, player {}, sought {}. {}", spot.exampleRow,
                                            pointText(input.player), pointText(input.sought), sentence)});
    }
    if (shown < entries.size())
        section.remarks.push_back(counted(entries.size() - shown, "more spot") + "; JSON and CSV list them all.");
    return section;
}

std::string scanHeadline(const Summary& summary, Conclusion::Kind answer) {
    const Tally& total = summary.total;
    const std::string port = summary.study->port().label();
    const std::string sweeps = counted(total.frames, "sweep");
    switch (answer) {
    case Conclusion::Kind::AtFault:
        return fmt::format("Port {} is at fault in {} of {}.", port, grouped(total.faulty), sweeps);
    case Conclusion::Kind::NotAtFault:
        return fmt::format("Port {} has no fault in the {} checked.", port, counted(total.sound, "sweep"));
    case Conclusion::Kind::CannotTell: break;
    }
    return fmt::format("Cannot tell whether port {} is at fault: {} of {} could be checked.", port,
                       grouped(total.sound), sweeps);
}

Document scanDocument(const ScanReport& scan, Format format) {
    const Summary& summary = scan.summary;
    const Study& study = *summary.study;
    const Tally& total = summary.total;
    const std::string port = study.port().label();
    const Conclusion::Kind answer = conclude(summary).kind;
    Document document;
    document.title = "Camera scan under " + port;
    document.tone = toneOf(answer);
    document.headline = scanHeadline(summary, answer);
    if (scan.diff) {
        const std::string causes = scan.diff->causes.empty() ? "" : ", because of " + joined(scan.diff->causes, ", ");
        document.notes.push_back(
            fmt::format("Port {} differs in {}{}, and is at fault in {}.", scan.diff->after.study->port().label(),
                        counted(scan.diff->changed, "sweep"), causes, grouped(scan.diff->after.total.faulty)));
    }
    document.notes.push_back(fmt::format("{} from {} in {}, about {:.1f} m apart indoors.",
                                         counted(total.frames, "sweep"), counted(scan.places, "standing place"),
                                         counted(scan.cells, "cell"), scan.spacing));
    if (total.unchecked() > 0) {
        document.notes.push_back(counted(total.unchecked(), "sweep") +
                                 " left the known world and could not be checked.");
    }
    if (!summary.missing.empty()) document.notes.push_back(missingNote(summary));
    if (format == Format::Html)
        document.sections.push_back({.heading = "Floor plan", .figure = floorPlanFigure(summary)});
    document.sections.push_back(entriesSection("Findings, by spot", study, scanFindings(summary), format));
    document.sections.push_back(entriesSection("Differences, by spot", study, scanDifferences(scan), format));
    std::vector<MetricSide> sides{subjectSide(port, summary)};
    if (scan.diff) sides.push_back(subjectSide(scan.diff->after.study->port().label(), scan.diff->after));
    document.sections.push_back(metricsSection("Figures", sides));
    return document;
}

} // namespace

std::string renderScan(const ScanReport& scan, Format format) {
    if (format == Format::Json) return scanJson(scan);
    return format == Format::Csv ? scanCsv(scan) : renderDocument(scanDocument(scan, format), format);
}

} // namespace flapscope
