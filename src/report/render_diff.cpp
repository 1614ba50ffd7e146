#include "analysis/conclusion.hpp"
#include "base/text.hpp"
#include "report/figures.hpp"
#include "report/json.hpp"
#include "report/metric_tables.hpp"

#include <fmt/format.h>

namespace flapscope {
namespace {

const Study& ownerOf(const Diff& diff, const FindingChange& change) {
    return *(change.fixed ? diff.before : diff.after).study;
}

Document::Section findingChangesSection(const Diff& diff, Format format, bool faults) {
    Document::Section section{faults ? "Faults fixed and introduced" : "Other findings that came or went", {}, "llll"};
    if (format != Format::Text) section.header = {"", "kind", "player's cell", "what"};
    std::size_t hidden = 0;
    for (const FindingChange& change : diff.findings) {
        if (isFault(change.kind) != faults) continue;
        // A list too long to show must not hide that something was introduced.
        const bool firstIntroduced = !change.fixed && (section.rows.empty() || section.rows.back()[0].text == "fixed");
        if (section.rows.size() >= rowLimit(format, faults ? 8 : 3) && !firstIntroduced) {
            ++hidden;
            continue;
        }
        const Study& owner = ownerOf(diff, change);
        std::string what = fmt::format("{}, such as {}: {}", counted(change.frames, "frame"),
                                       owner.frameNumber(change.exampleRow), change.sentence);
        if (!change.causes.empty())
            what += fmt::format(" {} by {}.", change.fixed ? "Fixed" : "Brought in", joined(change.causes, " or "));
        section.rows.push_back({change.fixed ? "fixed" : "introduced", std::string(nameOf(change.kind)),
                                cellText(owner, change.cell), what});
    }
    if (hidden > 0) section.remarks.push_back(fmt::format("{} more; JSON and CSV list them all.", grouped(hidden)));
    return section;
}

Document::Section runsSection(const Diff& diff, Format format) {
    const Study& study = *diff.before.study;
    Document::Section section{"Changed runs, in order", {}, "lll"};
    if (format != Format::Text) section.header = {"when", "player's cell", "largest change"};
    const std::size_t shown = std::min(diff.runs.size(), rowLimit(format, 5));
    for (const ChangedRun& run : std::span(diff.runs).first(shown)) {
        section.rows.push_back({frameRange(study, run.firstRow, run.lastRow), cellText(study, run.cell), run.what});
    }
    if (shown < diff.runs.size())
        section.remarks.push_back(counted(diff.runs.size() - shown, "more run") + "; JSON and CSV list them all.");
    return section;
}

std::string ratePair(std::array<double, 2> rates) {
    return isSaid(rates[0]) ? fmt::format("{:.0f}% -> {:.0f}%", 100 * rates[0], 100 * rates[1]) : "-";
}

Document::Section placesSection(const Diff& diff, Format format) {
    Document::Section section{"Places by cell (rates are means over the shared places)",
                              {"cell", "shared", "before only", "after only", "collided", "eyeInRoot", ""},
                              "lrrrrrl"};
    std::vector<CellComparison> cells = diff.cells;
    std::ranges::sort(cells, {}, [](const CellComparison& cell) {
        return std::tuple(cell.changes.empty(), ~cell.shared, cell.cell);
    });
    const std::size_t shown = std::min(cells.size(), rowLimit(format, 6));
    for (const CellComparison& cell : std::span(cells).first(shown)) {
        section.rows.push_back({cellText(*diff.before.study, cell.cell), grouped(cell.shared), grouped(cell.onlyBefore),
                                grouped(cell.onlyAfter), ratePair(cell.collideRate), ratePair(cell.eyeInRootRate),
                                joined(cell.changes, "; ")});
    }
    if (shown < cells.size())
        section.remarks.push_back(counted(cells.size() - shown, "more cell") + "; JSON and CSV list them all.");
    return section;
}

/// "Fixed: through_wall in A, B. Introduced: ...", for the first lines.
std::vector<std::string> faultDigest(const Diff& diff) {
    std::vector<std::string> lines;
    for (const bool fixed : {true, false}) {
        std::map<FindingKind, std::vector<std::string>> cellsByKind;
        for (const FindingChange& change : diff.findings) {
            if (change.fixed == fixed && isFault(change.kind)) {
                cellsByKind[change.kind].push_back(cellText(ownerOf(diff, change), change.cell));
            }
        }
        std::vector<std::string> parts;
        for (auto& [kind, cells] : cellsByKind) {
            const std::size_t count = cells.size();
            cells.resize(std::min<std::size_t>(count, 3));
            parts.push_back(fmt::format("{} in {}{}", nameOf(kind), joined(cells, ", "),
                                        count > 3 ? " and " + counted(count - 3, "more cell") : ""));
        }
        if (!parts.empty()) lines.push_back((fixed ? "Fixed: " : "Introduced: ") + joined(parts, "; ") + ".");
    }
    return lines;
}

Document diffDocument(const Diff& diff, Format format) {
    Document document{"Camera diff: " + diff.beforeLabel + " against " + diff.afterLabel,
                      diff.headline,
                      diff.compared > 0 && !diff.differs() ? Document::Tone::Good : Document::Tone::Unsure,
                      faultDigest(diff),
                      {}};
    if (!diff.causes.empty()) document.notes.push_back("Caused by " + joined(diff.causes, ", ") + ".");
    document.notes.push_back(fmt::format("Before: {}. After: {}.", diff.beforeLabel, diff.afterLabel));
    document.notes.insert(document.notes.end(), diff.notes.begin(), diff.notes.end());
    auto& sections = document.sections;
    sections.push_back(findingChangesSection(diff, format, true));
    if (format == Format::Html) {
        for (const auto& [name, summary] : {std::pair("Before", &diff.before), std::pair("After", &diff.after)}) {
            sections.push_back({.heading = fmt::format("{}: {}", name, conclude(*summary).headline),
                                .figure = timelineFigure(*summary) + floorPlanFigure(*summary)});
        }
    }
    sections.push_back(findingChangesSection(diff, format, false));
    sections.push_back(diff.mode == Diff::Mode::Frames ? runsSection(diff, format) : placesSection(diff, format));
    sections.push_back(metricsSection("Figures over all frames",
                                      {subjectSide("before", diff.before), subjectSide("after", diff.after)}));
    const auto faults = [](const Summary& side) { return side.total.faults() ? grouped(side.total.faulty) : "-"; };
    sections.back().rows.push_back({"frames with a fault", faults(diff.before), faults(diff.after)});
    return document;
}

Json diffJson(const Diff& diff) {
    const Study& study = *diff.before.study;
    const bool byFrames = diff.mode == Diff::Mode::Frames;
    Json json{{"schema", 1},
              {"mode", byFrames ? "frames" : "places"},
              {"differs", diff.differs()},
              {"headline", diff.headline},
              {"notes", diff.notes},
              {"tolerance", jsonOf(diff.tolerance)},
              {"compared", diff.compared},
              {"changed", diff.changed}};
    if (byFrames)
        json["first_changed"] = diff.runs.empty() ? Json() : Json(study.frameNumber(diff.runs.front().firstRow));
    json["causes"] = diff.causes;
    json["fixed"] = Json::array();
    json["introduced"] = Json::array();
    for (const FindingChange& change : diff.findings)
        json[change.fixed ? "fixed" : "introduced"].push_back(jsonOf(change, diff));
    Json details = Json::array();
    for (const ChangedRun& run : diff.runs) {
        details.push_back({{"first", study.frameNumber(run.firstRow)},
                           {"last", study.frameNumber(run.lastRow)},
                           {"frames", run.lastRow - run.firstRow + 1},
                           {"cell", jsonOf(run.cell)},
                           {"largest_move", jsonOf(run.largestMove)},
                           {"text", run.what}});
    }
    for (const CellComparison& cell : diff.cells) {
        details.push_back({{"cell", hexId(cell.cell)},
                           {"shared", cell.shared},
                           {"only_before", cell.onlyBefore},
                           {"only_after", cell.onlyAfter},
                           {"collide_rate", cell.collideRate},
                           {"eye_in_root_rate", cell.eyeInRootRate},
                           {"changes", cell.changes}});
    }
    json[byFrames ? "runs" : "places"] = std::move(details);
    json["before"] = jsonOf(diff.before);
    json["after"] = jsonOf(diff.after);
    return json;
}

std::string diffCsv(const Diff& diff) {
    const Study& study = *diff.before.study;
    const auto id = [](std::optional<CellId> cell) { return cell ? hexId(*cell) : ""; };
    std::string csv = csvRow({"change", "kind", "cell", "count", "first", "last", "causes", "text"});
    csv += csvRow({"total", diff.mode == Diff::Mode::Frames ? "frames" : "places", "", std::to_string(diff.changed), "",
                   "", joined(diff.causes, " "),
                   fmt::format("{} Before: {}. After: {}.", diff.headline, diff.beforeLabel, diff.afterLabel)});
    for (const FindingChange& change : diff.findings) {
        const std::string example = std::to_string(ownerOf(diff, change).frameNumber(change.exampleRow));
        csv += csvRow({change.fixed ? "fixed" : "introduced", std::string(nameOf(change.kind)), id(change.cell),
                       std::to_string(change.frames), example, example, joined(change.causes, " "), change.sentence});
    }
    for (const ChangedRun& run : diff.runs) {
        csv += csvRow({"run", "", id(run.cell), std::to_string(run.lastRow - run.firstRow + 1),
                       std::to_string(study.frameNumber(run.firstRow)), std::to_string(study.frameNumber(run.lastRow)),
                       "", run.what});
    }
    for (const CellComparison& cell : diff.cells) {
        csv += csvRow(
            {"places", "shared", id(cell.cell), std::to_string(cell.shared), "", "", "", joined(cell.changes, "; ")});
        csv += csvRow({"places", "only_before", id(cell.cell), std::to_string(cell.onlyBefore), "", "", "", ""});
        csv += csvRow({"places", "only_after", id(cell.cell), std::to_string(cell.onlyAfter), "", "", "", ""});
    }
    return csv;
}

} // namespace

std::string renderDiff(const Diff& diff, Format format) {
    if (format == Format::Json) return jsonText(diffJson(diff));
    return format == Format::Csv ? diffCsv(diff) : renderDocument(diffDocument(diff, format), format);
}

} // namespace flapscope
