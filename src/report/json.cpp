#include "report/json.hpp"

#include "analysis/conclusion.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

namespace flapscope {
namespace {

Json countsJson(const ColumnInfo& metric, const Counts& counts) {
    if (metric.type == ColumnType::Flag) return {{"yes", counts.yes()}, {"no", counts.no()}};
    Json::object_t json; // Labels are distinct, so they are appended without a search.
    if (metric.type == ColumnType::Choice) {
        for (std::uint32_t i = 0; i < metric.labels.size(); ++i) json.emplace_back(metric.labels[i], counts.of(i));
    } else {
        for (const auto& [value, count] : counts.byValue) json.emplace_back(metric.labels[value], count);
    }
    return json;
}

void addTally(const Summary& summary, const Tally& tally, Json& json) {
    json["recorded"] = Json::object();
    json["replayed"] = nullptr;
    for (std::size_t i = 0; i < summary.metrics.size(); ++i) {
        const std::string& name = summary.metrics[i]->name;
        const std::string side = name.substr(0, name.find('.'));
        if (side == "replayed" && summary.study->world() == nullptr) continue;
        json[side][name.substr(side.size() + 1)] = countsJson(*summary.metrics[i], tally.metrics[i]);
    }
    for (const Verdict verdict : {Verdict::Agrees, Verdict::Diverges, Verdict::Unverifiable}) {
        json["verdict"][std::string(nameOf(verdict))] = tally.count(verdict);
    }
    json["faults"] = jsonOf(tally.faults());
}

Json cellsJson(const Summary& summary) {
    Json::object_t cells;
    for (const auto& [id, tally] : summary.cells) {
        Json cell{{"frames", tally.frames}};
        if (const std::string name = summary.study->scene().cellName(id); !name.empty()) cell["name"] = name;
        addTally(summary, tally, cell);
        cells.emplace_back(hexId(id), std::move(cell));
    }
    return cells;
}

Json findingsJson(const Summary& summary) {
    const Study& study = *summary.study;
    Json::array_t findings(summary.findings.size());
    forRowBlocks(findings.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const Finding& finding = summary.findings[i];
            Json& json = findings[i];
            json["kind"] = nameOf(finding.kind);
            json["first"] = study.frameNumber(finding.firstRow);
            json["last"] = study.frameNumber(finding.lastRow);
            json["frames"] = finding.frames();
            json["cell"] = jsonOf(finding.cell);
            json["run"] = study.scene().sequence.runOf(finding.firstRow);
            json["text"] = describe(study, finding);
        }
    });
    return findings;
}

Json missingJson(const Summary& summary) {
    constexpr std::array kinds{"", "cell", "landblock", "model", "shell", "surroundings"};
    Json json = Json::array();
    for (const auto& [thing, frames] : summary.missing) {
        const bool isLandblock = thing.kind == Missing::Kind::Landblock;
        json.push_back({{"kind", kinds[static_cast<std::size_t>(thing.kind)]},
                        {"id", isLandblock ? hexId(static_cast<LandblockId>(thing.id)) : hexId(thing.id)},
                        {"frames", frames}});
    }
    return json;
}

} // namespace

Json jsonOf(float value) {
    return std::isfinite(value) ? Json(*parseNumber(fmt::format("{}", value))) : Json();
}

Json jsonOf(Vec3 point) {
    return {jsonOf(point.x), jsonOf(point.y), jsonOf(point.z)};
}

Json jsonOf(std::optional<std::uint64_t> count) {
    return count ? Json(*count) : Json();
}

Json jsonOf(std::optional<CellId> cell) {
    return cell ? Json(hexId(*cell)) : Json();
}

Json jsonOf(const ViewerInput& input, Vec3 offset) {
    return {{"cell", hexId(input.playerCell)},
            {"player", jsonOf(input.player + offset)},
            {"pivot", jsonOf(input.pivot + offset)},
            {"sought", jsonOf(input.sought + offset)}};
}

Json jsonOf(const Summary& summary) {
    const Study& study = *summary.study;
    const ReadSummary& input = study.scene().capture.summary;
    const Conclusion conclusion = conclude(summary);
    Json json{{"schema", 1},
              {"frames", summary.total.frames},
              {"port", study.port().preset},
              {"switches", study.port().settings()},
              {"simulated", study.options().closedLoop},
              {"answer", conclusion.name()},
              {"headline", conclusion.headline},
              {"input",
               {{"lines", input.lines},
                {"ignored", input.ignored},
                {"malformed", input.malformed},
                {"other_sweeps", input.otherSweeps}}}};
    if (!summary.selection.where().empty()) json["where"] = printable(summary.selection.where());
    addTally(summary, summary.total, json);
    json["reasons"] = Json::object();
    for (std::size_t i = 0; i < reasons.size(); ++i) {
        if (summary.total.byReason[i] > 0) json["reasons"][std::string(reasons[i].name)] = summary.total.byReason[i];
    }
    json["missing"] = missingJson(summary);
    json["cells"] = cellsJson(summary);
    json["findings"] = findingsJson(summary);
    return json;
}

Json jsonOf(const FindingChange& change, const Diff& diff) {
    return {{"kind", nameOf(change.kind)},
            {"cell", jsonOf(change.cell)},
            {"frames", change.frames},
            {"example", (change.fixed ? diff.before : diff.after).study->frameNumber(change.exampleRow)},
            {"text", change.sentence},
            {"causes", change.causes}};
}

std::string jsonText(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace flapscope
