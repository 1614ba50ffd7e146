#include "ui/panels/dialogs.hpp"

#include "base/text.hpp"
#include "ui/model/commands.hpp"
#include "ui/panels/widgets.hpp"

#include <imgui_stdlib.h>

namespace flapscope::ui {
namespace {

using HelpRow = std::pair<std::string_view, std::string_view>;

void drawHelpTable(const char* id, std::span<const HelpRow> rows) {
    if (!ImGui::BeginTable(id, 4, ImGuiTableFlags_RowBg)) return;
    for (const float weight : {1.0F, 2.2F, 1.0F, 2.2F})
        ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, weight);
    const std::size_t half = (rows.size() + 1) / 2;
    for (std::size_t i = 0; i < half * 2; ++i) {
        const std::size_t index = i / 2 + i % 2 * half;
        if (index >= rows.size()) break;
        ImGui::TableNextColumn();
        fittedText(rows[index].first, palette::sky);
        ImGui::TableNextColumn();
        fittedText(rows[index].second);
    }
    ImGui::EndTable();
}

void drawKeysAndColours() {
    constexpr std::array<HelpRow, 8> mouse{{{"Timeline: click", "Seek; drag the ruler or the cursor to scrub"},
                                            {"Wheel, drag", "Zoom at the pointer, pan"},
                                            {"Shift+drag", "Select a range; so does right-drag"},
                                            {"Overview", "Drag to move the view"},
                                            {"3D: drag", "Orbit; right-drag pans, the wheel zooms"},
                                            {"Hover", "Name the cell and polygon"},
                                            {"Drag a white dot", "What if the pivot or sought eye were there?"},
                                            {"Click a heat tile", "Show a sweep from there"}}};
    std::vector<HelpRow> keys;
    keys.reserve(shortcuts.size());
    for (const Shortcut& shortcut : shortcuts) keys.emplace_back(shortcut.key, shortcut.meaning);
    const FontScope small(Font::Small);
    drawHelpTable("keys", keys);
    ImGui::Separator();
    drawHelpTable("mouse", mouse);
    ImGui::Separator();
    constexpr std::array<std::pair<Colour, std::string_view>, 8> colours{{
        {palette::sides[0], "recorded, or before (the upper lane)"},
        {palette::sides[1], "replayed, or after (the lower lane)"},
        {palette::fault, "a fault, a fallback or the void"},
        {palette::notable, "worth a look: diverges, or eyeInRoot is no"},
        {palette::fine, "fine"},
        {palette::unknown, "cannot tell, or several values"},
        {palette::backdrop, "a gap: not logged"},
        {palette::contact, "a contact, or a bookmark"},
    }};
    for (const auto& [colour, meaning] : colours) {
        if (colour != colours.front().first) sameLineIfFits(textWidth(meaning) + ems(1));
        legendEntry(colour, meaning);
    }
}

} // namespace

void Dialogs::begin(std::string title, float widthInEms, std::function<bool()> body) {
    title_ = std::move(title);
    width_ = widthInEms;
    body_ = std::move(body);
    focusText_ = true;
}

void Dialogs::draw() {
    if (isOpen() && !ImGui::IsPopupOpen("dialog")) ImGui::OpenPopup("dialog");
    const Point display = fromImGui(ImGui::GetIO().DisplaySize);
    const float width = std::min(ems(width_), display.x - ems(1));
    ImGui::SetNextWindowPos(toImGui(display / 2.0F), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, display.y - ems(1)});
    if (!ImGui::BeginPopupModal("dialog", nullptr,
                                ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                                    ImGuiWindowFlags_NoMove))
        return;
    if (isOpen()) {
        heading(title_);
        if (body_()) close();
    }
    if (!isOpen()) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

bool Dialogs::drawTextField() {
    if (std::exchange(focusText_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    return ImGui::InputText("##text", &text_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
}

void Dialogs::askForName(std::string title, std::string name, std::function<void(const std::string&)> then) {
    text_ = std::move(name);
    begin(std::move(title), 24, [this, then = std::move(then)] {
        const bool entered = drawTextField();
        const bool accepted = ImGui::Button("Set") || entered;
        if (accepted) then(text_);
        ImGui::SameLine();
        return ImGui::Button("Cancel") || accepted;
    });
}

void Dialogs::showKeys() {
    begin("Keys and colours", 54, [] {
        drawKeysAndColours();
        return ImGui::Button("Close");
    });
}

void Dialogs::showLines(std::string title, std::vector<std::string> lines) {
    begin(std::move(title), 50, [lines = std::move(lines)] {
        for (const std::string& line : lines) wrappedText(line);
        return ImGui::Button("Close");
    });
}

void Dialogs::askForPath(PathQuestion question) {
    const bool suggests = question.wanted == Wanted::NewFile;
    listing_ = FolderListing::of(suggests ? question.start.parent_path() : question.start);
    text_ = suggests ? utf8(question.start.filename()) : "";
    std::string title = question.title;
    begin(std::move(title), 40, [this, asked = std::move(question)] { return drawPathPicker(asked); });
}

bool Dialogs::drawFolder() {
    fittedText(printable(utf8(listing_.folder)), palette::dimText);
    beginPaddedChild("entries", {0, std::min(ems(20), ImGui::GetIO().DisplaySize.y / 2)});
    if (!listing_.problem.empty()) wrappedText(listing_.problem, palette::faultText);
    const auto clicked = clickableList(listing_.entries.size(), 0, [&](std::size_t i) {
        const FolderListing::Entry& entry = listing_.entries[i];
        return ListRow{entry.isFolder ? entry.name + "/" : entry.name, entry.isFolder ? palette::sky : palette::text,
                       "", "", utf8(entry.path.filename()) == text_};
    });
    bool chosenAgain = false;
    if (clicked && listing_.entries[*clicked].isFolder) {
        listing_ = FolderListing::of(listing_.entries[*clicked].path);
        ImGui::SetScrollY(0);
    } else if (clicked) {
        const std::string name = utf8(listing_.entries[*clicked].path.filename());
        chosenAgain = std::exchange(text_, name) == name;
    }
    ImGui::EndChild();
    return chosenAgain;
}

bool Dialogs::drawPathPicker(const PathQuestion& question) {
    wrappedText(question.help, palette::dimText);
    const bool chosenAgain = drawFolder();
    const bool entered = drawTextField();
    const std::filesystem::path path = text_.empty() ? listing_.folder : listing_.folder / pathFromUtf8(text_);
    std::error_code ignored;
    const bool isFolder = is_directory(path, ignored);
    const bool replaces = question.wanted == Wanted::NewFile && !isFolder && exists(path, ignored);
    const char* label = question.wanted == Wanted::NewFile ? (replaces ? "Replace" : "Save") : "Open";
    if (isFolder && question.wanted == Wanted::FileOrFolder) label = "Use this folder";
    // Only the button replaces a file.
    const bool accepted = ImGui::Button(label) || (!replaces && (entered || chosenAgain));
    ImGui::SameLine();
    if (ImGui::Button("Cancel")) return true;
    if (replaces) {
        ImGui::SameLine();
        plainText("That file exists.", palette::faultText);
    }
    if (!accepted) return false;
    if (isFolder && question.wanted != Wanted::FileOrFolder) {
        listing_ = FolderListing::of(path);
        text_.clear();
        focusText_ = true;
        return false;
    }
    question.then(path);
    return true;
}

} // namespace flapscope::ui
