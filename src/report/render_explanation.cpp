#include "base/text.hpp"
#include "report/document.hpp"
#include "report/json.hpp"
#include "report/sweep_text.hpp"

#include <fmt/format.h>

namespace flapscope {
namespace {

Json contactJson(const Contact& contact, Vec3 offset) {
    constexpr std::array kinds{"cell_polygon", "terrain", "shell", "mesh", "cylinder", "sphere"};
    constexpr std::array answers{"clear", "adjusted", "collided"};
    return {{"with", kinds[static_cast<std::size_t>(contact.with)]},
            {"cell", hexId(contact.cell)},
            {"model", contact.model == ModelId::None ? Json() : Json(hexId(contact.model))},
            {"polygon", contact.polygon ? Json(*contact.polygon) : Json()},
            {"answer", answers[static_cast<std::size_t>(contact.answer)]},
            {"before", jsonOf(contact.before + offset)},
            {"after", jsonOf(contact.after + offset)},
            {"normal", contact.normal ? jsonOf(*contact.normal) : Json()}};
}

Json stepsJson(const SweepTrace& trace, Vec3 offset) {
    Json steps = Json::array();
    for (const SweepTrace::TracedStep& step : trace.steps) {
        Json json{{"aim", jsonOf(step.aim + offset)}, {"end", jsonOf(step.end + offset)},
                  {"cell", hexId(step.endCell)},      {"rounds", step.rounds},
                  {"refused", step.refused},          {"listed", Json::array()},
                  {"contacts", Json::array()}};
        for (const CellId id : step.listed) json["listed"].push_back(hexId(id));
        for (const Contact& contact : step.contacts) json["contacts"].push_back(contactJson(contact, offset));
        steps.push_back(std::move(json));
    }
    return steps;
}

Json recordedJson(const FrameTable& frames, std::size_t row) {
    const auto eye = frames.get(field::eye, row);
    const auto branch = recordedBranch(frames, row);
    const auto collided = recordedCollided(frames, row);
    return {{"start_cell", jsonOf(frames.get(field::start, row))},
            {"branch", branch ? Json(nameOf(*branch)) : Json()},
            {"collided", collided ? Json(*collided) : Json()},
            {"eye", eye ? jsonOf(*eye) : Json()},
            {"viewer_cell", jsonOf(frames.get(field::viewerCell, row))}};
}

Json explanationJson(const Explanation& explanation) {
    const Study& study = *explanation.study;
    const std::size_t row = explanation.row;
    const Vec3 offset = explanation.offset;
    const auto line = study.frames().get(field::line, row);
    Json json{{"schema", 1},
              {"frame", study.frameNumber(row)},
              {"port", study.port().preset},
              {"switches", study.port().settings()},
              {"simulated", study.options().closedLoop},
              {"verdict", nameOf(verdictOf(study.reason(row)))},
              {"reason", infoOf(study.reason(row)).name},
              {"line", line ? Json(*line) : Json()},
              {"source", sourceLines(study.scene().capture, row)},
              {"origin_offset", jsonOf(offset)},
              {"input", nameOf(study.inputKind(row))},
              {"inputs", study.input(row) ? jsonOf(*study.input(row), offset) : Json()},
              {"recorded", recordedJson(study.frames(), row)},
              {"replayed", nullptr}};
    if (const auto& run = explanation.run) {
        const ViewerResult& result = run->result;
        json["replayed"] = {{"start_cell", hexId(result.startCell)},
                            {"branch", nameOf(result.branch)},
                            {"collided", result.collided()},
                            {"eye", jsonOf(result.eye + offset)},
                            {"viewer_cell", hexId(result.viewerCell)},
                            {"ending", endingNames[static_cast<std::size_t>(result.sweep.ending)]}};
        json["start_reason"] = run->startReason;
        json["stopped_by"] = run->trace.stopper() != nullptr ? contactJson(*run->trace.stopper(), offset) : Json();
        json["steps"] = stepsJson(run->trace, offset);
    }
    if (explanation.matchingInput) json["matching_inputs"] = jsonOf(*explanation.matchingInput, offset);
    json["findings"] = Json::array();
    for (const auto& [kind, sentence] : explanation.findings)
        json["findings"].push_back({{"kind", nameOf(kind)}, {"text", sentence}});
    json["reproduced_by"] = {{"presets", explanation.reproducingPresets},
                             {"switches", explanation.reproducingSettings}};
    json["cured_by"] = explanation.cures;
    json["changed_by"] = explanation.changes;
    return json;
}

Document::Section stepsSection(const Explanation& explanation) {
    constexpr std::size_t keptAtEachEnd = 12; // Of the clear steps of a long boom.
    const Scene& scene = explanation.study->scene();
    const Explanation::Run& run = *explanation.run;
    Document::Section section{run.startReason, {}, "rl"};
    const auto& steps = run.trace.steps;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const bool uneventful = steps[i].contacts.empty() && steps[i].endCell == steps[i].primary;
        if (uneventful && i >= keptAtEachEnd && i + keptAtEachEnd < steps.size()) {
            if (!section.rows.back()[0].text.starts_with(".")) section.rows.push_back({"...", "clear"});
            continue;
        }
        std::string label = fmt::format("step {}", i + 1);
        for (std::string& line : describeStep(scene, steps[i], explanation.offset)) {
            section.rows.push_back({std::exchange(label, ""), std::move(line)});
        }
    }
    section.remarks.push_back(describeEnding(scene, run));
    return section;
}

Document::Section resultsSection(const Explanation& explanation) {
    const Study& study = *explanation.study;
    const std::size_t row = explanation.row;
    Document::Section section{"Result", {"", "recorded", study.options().closedLoop ? "simulated" : "replayed"}, "lll"};
    const auto eye = study.frames().get(field::eye, row);
    section.rows.push_back(
        {"eye", eye ? pointText(*eye) : "-", explanation.run ? pointText(study.replayed(row)->eye) : "-"});
    for (const std::string name : {"viewer_cell", "start_cell", "branch", "collided", "eye_in_root", "eye_back"}) {
        auto& entries = section.rows.emplace_back(1, name);
        for (const char* side : {"recorded.", "replayed."}) {
            const ColumnInfo& column = study.columns()[side + name];
            const double value = column.at(row);
            std::string text = column.type == ColumnType::Float ? fmt::format("{:.3f} m", value) : column.text(value);
            if (column.type == ColumnType::Flag) text = value == 1 ? "yes" : "no";
            entries.emplace_back(isSaid(value) ? text : "-");
        }
    }
    if (const auto& input = explanation.matchingInput) {
        const Vec3 pivot = input->pivot + explanation.offset;
        const Vec3 sought = input->sought + explanation.offset;
        section.remarks.push_back(
            fmt::format("Pivot ({}, {}, {}) and sought eye ({}, {}, {}) give the recorded result.", pivot.x, pivot.y,
                        pivot.z, sought.x, sought.y, sought.z));
    }
    return section;
}

Document explanationDocument(const Explanation& explanation) {
    const Study& study = *explanation.study;
    const std::size_t row = explanation.row;
    const Capture& capture = study.scene().capture;
    Document document;
    document.headline = fmt::format("Verdict on {} under port {}: {}", frameRange(study, row, row),
                                    study.port().label(), describeVerdict(study, row));
    for (const auto& [kind, sentence] : explanation.findings)
        document.notes.push_back(fmt::format("{}: {}", nameOf(kind), sentence));
    const std::vector<std::string> causes = describeCauses(explanation);
    document.notes.insert(document.notes.end(), causes.begin(), causes.end());

    const auto line = study.frames().get(field::line, row);
    Document::Section source{line ? fmt::format("{}:{}", capture.name, *line) : capture.name};
    source.remarks = sourceLines(capture, row);
    if (source.remarks.empty()) source.remarks.push_back(fullDialectLine(study.frames(), row));
    document.sections.push_back(std::move(source));
    if (const auto input = study.input(row)) {
        document.sections.push_back(
            {fmt::format("Input ({})", study.options().closedLoop ? "simulated" : nameOf(study.inputKind(row))),
             {},
             "ll",
             {{"player",
               pointText(input->player + explanation.offset) + " in " + study.scene().cellLabel(input->playerCell)},
              {"pivot", pointText(input->pivot + explanation.offset)},
              {"sought", pointText(input->sought + explanation.offset)}}});
    }
    if (explanation.run) document.sections.push_back(stepsSection(explanation));
    document.sections.push_back(resultsSection(explanation));
    return document;
}

} // namespace

std::string renderExplanation(const Explanation& explanation, Format format) {
    if (format == Format::Json) return jsonText(explanationJson(explanation));
    return renderDocument(explanationDocument(explanation), Format::Text);
}

} // namespace flapscope
