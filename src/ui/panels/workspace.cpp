#include "ui/panels/workspace.hpp"

#include "base/text.hpp"
#include "ui/panels/frame_tabs.hpp"
#include "ui/panels/list_tabs.hpp"

#include <fmt/format.h>

namespace flapscope::ui {
namespace {

constexpr ImGuiWindowFlags fixedPane = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

void pane(const char* id, const Rect& rect, const std::function<void()>& contents, ImGuiWindowFlags flags = 0) {
    ImGui::SetCursorScreenPos(toImGui(rect.low));
    beginPaddedChild(id, toImGui(glm::max(rect.size(), 1.0F)), fixedPane | flags);
    contents();
    ImGui::EndChild();
}

/// Returns the pointer while the gap between two panes is being dragged.
std::optional<Point> splitter(const char* id, const Rect& gap) {
    ImGui::SetCursorScreenPos(toImGui(gap.low));
    ImGui::InvisibleButton(id, toImGui(glm::max(gap.size(), 1.0F)));
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(gap.size().x < gap.size().y ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
        fillRect(gap, palette::grey);
    }
    const bool dragged = (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) && ImGui::IsMousePosValid();
    return dragged ? std::optional(fromImGui(ImGui::GetMousePos())) : std::nullopt;
}

std::string sideDescription(const Document& document, std::size_t side) {

    const Study& study = *document.sides[side].study;
    if (study.world() == nullptr) return document.fileName(side) + ", no world";
    const char* how = study.options().closedLoop ? " simulated under" : " replayed under";
    return fmt::format("{}{} port {}{}", document.fileName(side),
                       study.options().subject == Subject::Replayed ? how : ",", study.port().label(),
                       study.options().port == "auto" ? " (best fit)" : "");
}

} // namespace

Workspace::Workspace(Settings& settings, const std::function<void()>& wake)
    : settings_(settings), session_(wake), stage_(wake, [this](const std::string& text) {
          session_.message = {excerpt(text, 1000), true};
      }) {}

bool Workspace::isMoving() {
    return !asked_.empty() || (session_.navigator() != nullptr && session_.navigator()->playback.playing);
}

void Workspace::dismiss() {
    if (dialogs_.isOpen()) return dialogs_.close();
    if (session_.message) return session_.message.reset();
    if (session_.navigator() == nullptr) return;
    if (stage_.step()) return stage_.showStep(std::nullopt);
    if (stage_.shot().isWhatIf) return stage_.setWhatIf(std::nullopt);
    session_.navigator()->select(std::nullopt);
}

void Workspace::obey(Command command) {
    switch (command) {
    case Command::Open: return menuBar_.askToOpen();
    case Command::Reload: return session_.reload();
    case Command::Dismiss: return dismiss();
    case Command::Keys: return dialogs_.showKeys();
    case Command::Quit: quit_ = true; return;
    default:
        if (session_.navigator() != nullptr) obeyInDocument(command, *session_.navigator());
    }
}

void Workspace::obeyInDocument(Command command, Navigator& navigator) {
    using enum Direction;
    const auto orSay = [this](bool went, const char* otherwise) {
        if (!went) session_.message = {otherwise};
    };
    const auto zoom = [&](double factor) {
        navigator.axis.reveal(navigator.cursor());
        navigator.axis.zoom(navigator.axis.placeOf(static_cast<double>(navigator.cursor()) + 0.5), factor);
    };
    const Direction way = shortcutOf(command).key.starts_with("Shift") ? Back : Forward;
    switch (command) {
    case Command::Play: return navigator.togglePlay();
    case Command::Loop: navigator.playback.loop = !navigator.playback.loop; return;
    case Command::Slower: return navigator.playback.shiftSpeed(-1);
    case Command::Faster: return navigator.playback.shiftSpeed(1);
    case Command::StepBack: return navigator.step(Back, 1);
    case Command::StepForward: return navigator.step(Forward, 1);
    case Command::LeapBack: return navigator.step(Back, 10);
    case Command::LeapForward: return navigator.step(Forward, 10);
    case Command::First: return navigator.seekEnd(Back);
    case Command::Last: return navigator.seekEnd(Forward);
    case Command::ZoomIn: return zoom(2);
    case Command::ZoomOut: return zoom(0.5);
    case Command::Fit: return navigator.fit();
    case Command::NextFinding:
    case Command::PreviousFinding: return orSay(navigator.visitFinding(way), "There are no findings.");
    case Command::NextDifference:
    case Command::PreviousDifference:
        tabToShow_ = "Changes";
        return orSay(navigator.visitDifference(way), navigator.document().compares()
                                                         ? "There is no changed frame or finding to go to."
                                                         : "Nothing is being compared; see the Compare menu.");
    case Command::OtherSide: return navigator.chooseSide(1 - navigator.sideIndex());
    case Command::SetBookmark: {
        navigator.playback.playing = false;
        const Bookmark* present = session_.bookmarks().at(navigator.study().scene(), navigator.cursor());
        return dialogs_.askForName("Bookmark " + frameRange(navigator.study(), navigator.cursor(), navigator.cursor()),
                                   present != nullptr ? present->name : "",
                                   [this](const std::string& name) { session_.setBookmark(name); });
    }
    case Command::NextBookmark:
    case Command::PreviousBookmark:
        return orSay(navigator.visitBookmark(session_.bookmarks(), way), "There are no bookmarks; B sets one.");
    case Command::Filter: return timeline_.focusFilter();
    case Command::SweepBack:
    case Command::SweepForward:
        tabToShow_ = "Sweep";
        return stage_.stepSweep(command == Command::SweepBack ? Back : Forward);
    case Command::OrbitView: stage_.mode = ViewMode::Orbit; return;
    case Command::TopView: stage_.mode = ViewMode::Top; return;
    case Command::EyeView: stage_.mode = ViewMode::Eye; return;
    case Command::AimView: return stage_.aim();
    case Command::ExportReport: return menuBar_.askToExport(Export::Report);
    default: return;
    }
}

void Workspace::draw(double seconds) {
    session_.update(seconds);
    Navigator* navigator = session_.navigator();
    if (navigator != nullptr) stage_.update(*navigator);
    for (const Command command : std::exchange(asked_, {})) obey(command);

    const Point display = fromImGui(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(toImGui(display));
    ImGui::Begin("flapscope", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar | fixedPane);
    ImGui::PushClipRect({0, 0}, toImGui(display), false);
    const bool isDemo = navigator != nullptr && navigator->document().recipe.captures == demo_;
    menuBar_.draw(session_.progress() ? session_.progress() : stage_.progress(), isDemo);
    if (navigator != nullptr) drawAnswer(*navigator);
    drawMessage();
    const Rect area{{0, ImGui::GetCursorScreenPos().y}, display};
    viewRect_.reset();
    if (navigator != nullptr) {
        const Settings::Recent opened{navigator->document().recipe.captures, navigator->document().recipe.scene.worlds};
        if (std::exchange(remembered_, opened) != opened) settings_.remember(opened);
        drawPanes(*navigator, area);
    } else {
        const Point margin = glm::max(glm::round((area.size() - Point(ems(44), ems(22))) / 2.0F), 0.0F);
        pane("welcome", {area.low + margin, area.high - margin}, [&] { menuBar_.drawWelcome(); });
    }
    dialogs_.draw();
    ImGui::PopClipRect();
    ImGui::End();
}

void Workspace::drawAnswer(Navigator& navigator) {
    const Document& document = navigator.document();

    for (std::size_t side = 0; side < document.sides.size(); ++side) {
        const Conclusion& conclusion = document.sides[side].figures->conclusion;
        if (document.compares()) {
            ImGui::PushStyleColor(ImGuiCol_Text, palette::sides[side]);
            ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ems(0.4F), 0});
            const std::string role(document.roleName(side));
            if (ImGui::RadioButton(role.c_str(), side == navigator.sideIndex())) navigator.chooseSide(side);
            ImGui::PopStyleVar();
            ImGui::PopStyleColor();
            hint("The panes below are about the chosen side (S)");
            ImGui::SameLine(ems(5.8F));
        }
        {
            const FontScope font(side == navigator.sideIndex() ? Font::Bold : Font::Body);
            (document.compares() ? fittedText : wrappedText)(conclusion.headline, textColourOf(conclusion));
        }
        ImGui::SameLine(0, ems(1));
        const std::string filter = document.recipe.where.empty() ? "" : "filtered; ";
        fittedText(ImGui::GetContentRegionAvail().x > ems(6) ? filter + sideDescription(document, side) : "",
                   palette::dimText);
    }
}

void Workspace::drawMessage() {
    if (!session_.message) return;
    const bool closes = ImGui::SmallButton("Dismiss");
    ImGui::SameLine();
    wrappedText(session_.message->text, session_.message->isError ? palette::faultText : palette::text);
    if (closes) session_.message.reset();
}

void Workspace::drawPanes(Navigator& navigator, const Rect& area) {
    const Point size = area.high;
    const float gap = ems(0.27F);
    const float left = std::round(size.x * settings_.leftPane);
    const float right = std::round(size.x * (1 - settings_.rightPane));
    const float floor = std::max(std::round(size.y * (1 - settings_.timelinePane)), area.low.y + ems(4));
    const float top = area.low.y;
    // The panes that seek come first, so that the others show the new frame at once.
    pane("timeline", {{0, floor + gap}, size}, [&] { timeline_.draw(session_, asked_); });
    if (!std::exchange(hadSelection_, navigator.selection().has_value()) && hadSelection_) tabToShow_ = "Stats";
    pane("lists", {{0, top}, {left, floor}}, [&] { drawLists(navigator); });
    stage_.update(navigator);
    pane(
        "view", {{left + gap, top}, {right - gap, floor}}, [&] { viewRect_ = view_.draw(navigator, stage_); },
        ImGuiWindowFlags_NoBackground);
    pane("details", {{right, top}, {size.x, floor}}, [&] { drawDetails(); });
    tabToShow_ = {};

    if (const auto at = splitter("left", {{left, top}, {left + gap, floor}}))
        settings_.leftPane = std::clamp((at->x - gap / 2) / size.x, 0.1F, 0.4F);
    if (const auto at = splitter("right", {{right - gap, top}, {right, floor}}))
        settings_.rightPane = std::clamp(1 - (at->x + gap / 2) / size.x, 0.1F, 0.4F);
    if (const auto at = splitter("floor", {{0, floor}, {size.x, floor + gap}}))
        settings_.timelinePane = std::clamp(1 - (at->y - gap / 2) / size.y, 0.1F, 0.75F);
}

void Workspace::tab(const char* title, const std::function<void()>& contents) {
    if (!ImGui::BeginTabItem(title, nullptr, tabToShow_ == title ? ImGuiTabItemFlags_SetSelected : 0)) return;
    ImGui::BeginChild("contents");
    contents();
    ImGui::EndChild();
    ImGui::EndTabItem();
}

void Workspace::drawLists(Navigator& navigator) {
    if (!ImGui::BeginTabBar("tabs")) return;
    tab("Findings", [&] { drawFindingsTab(navigator); });
    if (navigator.document().compares()) tab("Changes", [&] { drawChangesTab(navigator); });
    tab("Stats", [&] { drawStatisticsTab(session_); });
    tab("Cells", [&] { cells_.draw(session_); });
    ImGui::EndTabBar();
}

void Workspace::drawDetails() {
    if (!ImGui::BeginTabBar("tabs")) return;
    tab("Sweep", [&] { drawSweepTab(session_, stage_); });
    tab("Frame", [&] { drawInspectorTab(session_, stage_); });
    tab("Port", [&] { drawPortTab(session_); });
    tab("Bookmarks", [&] { drawBookmarksTab(session_); });
    ImGui::EndTabBar();
}

} // namespace flapscope::ui
