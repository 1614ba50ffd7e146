#include "ui/panels/frame_tabs.hpp"

#include "base/text.hpp"
#include "report/sweep_text.hpp"
#include "ui/model/tracks.hpp"
#include "ui/panels/widgets.hpp"

#include <fmt/format.h>

namespace flapscope::ui {
namespace {

void usePort(Session& session, const NamedPort& port) {
    session.revise(session.navigator()->document().withPort(session.navigator()->sideIndex(), port));
}

void drawCauses(Session& session, const Explanation& explanation) {
    for (const std::string& line : describeCauses(explanation)) wrappedText(line, palette::dimText);
    for (const std::string& cure : explanation.cures) {
        if (ImGui::Button(("Try " + cure).c_str())) {
            NamedPort port = explanation.study->port();
            applySetting(port.port, cure);
            usePort(session, port);
        }
        hint("Replay the capture with this switch changed");
    }
}

void drawStepper(const Scene& scene, Stage& stage) {
    const std::vector<SweepTrace::TracedStep>& steps = stage.shot().run->trace.steps;
    if (steps.empty()) return;
    if (ImGui::ArrowButton("back", ImGuiDir_Left)) stage.stepSweep(Direction::Back);
    hint("Previous step ( [ )");
    ImGui::SameLine();
    if (ImGui::ArrowButton("on", ImGuiDir_Right)) stage.stepSweep(Direction::Forward);
    hint("Next step ( ] )");
    ImGui::SameLine();
    int number = stage.step() ? static_cast<int>(*stage.step()) + 1 : 0;
    const std::string format =
        fmt::format(fmt::runtime(number == 0 ? "step through all {}" : "step %d of {}"), steps.size());
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderInt("##step", &number, 0, static_cast<int>(steps.size()), format.c_str(),
                         ImGuiSliderFlags_NoInput))
        stage.showStep(number == 0 ? std::nullopt : std::optional(static_cast<std::size_t>(number - 1)));
    if (!stage.step()) return;
    const auto lines = describeStep(scene, steps[*stage.step()], stage.shot().offset);
    for (const std::string& line : lines) wrappedText(line, &line == lines.data() ? palette::sky : palette::contact);
}

void drawStepList(const Scene& scene, Stage& stage) {
    const std::vector<SweepTrace::TracedStep>& steps = stage.shot().run->trace.steps;
    const auto clicked = clickableList(steps.size(), 0, [&](std::size_t i) {
        const std::string text = joined(describeStep(scene, steps[i], stage.shot().offset), "; ");
        return ListRow{fmt::format("{}  {}", i + 1, text),
                       steps[i].contacts.empty() ? palette::dimText : palette::contact, "", "", stage.step() == i};
    });
    if (clicked) stage.showStep(clicked == stage.step() ? std::nullopt : clicked);
}

void drawValue(const ColumnInfo* column, std::size_t row) {
    ImGui::TableNextColumn();
    if (column == nullptr) return;
    const double value = column->at(row);
    if (!isSaid(value)) return plainText("-", palette::grey);
    std::string text = column->type == ColumnType::Float ? fmt::format("{:.4f}", std::abs(value) < 5e-5 ? 0 : value)
                                                         : column->text(value);
    if (column->type == ColumnType::Flag) text = value != 0 ? "yes" : "no";
    fittedText(column->unit.empty() ? text : text + " " + column->unit);
}

/// The columns that have a recorded and a replayed half, or the others.
void drawColumnTable(const Study& study, std::size_t row, bool paired) {
    if (!ImGui::BeginTable(paired ? "paired" : "single", paired ? 3 : 2, ImGuiTableFlags_RowBg)) return;
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 1);
    ImGui::TableSetupColumn("recorded", ImGuiTableColumnFlags_WidthStretch, paired ? 1 : 2);
    if (paired) {
        ImGui::TableSetupColumn("replayed", ImGuiTableColumnFlags_WidthStretch, 1);
        ImGui::TableHeadersRow();
    }
    const std::vector<ColumnInfo>& columns = study.columns().all();
    for (const ColumnInfo& column : columns) {
        if (isHalfOfPair(column) || column.merged != paired) continue;
        ImGui::TableNextColumn();
        plainText(fitted(column.name, ImGui::GetContentRegionAvail().x), palette::dimText);
        hint(column.name + ": " + column.meaning);
        if (!paired) drawValue(&column, row);
        for (std::size_t half = 0; paired && half < 2; ++half) {
            const auto found =
                std::ranges::find(columns, (half == 0 ? "recorded." : "replayed.") + column.name, &ColumnInfo::name);
            drawValue(found == columns.end() ? nullptr : &*found, row);
        }
    }
    ImGui::EndTable();
}

/// Returns the index chosen, if it is another.
std::optional<std::size_t> chooseFrom(const char* id, const std::vector<std::string_view>& names, std::size_t current) {
    std::optional<std::size_t> chosen;
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo(id, std::string(names[current]).c_str())) return chosen;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (ImGui::Selectable(std::string(names[i]).c_str(), i == current) && i != current) chosen = i;
    }
    ImGui::EndCombo();
    return chosen;
}

void drawSwitches(Session& session, const NamedPort& port) {
    if (!ImGui::BeginTable("switches", 2)) return;
    for (const PortSwitch& entry : portSwitches()) {
        const std::size_t value = entry.get(port.port);
        ImGui::TableNextColumn();
        ImGui::AlignTextToFramePadding();
        plainText(entry.name, value == entry.get(presetNamed(port.preset).port) ? palette::text : palette::orange);
        hint(entry.meaning);
        ImGui::TableNextColumn();
        if (const auto chosen = chooseFrom(("##" + std::string(entry.name)).c_str(), entry.values, value)) {
            NamedPort changed = port;
            entry.set(changed.port, *chosen);
            usePort(session, changed);
        }
    }
    ImGui::EndTable();
}

} // namespace

void drawSweepTab(Session& session, Stage& stage) {
    const Navigator& navigator = *session.navigator();
    const Study& study = navigator.study();
    const Shot& shot = stage.shot();
    const FontScope small(Font::Small);
    if (shot.isWhatIf) {
        wrappedText(fmt::format("What if the pivot is at {} and the sought eye at {}, under port {}?",
                                pointText(*shot.pivot + shot.offset), pointText(*shot.sought + shot.offset),
                                study.port().label()));
    } else {
        wrappedText(
            fmt::format("Verdict under {}: {}", study.port().label(), describeVerdict(study, navigator.cursor())));
        for (const auto& [kind, sentence] : shot.findings) {
            if (kind != shot.findings.front().kind)
                wrappedText(fmt::format("{}: {}", nameOf(kind), sentence), textColourOf(kind));
        }
    }
    if (!shot.run) return;
    ImGui::Separator();
    wrappedText(shot.run->startReason);
    drawStepper(study.scene(), stage);
    wrappedText(describeEnding(study.scene(), *shot.run));
    ImGui::Separator();
    if (stage.explanation() != nullptr) drawCauses(session, *stage.explanation());
    drawStepList(study.scene(), stage);
}

void drawInspectorTab(Session& session, const Stage& stage) {
    const Study& study = session.navigator()->study();
    const std::size_t row = session.navigator()->cursor();
    const FontScope small(Font::Small);
    drawColumnTable(study, row, true);
    drawColumnTable(study, row, false);
    const bool fromLog = !stage.source().empty();
    const std::string source = fromLog ? joined(stage.source(), "\n") : fullDialectLine(study.frames(), row);
    ImGui::AlignTextToFramePadding();
    plainText(fromLog ? "In the log" : "In the full dialect", palette::dimText);
    ImGui::SameLine();
    if (ImGui::Button("Copy")) ImGui::SetClipboardText(source.c_str());
    const FontScope mono(Font::Mono);
    wrappedText(source);
}

void drawPortTab(Session& session) {
    const Navigator& navigator = *session.navigator();
    const NamedPort& port = navigator.study().port();
    const FontScope small(Font::Small);
    if (navigator.document().compares())
        wrappedText(fmt::format("The port of the \"{}\" side:", navigator.document().roleName(navigator.sideIndex())));
    for (const PortPreset& preset : portPresets()) {
        const std::string name(preset.name);
        if (&preset != portPresets().data()) sameLineIfFits(textWidth(name) + ems(1));
        if (toggleButton(name.c_str(), preset.name == port.preset)) usePort(session, NamedPort::of(preset.name));
        hint(preset.meaning);
    }
    Recipe recipe = session.recipe();
    ImGui::BeginDisabled(navigator.study().world() == nullptr);
    if (ImGui::Checkbox("Closed loop (simulated)", &recipe.study.closedLoop)) session.revise(recipe);
    hint("Ease each sought eye from the port's own last eye, as the client would have");
    ImGui::EndDisabled();
    drawSwitches(session, port);
}

} // namespace flapscope::ui
