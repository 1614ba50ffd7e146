#include "ui/panels/menu_bar.hpp"

#include "base/text.hpp"
#include "ui/panels/widgets.hpp"

#include <fmt/format.h>

namespace flapscope::ui {

std::filesystem::path MenuBar::usualFolder() const {
    if (!session.recipe().captures.empty()) return session.recipe().captures.front().parent_path();
    return settings.recent.empty() ? "" : settings.recent.front().captures.front().parent_path();
}

void MenuBar::askToOpen() {
    dialogs.askForPath({"Open a capture", "A client's log, a .zst of one, or a .flapz.", Dialogs::Wanted::File,
                        usualFolder(), [&open = session](const auto& path) { open.openPaths({path}); }});
}

void MenuBar::askForWorld() {
    dialogs.askForPath({"Choose the world", "The game's folder, a folder of cell dumps, or a scene file.",
                        Dialogs::Wanted::FileOrFolder, usualFolder(),
                        [&open = session](const auto& path) { open.openPaths({path}); }});
}

void MenuBar::askToExport(Export what) {
    constexpr std::array<std::array<const char*, 3>, 3> texts{{
        {"Export the report",
         "Of the selected frames that pass the filter. End the name in .html, .md, .json, .csv or .txt.",
         "report.html"},
        {"Export the comparison",
         "Of all frames that pass the filter. End the name in .html, .md, .json, .csv or .txt.", "diff.html"},
        {"Export the selection",
         "The selected frames that pass the filter. End the name in .flapz, which carries the geometry, .log or .csv.",
         "selection.flapz"},
    }};
    const auto& [title, help, name] = texts[static_cast<std::size_t>(what)];
    dialogs.askForPath({title, help, Dialogs::Wanted::NewFile, usualFolder() / name,
                        [&open = session, what](const auto& path) { open.exportTo(what, path); }});
}

void MenuBar::offer(Command command, bool enabled) {
    const Shortcut& shortcut = shortcutOf(command);
    if (ImGui::MenuItem(std::string(shortcut.meaning).c_str(), std::string(shortcut.key).c_str(), false, enabled))
        asked.push_back(command);
}

void MenuBar::drawRecent() {
    for (std::size_t i = 0; i < settings.recent.size(); ++i) {
        const Settings::Recent& recent = settings.recent[i];
        std::string label = utf8(recent.captures.front());
        if (recent.captures.size() > 1) label += " vs " + utf8(recent.captures.back().filename());
        ImGui::PushID(static_cast<int>(i));
        if (ImGui::Selectable("##recent")) {
            Recipe recipe;
            recipe.captures = recent.captures;
            recipe.scene = {recent.worlds, session.recipe().scene.keyMap};
            session.open(recipe);
        }
        ImGui::PopID();
        ImGui::SameLine(0, 0);
        plainText(excerpt(label, 120));
    }
}

void MenuBar::drawFileMenu() {
    const bool isOpen = session.navigator() != nullptr;
    offer(Command::Open);
    if (ImGui::BeginMenu("Open recent", !settings.recent.empty())) {
        drawRecent();
        ImGui::EndMenu();
    }
    if (ImGui::MenuItem("Choose world")) askForWorld();
    offer(Command::Reload, isOpen);
    ImGui::MenuItem("Follow the log as it grows", nullptr, &session.follow, isOpen);
    ImGui::Separator();
    offer(Command::ExportReport, isOpen);
    if (ImGui::MenuItem("Export the comparison", nullptr, false, isOpen && session.navigator()->document().compares()))
        askToExport(Export::Comparison);
    if (ImGui::MenuItem("Export the selection", nullptr, false, isOpen)) askToExport(Export::Frames);
    ImGui::Separator();
    offer(Command::Quit);
}

void MenuBar::drawCompareMenu() {
    const Navigator& navigator = *session.navigator();
    const bool compares = navigator.document().compares();
    if (ImGui::MenuItem("With another capture")) {
        dialogs.askForPath({"Compare with", "The capture made after the change.", Dialogs::Wanted::File, usualFolder(),
                            [&open = session](const auto& path) { open.compareWith(path); }});
    }
    if (ImGui::BeginMenu("With another port", navigator.study().world() != nullptr)) {
        for (const PortPreset& preset : portPresets()) {
            if (ImGui::MenuItem(std::string(preset.name).c_str())) session.compareWith(preset);
            hint(preset.meaning);
        }
        ImGui::EndMenu();
    }
    if (ImGui::MenuItem("Stop comparing", nullptr, false, compares)) session.stopComparing();
    ImGui::Separator();
    for (const Command command : {Command::NextDifference, Command::PreviousDifference, Command::OtherSide}) {
        offer(command, compares);
    }
}

void MenuBar::drawViewMenu() {
    for (const Command command : {Command::NextFinding, Command::PreviousFinding, Command::SetBookmark,
                                  Command::NextBookmark, Command::Filter, Command::Fit}) {
        offer(command, session.navigator() != nullptr);
    }
    ImGui::Separator();
    if (ImGui::BeginMenu("Text size")) {
        for (const float scale : {0.75F, 1.0F, 1.25F, 1.5F, 2.0F}) {
            if (ImGui::MenuItem(fmt::format("{:.0f}%", scale * 100).c_str(), nullptr, scale == settings.textScale))
                settings.textScale = scale;
        }
        ImGui::EndMenu();
    }
    if (ImGui::MenuItem("Reset the panes")) {
        settings = {.size = settings.size, .textScale = settings.textScale, .recent = settings.recent};
    }
}

void MenuBar::drawStatus(const std::optional<Worker::Status>& progress) {
    const std::vector<std::string> warnings = session.warnings();
    ImGui::Dummy({ems(1), 0});
    if (!warnings.empty()) {
        ImGui::PushStyleColor(ImGuiCol_Text, palette::orange);
        if (ImGui::MenuItem((counted(warnings.size(), "warning") + "###warnings").c_str()))
            dialogs.showLines("Warnings about the input", warnings);
        ImGui::PopStyleColor();
    }
    if (session.follow) plainText("following", palette::fineText);
    if (!progress || (session.follow && session.navigator() != nullptr && session.isLoading())) return;
    ImGui::ProgressBar(static_cast<float>(progress->fraction), {ems(12), 0}, progress->stage.c_str());
    if (session.isLoading() && ImGui::MenuItem("Cancel")) session.cancelLoading();
}

void MenuBar::draw(const std::optional<Worker::Status>& progress, bool isDemo) {
    if (!ImGui::BeginMenuBar()) return;
    const auto menu = [](const char* title, bool enabled, const std::function<void()>& items) {
        if (!ImGui::BeginMenu(title, enabled)) return;
        items();
        ImGui::EndMenu();
    };
    menu("File", true, [&] { drawFileMenu(); });
    menu("Compare", session.navigator() != nullptr, [&] { drawCompareMenu(); });
    menu("View", true, [&] { drawViewMenu(); });
    menu("Help", true, [&] { offer(Command::Keys); });
    drawStatus(progress);
    if (isDemo && !progress) {
        fittedText(
            "Synthetic demo: one walk, before and after a fix.   E: next fault   S: other side   Space: play   ?: keys",
            palette::sky);
    }
    ImGui::EndMenuBar();
}

void MenuBar::drawWelcome() {
    if (session.isLoading()) {
        wrappedText(fmt::format("Opening {}…", printable(utf8(session.recipe().captures.front()))));
        return;
    }
    heading("Open a camera log");
    wrappedText("Drop a log or a .flapz on this window, or two to compare them. Drop the game's folder, or a folder of "
                "cell dumps, to replay the frames against its walls.",
                palette::dimText);
    if (ImGui::Button("Open a capture")) askToOpen();
    ImGui::SameLine();
    if (ImGui::Button("Choose world")) askForWorld();
    if (!settings.recent.empty()) heading("Recent");
    drawRecent();
}

} // namespace flapscope::ui
