#include "analysis/conclusion.hpp"
#include "base/text.hpp"
#include "report/figures.hpp"
#include "report/json.hpp"
#include "report/metric_tables.hpp"

#include <fmt/format.h>

namespace flapscope {
namespace {

/// All of them if they fit. Otherwise the worst of each kind in each cell, so that one bug cannot hide the others.
std::vector<const Finding*> findingsToShow(const std::vector<Finding>& findings, std::size_t limit) {
    std::vector<const Finding*> shown;
    std::set<std::pair<FindingKind, std::optional<CellId>>> seen;
    for (const Finding& finding : findings) {
        if (shown.size() < limit && seen.emplace(finding.kind, finding.cell).second) shown.push_back(&finding);
    }
    const std::set<const Finding*> chosen(shown.begin(), shown.end());
    for (const Finding& finding : findings) {
        if (shown.size() < limit && !chosen.contains(&finding)) shown.push_back(&finding);
    }
    std::ranges::sort(shown);
    return shown;
}

Document::Section findingsSection(const Summary& summary, Format format) {
    const Study& study = *summary.study;
    const bool anyFault = summary.total.faulty > 0;
    Document::Section section{
        anyFault ? "Findings, worst first" : "Worth a look (none of these is a fault)", {}, "llll"};
    if (format != Format::Text) section.header = {"kind", "when", "player's cell", "what"};
    std::array<std::size_t, findingKindCount> hidden{};
    for (const Finding& finding : summary.findings) ++hidden[static_cast<std::size_t>(finding.kind)];
    for (const Finding* finding : findingsToShow(summary.findings, rowLimit(format, anyFault ? 5 : 3))) {
        --hidden[static_cast<std::size_t>(finding->kind)];
        section.rows.push_back({std::string(nameOf(finding->kind)),
                                frameRange(study, finding->firstRow, finding->lastRow), cellText(study, finding->cell),
                                describe(study, *finding)});
    }
    std::vector<std::string> more;
    for (std::size_t kind = 0; kind < hidden.size(); ++kind) {
        if (hidden[kind] > 0) more.push_back(fmt::format("{} {}", grouped(hidden[kind]), findingNames[kind]));
    }
    if (!more.empty()) section.remarks.push_back("Also " + joined(more, ", ") + "; JSON and CSV list them all.");
    if (format == Format::Text && !summary.findings.empty() && study.world() != nullptr) {
        const Row row = summary.findings.front().middleRow();
        const std::size_t run = study.scene().sequence.runOf(row);
        section.remarks.push_back(fmt::format("To see why, run explain with --frame {}{}.", study.frameNumber(row),
                                              run > 1 ? fmt::format(" --where 'run == {}'", run) : ""));
    }
    return section;
}

Document::Section cellsSection(const Summary& summary, Format format, const std::string& heading,
                               const std::vector<std::string>& metrics) {
    const Study& study = *summary.study;
    Document::Section section{heading, {"cell", "frames"}, "lr"};
    std::vector<const ColumnInfo*> shown;
    for (const ColumnInfo* metric : summary.metrics) {
        const std::string name = metric->name.substr(metric->name.find('.') + 1);
        if (std::ranges::count(metrics, name) == 0 || summary.counts(summary.total, metric->name).total() == 0)
            continue;
        shown.push_back(metric);
        section.header.push_back((name == "eye_in_root" ? "eyeInRoot" : name) +
                                 (metric->name.starts_with("replayed.") ? ", replayed" : ""));
        section.alignment += metric->type == ColumnType::Flag ? 'r' : 'l';
    }
    std::vector<CellId> cells = summary.busiestCells();
    const std::size_t limit = rowLimit(format, 5);
    if (shown.empty() || cells.empty()) return section;
    if (cells.size() > limit)
        section.remarks.push_back(counted(cells.size() - limit, "more cell") + "; JSON and CSV list them all.");
    cells.resize(std::min(cells.size(), limit));
    for (const CellId id : cells) {
        const Tally& tally = summary.cells.at(id);
        const double share = static_cast<double>(tally.frames) / static_cast<double>(summary.total.frames);
        auto& row = section.rows.emplace_back();
        row = {format == Format::Text ? hexId(id) : study.scene().cellLabel(id), {grouped(tally.frames), share}};
        for (const ColumnInfo* metric : shown) row.push_back(countsEntry(*metric, summary.counts(tally, metric->name)));
    }
    return section;
}

/// "0xA9B40174 2.00% (8/400), ...": the cells in which one value of a metric occurs most often.
std::string cellsWithValue(const Summary& summary, const ColumnInfo& metric, std::uint32_t value) {
    constexpr std::size_t mostNamed = 2;
    const auto countsIn = [&](CellId id) -> const Counts& { return summary.counts(summary.cells.at(id), metric.name); };
    std::vector<CellId> cells = summary.busiestCells();
    std::erase_if(cells, [&](CellId id) { return countsIn(id).of(value) == 0; });
    std::ranges::stable_sort(cells, std::greater{}, [&](CellId id) { return countsIn(id).of(value); });
    std::vector<std::string> parts;
    for (const CellId id : std::span(cells).first(std::min(cells.size(), mostNamed))) {
        parts.push_back(hexId(id) + " " + rateText(countsIn(id).of(value), countsIn(id).total()));
    }
    if (cells.size() > mostNamed) parts.push_back(counted(cells.size() - mostNamed, "more cell"));
    return joined(parts, ", ");
}

/// A table of these would not fit a screen, and would mostly say "never".
Document::Section rareValuesSection(const Summary& summary) {
    constexpr std::size_t mostTerrainModes = 2;
    Document::Section section{"Void, other branches and rarer terrain, by cell", {}, "ll"};
    const auto add = [&](const std::string& label, const std::string& metric, std::uint32_t value) {
        for (const std::string side : {"recorded.", "replayed."}) {
            const ColumnInfo* column = summary.study->columns().find(side + metric);
            const std::string cells = column != nullptr ? cellsWithValue(summary, *column, value) : "";
            if (!cells.empty()) section.rows.push_back({side == "recorded." ? label : label + ", replayed", cells});
        }
    };
    add("void", "void", 1);
    for (std::uint32_t branch = 1; branch < branchNames.size(); ++branch) {
        add(std::string(branchNames[branch]), "branch", branch);
    }
    const auto modes = summary.counts(summary.total, "recorded.terrain").commonestFirst();
    for (std::size_t i = 1; i < std::min(modes.size(), mostTerrainModes + 1); ++i) {
        add("terrain " + excerpt(summary.study->columns()["terrain"].labels[modes[i].first], 20), "terrain",
            modes[i].first);
    }
    return section;
}

std::string figuresHeading(const Summary& summary) {
    const Study& study = *summary.study;
    const Capture& capture = study.scene().capture;
    std::string heading = fmt::format("Figures for {} of {}", counted(summary.total.frames, "frame"), capture.name);
    if (!capture.origin.empty()) heading += " (" + capture.origin + ")";
    if (!summary.selection.where().empty()) heading += " where " + excerpt(summary.selection.where(), 200);
    heading += ", port " + study.port().label();
    if (capture.summary.malformed > 0) heading += "; " + counted(capture.summary.malformed, "malformed line");
    return heading;
}

Document reportDocument(const Summary& summary, Format format, const std::vector<AssertionResult>& assertions) {
    const Study& study = *summary.study;
    const Conclusion conclusion = conclude(summary);
    Document document{"Camera report: " + study.scene().capture.name,
                      conclusion.headline,
                      toneOf(conclusion.kind),
                      conclusion.notes,
                      {}};
    auto& sections = document.sections;
    sections.push_back({"Assertions", {}, "lll"});
    for (const AssertionResult& assertion : assertions) {
        sections.back().rows.push_back({assertion.passed ? "holds" : "FAILS", assertion.text, assertion.detail});
    }
    if (format == Format::Html) {
        sections.push_back({.heading = "Timeline", .figure = timelineFigure(summary)});
        sections.push_back({.heading = "Floor plan", .figure = floorPlanFigure(summary)});
    }
    std::vector<MetricSide> sides{{"recorded", &summary, "recorded."}};
    if (study.world() != nullptr)
        sides.push_back({study.options().closedLoop ? "simulated" : "replayed", &summary, "replayed."});
    sections.push_back(metricsSection(figuresHeading(summary), sides));
    sections.insert(summary.total.faulty > 0 ? sections.end() - 1 : sections.end(), findingsSection(summary, format));
    sections.push_back(cellsSection(summary, format, "By the player's cell", {"eye_in_root", "collided"}));
    sections.push_back(format == Format::Text ? rareValuesSection(summary)
                                              : cellsSection(summary, format, "Void, branch and terrain by cell",
                                                             {"void", "branch", "terrain"}));
    return document;
}

/// One row for each count and each finding, so that a pivot table can take it as it is.
std::string reportCsv(const Summary& summary) {
    const Study& study = *summary.study;
    std::string csv = csvRow({"cell", "metric", "value", "frames", "of", "first", "last", "text"});
    csv += csvRow({"all", "port", study.port().label(), "", "", "", "", conclude(summary).headline});
    const auto addTally = [&](const std::string& cell, const Tally& tally) {
        const auto add = [&](const std::string& metric, std::string_view value, std::uint64_t count,
                             std::uint64_t total) {
            csv += csvRow({cell, metric, std::string(value), std::to_string(count), std::to_string(total), "", "", ""});
        };
        add("frames", "", tally.frames, summary.total.frames);
        for (std::size_t i = 0; i < summary.metrics.size(); ++i) {
            const ColumnInfo& metric = *summary.metrics[i];
            const Counts& counts = tally.metrics[i];
            const std::uint64_t total = counts.total();
            if (metric.type == ColumnType::Flag && total > 0) {
                add(metric.name, "yes", counts.yes(), total);
                add(metric.name, "no", counts.no(), total);
                continue;
            }
            for (const auto& [value, count] : counts.byValue) add(metric.name, metric.labels[value], count, total);
        }
        for (const Verdict verdict : {Verdict::Agrees, Verdict::Diverges, Verdict::Unverifiable}) {
            add("verdict", nameOf(verdict), tally.count(verdict), tally.frames);
        }
    };
    addTally("all", summary.total);
    for (const auto& [id, tally] : summary.cells) addTally(hexId(id), tally);
    for (const Finding& finding : summary.findings) {
        csv += csvRow({finding.cell ? hexId(*finding.cell) : "", "finding", std::string(nameOf(finding.kind)),
                       std::to_string(finding.frames()), "", std::to_string(study.frameNumber(finding.firstRow)),
                       std::to_string(study.frameNumber(finding.lastRow)), describe(study, finding)});
    }
    return csv;
}

} // namespace

std::string renderReport(const Summary& summary, Format format, const std::vector<AssertionResult>& assertions) {
    if (format == Format::Csv) return reportCsv(summary);
    if (format != Format::Json) return renderDocument(reportDocument(summary, format, assertions), format);
    Json json = jsonOf(summary);
    for (const AssertionResult& assertion : assertions) {
        json["assertions"].push_back(
            {{"assert", assertion.text}, {"passed", assertion.passed}, {"detail", assertion.detail}});
    }
    return jsonText(json);
}

} // namespace flapscope
