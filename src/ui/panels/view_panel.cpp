#include "ui/panels/view_panel.hpp"

#include "base/text.hpp"
#include "report/sweep_text.hpp"
#include "ui/panels/overlay.hpp"

#include <fmt/format.h>

namespace flapscope::ui {
namespace {

void drawLayerMenu(Layers& layers) {
    if (!beginDropDown("Show")) return;
    ImGui::Checkbox("Cut away what hides the player", &layers.cutAway);
    ImGui::Checkbox("Portals", &layers.portals);
    ImGui::Checkbox("Building shells", &layers.shells);
    ImGui::Checkbox("Terrain", &layers.terrain);
    ImGui::Checkbox("Objects", &layers.objects);
    ImGui::Checkbox("Trails", &layers.trail);
    ImGui::EndPopup();
}

void drawHeatMenu(const Navigator& navigator, HeatChoice& heat) {
    if (!beginDropDown("Heat map", heat.measure.has_value())) return;
    const auto offer = [&](const char* label, std::optional<HeatMeasure> measure) {
        if (ImGui::RadioButton(label, heat.measure == measure)) heat.measure = measure;
    };
    offer("None", std::nullopt);
    offer("Collide rate", HeatMeasure::CollideRate);
    offer("Faults", HeatMeasure::Faults);
    ImGui::BeginDisabled(!navigator.document().compares());
    offer("Difference between the two sides", HeatMeasure::Difference);
    ImGui::EndDisabled();
    ImGui::Separator();
    if (ImGui::RadioButton("Where the player walked", !heat.scan)) heat.scan = false;
    ImGui::BeginDisabled(navigator.study().world() == nullptr);
    if (ImGui::RadioButton("Scan every place to stand", heat.scan))
        heat = {heat.measure.value_or(HeatMeasure::Faults), true};
    ImGui::EndDisabled();
    ImGui::EndPopup();
}

void drawViewToolbar(const Navigator& navigator, Stage& stage) {
    const auto offer = [&](const char* label, ViewMode mode, std::string_view meaning) {
        if (toggleButton(label, stage.mode == mode)) stage.mode = mode;
        hint(meaning);
        ImGui::SameLine(0, mode == ViewMode::Eye ? ems(0.8F) : 1);
    };
    offer("Orbit", ViewMode::Orbit, "Drag to orbit, right-drag to pan, wheel to zoom (1)");
    offer("Top", ViewMode::Top, "From above, with north up (2)");
    offer("Eye", ViewMode::Eye, "What the player saw (3)");
    if (toggleButton("Follow", stage.followPlayer)) stage.followPlayer = !stage.followPlayer;
    hint("Move with the player");
    sameLineIfFits(ems(3));
    if (ImGui::Button("Aim")) stage.aim();
    hint("Turn the view to the boom (R)");
    sameLineIfFits(ems(3.5F));
    drawLayerMenu(stage.layers);
    sameLineIfFits(ems(5.5F));
    drawHeatMenu(navigator, stage.heat);
    if (!stage.shot().isWhatIf) return;
    sameLineIfFits(ems(6.5F));
    if (toggleButton("End what-if", true)) stage.setWhatIf(std::nullopt);
}

/// Lays `contents` out from the cursor, over a dark ground. Returns what it covers.
Rect onPlate(const std::function<void()>& contents) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.ChannelsSplit(2);
    list.ChannelsSetCurrent(1);
    ImGui::BeginGroup();
    contents();
    ImGui::EndGroup();
    const Point margin(ems(0.35F), ems(0.2F));
    const Rect plate{fromImGui(ImGui::GetItemRectMin()) - margin, fromImGui(ImGui::GetItemRectMax()) + margin};
    list.ChannelsSetCurrent(0);
    if (ImGui::GetItemRectSize().x > 0) fillRect(plate, withAlpha(palette::backdrop, 0.82F), 4);
    list.ChannelsMerge();
    return plate;
}

void drawCaption(const Study& study, const Stage& stage) {
    const Shot& shot = stage.shot();
    if (shot.isWhatIf) {
        std::vector<std::string> faults;
        for (const auto& found : shot.findings) faults.emplace_back(nameOf(found.kind));
        wrappedText("What if: " + describeEnding(study.scene(), *shot.run));
        if (!faults.empty()) wrappedText("At fault: " + joined(faults, ", "), palette::faultText);
    } else if (!shot.findings.empty()) {
        const auto& [kind, sentence] = shot.findings.front();
        wrappedText(fmt::format("{}: {}", nameOf(kind), sentence), textColourOf(kind));
    }
    if (const std::string cause = stage.explanation() != nullptr ? causeOf(*stage.explanation()) : ""; !cause.empty())
        wrappedText(cause);
    if (study.world() == nullptr) {
        wrappedText("No world is loaded, so only the paths are shown. To see the walls and replay the frames, drop the "
                    "game's folder or a folder of cell dumps here, or use File > Choose world.",
                    palette::dimText);
    }
    if (!shot.focus()) wrappedText("This frame logs no position.", palette::dimText);
}

std::vector<std::pair<Colour, std::string>> viewLegend(const Study& study, const Stage& stage) {
    std::vector<std::pair<Colour, std::string>> entries;
    if (const HeatMap* map = stage.heatMap()) {
        entries = {
            {palette::heat(0), "0%"}, {palette::heat(0.01F), "a few"}, {palette::heat(1), "100% " + map->meaning}};
    }
    constexpr std::array<std::string_view, 3> roles{"player", "start", "viewer"};
    const auto& cells = stage.shot().cells;
    for (std::size_t role = 0; role < roles.size(); ++role) {
        std::vector<std::string> sharing;
        for (std::size_t other = 0; other < roles.size(); ++other) {
            if (cells[other] == cells[role]) sharing.emplace_back(roles[other]);
        }
        if (!cells[role] || sharing.front() != roles[role]) continue;
        const std::string name = study.scene().cellName(*cells[role]);
        const std::string cell = *cells[role] == CellId::None ? "none" : (name.empty() ? hexId(*cells[role]) : name);
        entries.emplace_back(palette::cellRoles[role], fmt::format("{} cell: {}", joined(sharing, ", "), cell));
    }
    if (stage.shot().run && stage.shot().run->trace.stopper() != nullptr)
        entries.emplace_back(palette::contact, "contact");
    return entries;
}

Rect drawViewLegend(const Study& study, const Stage& stage, const Rect& view) {
    const FontScope small(Font::Small);
    const auto entries = viewLegend(study, stage);
    const float margin = ems(0.8F);
    const float height = ImGui::GetTextLineHeightWithSpacing() * static_cast<float>(entries.size());
    if (entries.empty() || height > view.size().y / 2) return {};
    ImGui::SetCursorScreenPos({view.low.x + margin, view.high.y - height - ems(0.3F)});
    return onPlate([&] {
        for (const auto& [colour, text] : entries) legendEntry(colour, fitted(text, view.size().x - 3 * margin));
    });
}

const HeatMap::Tile* tileUnder(const Stage& stage, Pixel pointer) {
    if (stage.heatMap() == nullptr) return nullptr;
    return pickTile(*stage.heatMap(), stage.scenery().home, stage.cutaway(), stage.lens().rayThrough(pointer));
}

/// Names what is under the pointer, and returns its face.
const Face* describeUnder(const Scene& scene, const Stage& stage, Pixel pointer) {
    const Ray ray = stage.lens().rayThrough(pointer);
    const std::vector<Pick> picks = pickFaces(stage.scenery(), stage.cutaway(), ray);
    const HeatMap::Tile* tile = tileUnder(stage, pointer);
    if (picks.empty() && tile == nullptr) return nullptr;
    tooltip([&] {
        if (tile != nullptr) {
            const HeatMap& map = *stage.heatMap();
            plainText(fmt::format("{:.3g}% {}, of {}. Click to see one.", tile->share * 100, map.meaning,
                                  counted(tile->frames, map.scanned ? "sweep" : "frame")));
        }
        if (picks.empty()) return;
        plainText(faceName(scene, *picks.back().piece, *picks.back().face));
        plainText("at " + pointText(ray.from + ray.along * picks.back().distance + stage.shot().offset),
                  palette::dimText);
        for (const Pick& pick : std::span(picks).first(std::min<std::size_t>(picks.size() - 1, 4))) {
            plainText("through " + faceName(scene, *pick.piece, *pick.face), palette::dimText);
        }
    });
    return picks.empty() ? nullptr : picks.back().face;
}

} // namespace

Rect ViewPanel::draw(Navigator& navigator, Stage& stage) {
    const Point corner = fromImGui(ImGui::GetWindowPos());
    const Point end = corner + fromImGui(ImGui::GetWindowSize());
    drawViewToolbar(navigator, stage);
    const Rect view{{corner.x, std::min(ImGui::GetCursorScreenPos().y, end.y - 1)}, end};

    ImGui::SetCursorScreenPos(toImGui(view.low));
    ImGui::InvisibleButton("view", toImGui(glm::max(view.size(), 1.0F)),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    const Pixel pointer = fromImGui(ImGui::GetMousePos()) - view.low;
    if (ImGui::IsMousePosValid()) steer(navigator, stage, pointer);
    stage.compose(view.size());
    const bool pointing = ImGui::IsItemHovered() && drag_ == Drag::None;
    const bool onHandle = pointing && handleUnder(stage, pointer) != Drag::Camera;
    if (onHandle) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
        hint("Drag to try another sweep");
    }
    const Face* face = pointing && !onHandle ? describeUnder(navigator.study().scene(), stage, pointer) : nullptr;

    // The plates are laid out first, so that labels can avoid them, but lie on top.
    ImDrawListSplitter layers;
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->PushClipRect(toImGui(view.low), toImGui(view.high));
    layers.Split(list, 2);
    layers.SetCurrentChannel(list, 1);
    ImGui::SetCursorScreenPos(toImGui(view.low + Point(ems(0.7F), ems(0.5F))));
    const Rect caption = onPlate([&] { drawCaption(navigator.study(), stage); });
    const Rect legend = drawViewLegend(navigator.study(), stage, view);
    layers.SetCurrentChannel(list, 0);
    paintOverlay(stage, view, face, {caption, legend});
    layers.Merge(list);
    list->PopClipRect();
    return view;
}

ViewPanel::Drag ViewPanel::handleUnder(const Stage& stage, Pixel pointer) {
    const auto& run = stage.shot().run;
    if (!run || stage.mode == ViewMode::Eye || run->input.playerCell == CellId::None) return Drag::Camera;
    const auto isUnder = [&](Vec3 point) {
        const auto pixel = stage.lens().project(point);
        return pixel && glm::distance(*pixel, pointer) < ems(0.7F);
    };
    if (isUnder(run->input.sought)) return Drag::Sought;
    return isUnder(run->input.pivot) ? Drag::Pivot : Drag::Camera;
}

void ViewPanel::steer(Navigator& navigator, Stage& stage, Pixel pointer) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) stage.camera.zoom(std::pow(1.15F, io.MouseWheel));
    if (ImGui::IsItemActivated()) {
        drag_ = io.MouseDown[ImGuiMouseButton_Left] ? handleUnder(stage, pointer) : Drag::Camera;
        pressedAt_ = lastPointer_ = pointer;
        moved_ = false;
    }
    if (drag_ == Drag::None) return;
    const Pixel motion = pointer - std::exchange(lastPointer_, pointer);
    moved_ = moved_ || glm::distance(pointer, pressedAt_) > ems(0.2F);
    if (drag_ == Drag::Camera && stage.mode != ViewMode::Eye) {
        const bool pans = stage.mode == ViewMode::Top || io.KeyShift || io.MouseDown[ImGuiMouseButton_Right] ||
                          io.MouseDown[ImGuiMouseButton_Middle];
        if (pans && motion != Pixel(0)) stage.pan(motion);
        if (!pans) stage.camera.orbit(motion);
    } else if (drag_ != Drag::Camera && moved_ && motion != Pixel(0) && stage.shot().run) {
        const ViewerInput input = stage.shot().run->input;
        const Vec3 to = stage.lens().pointUnder(pointer, drag_ == Drag::Pivot ? input.pivot : input.sought);
        stage.setWhatIf(drag_ == Drag::Pivot ? withPivotAt(navigator.study().scene(), input, to)
                                             : withSoughtAt(input, to));
    }
    if (ImGui::IsItemActive()) return;
    drag_ = Drag::None;
    const HeatMap::Tile* tile = moved_ ? nullptr : tileUnder(stage, pointer);
    if (tile == nullptr) return;
    if (stage.heatMap()->scanned) return stage.setWhatIf(stage.heatMap()->study->input(tile->example));
    navigator.seek(tile->example);
}

} // namespace flapscope::ui
