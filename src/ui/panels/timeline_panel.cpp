#include "ui/panels/timeline_panel.hpp"

#include "base/text.hpp"
#include "ui/model/tracks.hpp"

#include <fmt/format.h>
#include <imgui_stdlib.h>

namespace flapscope::ui {
namespace {

constexpr ImGuiButtonFlags anyTimelineButton =
    ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle;

void drawTransport(Navigator& navigator, std::vector<Command>& asked) {
    const auto offer = [&](bool clicked, Command command) {
        hint(fmt::format("{} ({})", shortcutOf(command).meaning, shortcutOf(command).key));
        if (clicked) asked.push_back(command);
        ImGui::SameLine();
    };
    Playback& playback = navigator.playback;
    offer(ImGui::Button(playback.playing ? "Pause###play" : "Play###play", {ems(3.6F), 0}), Command::Play);
    ImGui::SetNextItemWidth(ems(4.8F));
    if (ImGui::BeginCombo("##speed", fmt::format("{}×", playback.speed).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (const double speed : Playback::speeds) {
            if (ImGui::Selectable(fmt::format("{}×", speed).c_str(), speed == playback.speed)) playback.speed = speed;
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    offer(toggleButton("Loop", playback.loop), Command::Loop);
    offer(ImGui::Button("Fit"), Command::Fit);
    offer(ImGui::Button("Next finding"), Command::NextFinding);
    if (navigator.document().compares()) offer(ImGui::Button("Next difference"), Command::NextDifference);

    const Study& study = navigator.study();
    const auto time = study.frames().get(field::time, navigator.cursor());
    const float start = ImGui::GetCursorPosX();
    plainText(frameRange(study, navigator.cursor(), navigator.cursor()) +
              (time ? fmt::format(", {:.2f} s", *time) : ""));
    ImGui::SameLine(start + std::max(ImGui::GetItemRectSize().x + ems(1), ems(12.5F)));
    if (ImGui::GetContentRegionAvail().x < ems(12)) ImGui::NewLine();
}

void drawTrackChooser(Session& session) {
    if (ImGui::Button("Tracks")) ImGui::OpenPopup("tracks");
    hint("Show any column as a track");
    ImGui::SetNextWindowSizeConstraints({ems(15), 0}, {ems(30), ems(26)});
    if (!ImGui::BeginPopup("tracks")) return;
    int id = 0;
    const auto offer = [&](const std::string& title, std::string_view meaning) {
        bool shown = std::ranges::count(session.recipe().tracks, title) > 0;
        ImGui::PushID(id++);
        if (ImGui::Checkbox("##shown", &shown)) session.toggleTrack(title);
        ImGui::PopID();
        ImGui::SameLine();
        plainText(title);
        if (!meaning.empty()) hint(meaning);
    };
    const std::vector<std::string> usual = usualTracks();
    for (const std::string& title : usual) offer(title, "");
    ImGui::Separator();
    for (const ColumnInfo& column : session.navigator()->study().columns().all()) {
        if (!column.empty && !isHalfOfPair(column) && std::ranges::count(usual, column.name) == 0)
            offer(column.name, column.meaning);
    }
    ImGui::EndPopup();
}

void drawTimelineLegend(const Document& document) {
    const FontScope small(Font::Small);
    const std::array<std::pair<Colour, std::string_view>, 6> entries{{{palette::sides[0], document.roleName(0)},
                                                                      {palette::sides[1], document.roleName(1)},
                                                                      {palette::fault, "fault"},
                                                                      {palette::notable, "worth a look"},
                                                                      {palette::fine, "fine"},
                                                                      {palette::unknown, "cannot tell"}}};
    for (const auto& [colour, text] : entries) {
        legendEntry(colour, text);
        ImGui::SameLine(0, ems(0.9F));
    }
    constexpr std::string_view help = "Click: seek   Wheel: zoom   Drag: pan   Shift+drag: select   ?: all keys";
    const float spare = ImGui::GetContentRegionAvail().x - textWidth(help);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
    plainText(spare >= 0 ? help : "", palette::dimText);
}

/// The selection, the bookmarks and the cursor, over a strip of the plot.
void paintMarkers(Session& session, const Plot& plot, float top, float bottom) {
    const Navigator& navigator = *session.navigator();
    const auto line = [&](float x, Colour colour) {
        if (x >= plot.left && x <= plot.right()) fillRect({{x, top}, {x + 1, bottom}}, colour);
    };
    const auto shade = [&](RowRange rows, float alpha) {
        if (rows.end > plot.axis->rowAt(0) && rows.begin <= plot.axis->rowAt(1))
            fillRect(plot.rectOf(rows, top, bottom, 1), withAlpha(palette::white, alpha));
    };
    if (const auto& range = navigator.selection()) {
        shade(*range, 0.13F);
        line(plot.xOf(static_cast<double>(range->begin)), palette::dimText);
        line(plot.xOf(static_cast<double>(range->end)), palette::dimText);
    }
    for (const Bookmark& mark : session.bookmarks().all()) {
        if (const auto row = mark.rowIn(navigator.study().scene())) line(plot.middleOf(*row), palette::bookmark);
    }
    shade({navigator.cursor(), navigator.cursor() + 1}, 0.16F);
    line(plot.middleOf(navigator.cursor()), palette::white);
}

/// Places an invisible button across the plot, with a title to its left.
Rect placeStrip(const char* title, const Plot& plot, float height) {
    const Point start = fromImGui(ImGui::GetCursorScreenPos());
    drawText({start.x, start.y + (height - ems(1)) / 2}, palette::dimText, title);
    ImGui::SetCursorScreenPos({plot.left, start.y});
    ImGui::InvisibleButton(title, {plot.width, height}, anyTimelineButton);
    return {{plot.left, start.y}, {plot.right(), start.y + height}};
}

void drawOverview(Session& session, const Plot& zoomed) {
    Navigator& navigator = *session.navigator();
    const TimeAxis whole(navigator.axis.rows());
    const Plot plot{&whole, zoomed.left, zoomed.width};
    const Rect strip = placeStrip("overview", plot, ems(0.9F));
    if (ImGui::IsItemActive()) {
        const std::size_t row = whole.rowAt(plot.placeOf(ImGui::GetMousePos().x));
        navigator.axis.centreOn(static_cast<double>(row));
        if (navigator.axis.showsAll()) navigator.seek(row);
    }
    fillRect(strip, palette::backdrop);
    const std::vector<Lane>& lanes = navigator.document().overview;
    const float pitch = strip.size().y / static_cast<float>(lanes.size());
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        const float top = std::round(strip.low.y + pitch * static_cast<float>(i));
        paintLane(lanes[i], plot, top + 1, top + std::round(pitch) - 1);
    }
    paintMarkers(session, plot, strip.low.y, strip.high.y);
    const Rect view = plot.rectOf({navigator.axis.rowAt(0), navigator.axis.rowAt(1) + 1}, strip.low.y, strip.high.y, 4);
    ImGui::GetWindowDrawList()->AddRect(toImGui(view.low), toImGui(view.high),
                                        navigator.axis.showsAll() ? palette::control : palette::text);
}

void paintRuler(Session& session, const Plot& plot, const Rect& strip) {
    const Navigator& navigator = *session.navigator();
    const Study& study = navigator.study();
    std::vector<Rect> flags;
    for (const Bookmark& mark : session.bookmarks().all()) {
        const auto row = mark.rowIn(study.scene());
        if (!row || plot.middleOf(*row) < plot.left || plot.middleOf(*row) > plot.right()) continue;
        const std::string name = fitted(mark.name, ems(10));
        const float width = textWidth(name) + ems(0.5F);
        const float x = std::min(plot.middleOf(*row), plot.right() - width);
        if (!flags.empty() && flags.back().high.x > x) continue;
        fillRect(flags.emplace_back(Rect{{x, strip.low.y}, {x + width, strip.high.y}}), palette::bookmark, 2);
        drawText({x + ems(0.25F), strip.low.y + 1}, palette::backdrop, name);
    }
    for (const std::size_t row : plot.axis->ticks(plot.width / ems(7))) {
        const float x = plot.middleOf(row);
        if (row >= study.size() || x < plot.left) continue;
        const std::string number = grouped(study.frameNumber(row));
        const Rect label{{x, strip.low.y}, {x + textWidth(number) + ems(0.3F), strip.high.y}};
        if (label.high.x > plot.right() || std::ranges::any_of(flags, [&](const Rect& r) { return r.overlaps(label); }))
            continue;
        fillRect({label.low, {x + 1, strip.high.y}}, palette::grey);
        drawText({x + ems(0.3F), strip.low.y}, palette::dimText, number);
    }
    paintMarkers(session, plot, strip.high.y - 2, strip.high.y + ImGui::GetStyle().ItemSpacing.y);
    const float x = plot.middleOf(navigator.cursor()) + 0.5F;
    if (x < plot.left || x > plot.right() + 1) return;
    const float size = ems(0.4F);
    const float y = strip.high.y - size / 2;
    ImGui::GetWindowDrawList()->AddTriangleFilled({x - size, y}, {x + size, y}, {x, y + size}, palette::white);
}

} // namespace

void TimelinePanel::draw(Session& session, std::vector<Command>& asked) {
    Navigator& navigator = *session.navigator();
    drawTransport(navigator, asked);
    drawFilter(session);
    ImGui::SameLine();
    drawTrackChooser(session);
    if (!filterProblem_.empty()) {
        const FontScope mono(Font::Mono);
        wrappedText(filterProblem_, palette::faultText);
    }
    {
        const FontScope small(Font::Small);
        const float gutter = ems(7.2F);
        const float width = ImGui::GetContentRegionAvail().x - gutter - ImGui::GetStyle().ScrollbarSize;
        const Plot plot{&navigator.axis, ImGui::GetCursorScreenPos().x + gutter, std::max(width, ems(4))};
        drawOverview(session, plot);
        const Rect ruler = placeStrip("frame", plot, ems(1.1F));
        steer(navigator, plot, true);
        paintRuler(session, plot, ruler);
        drawTracks(session, plot);
    }
    drawTimelineLegend(navigator.document());
}

void TimelinePanel::drawFilter(Session& session) {
    if (std::exchange(filterInUse_, session.recipe().where) != session.recipe().where) filterText_ = filterInUse_;
    if (std::exchange(focusFilter_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-ems(4.4F));
    if (ImGui::InputTextWithHint("##filter", "/  Filter, such as: fault == 1 and eye_back > 2", &filterText_,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
        filterProblem_ = session.setFilter(filterText_);
    }
    if (filterText_ == filterInUse_) filterProblem_.clear();
}

void TimelinePanel::drawTracks(Session& session, const Plot& plot) {
    Navigator& navigator = *session.navigator();
    const std::vector<Track>& tracks = navigator.document().tracks;
    const float room = std::max(ems(1), ImGui::GetContentRegionAvail().y - ImGui::GetTextLineHeightWithSpacing());
    const float gap = ems(0.2F);
    const float gaps = gap * static_cast<float>(tracks.size());
    float needed = 1;
    for (const Track& track : tracks) needed += heightOfTrack(track);
    const float stretch = std::clamp((room - gaps) / needed, 1.0F, 2.5F);

    // Over the plot the wheel zooms, and over the titles it scrolls.
    ImGui::BeginChild("tracks", {0, room}, 0,
                      ImGui::GetMousePos().x >= plot.left ? ImGuiWindowFlags_NoScrollWithMouse : 0);
    const Point start = fromImGui(ImGui::GetCursorScreenPos());
    const Point mouse = fromImGui(ImGui::GetMousePos());
    const float height = std::floor(needed * stretch + gaps - 1);
    ImGui::SetCursorScreenPos({plot.left, start.y});
    ImGui::InvisibleButton("plot", {plot.width, std::max(height, 1.0F)}, anyTimelineButton);
    steer(navigator, plot, false);
    const bool pointing = ImGui::IsWindowHovered() && drag_ == Drag::None;

    float y = start.y;
    for (const Track& track : tracks) {
        const Rect area{{start.x, std::round(y)}, {plot.right(), std::round(y + heightOfTrack(track) * stretch)}};
        y += heightOfTrack(track) * stretch + gap;
        if (!ImGui::IsRectVisible(toImGui(area.low), toImGui(area.high))) continue;
        const std::string range = paintTrack(track, plot, area.low.y, area.high.y);
        const float gutter = plot.left - start.x - ems(0.7F);
        const Point title(start.x, area.low.y + (area.size().y - ems(range.empty() ? 1 : 2)) / 2);
        drawText(title, palette::text, fitted(track.title, gutter));
        drawText(title + Point(0, ems(1)), palette::dimText, fitted(range, gutter));
        if (!pointing || !area.contains(mouse)) continue;
        tooltip([&] {
            if (mouse.x < plot.left)
                return plainText(track.title + ": " + track.lanes.back().pyramid->column().meaning);
            describeTrackAt(track, plot, navigator.study(), navigator.axis.rowAt(plot.placeOf(mouse.x)));
        });
    }
    paintMarkers(session, plot, start.y, start.y + height - gap);
    ImGui::EndChild();
}

void TimelinePanel::steer(Navigator& navigator, const Plot& plot, bool onRuler) {
    const ImGuiIO& io = ImGui::GetIO();
    TimeAxis& axis = navigator.axis;
    if (!ImGui::IsMousePosValid()) return;
    const float x = io.MousePos.x;
    const std::size_t row = axis.rowAt(std::clamp(plot.placeOf(x), 0.0, 1.0));
    const bool atCursor = std::abs(x - plot.middleOf(navigator.cursor())) < ems(0.35F);
    if (ImGui::IsItemHovered()) {
        if (io.MouseWheel != 0) axis.zoom(plot.placeOf(x), std::pow(1.4, io.MouseWheel));
        if (io.MouseWheelH != 0) axis.pan(-0.1 * io.MouseWheelH);
        if (atCursor) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    }
    if (ImGui::IsItemActivated()) {
        anchor_ = row;
        lastX_ = x;
        drag_ = onRuler || atCursor || axis.showsAll() ? Drag::Scrub : Drag::Undecided;
        if (io.MouseDown[ImGuiMouseButton_Middle]) drag_ = Drag::Pan;
        if (io.KeyShift || io.MouseDown[ImGuiMouseButton_Right]) drag_ = Drag::Select;
    }
    if (!ImGui::IsItemActive() && !ImGui::IsItemDeactivated()) return;

    const bool moved = std::abs(x - lastX_) > ems(0.25F);
    if (drag_ == Drag::Undecided && moved) drag_ = Drag::Pan;
    if (drag_ == Drag::Pan) axis.pan((std::exchange(lastX_, x) - x) / plot.width);
    if (drag_ == Drag::Select) navigator.select(moved ? std::optional(RowRange::between(anchor_, row)) : std::nullopt);
    if (drag_ == Drag::Scrub || (drag_ == Drag::Undecided && ImGui::IsItemDeactivated())) navigator.seek(row);
    if (ImGui::IsItemDeactivated()) drag_ = Drag::None;
}

} // namespace flapscope::ui
