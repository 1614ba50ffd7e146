#include "ui/panels/theme.hpp"

#include "base/text.hpp"
#include "system/platform.hpp"
#include "ui/panels/imgui_versions.hpp"

#include <cmath>

namespace flapscope::ui {
namespace {

void addFont(const char* dejaVuFile, const char* windowsFile, float size) {
    // Latin, Greek and Cyrillic, and punctuation.
    static constexpr std::array<ImWchar, 7> ranges{0x20, 0x17F, 0x370, 0x4FF, 0x2010, 0x2027, 0};
    std::vector<std::filesystem::path> places;
    if (const auto windows = platform::pathFromEnvironment("WINDIR"))
        places.push_back(*windows / "Fonts" / windowsFile);
    for (const char* folder : {"truetype/dejavu", "dejavu-sans-fonts", "dejavu-sans-mono-fonts", "TTF"}) {
        places.push_back(std::filesystem::path("/usr/share/fonts") / folder / dejaVuFile);
    }
    ImFontConfig config;
    config.SizePixels = std::round(size);
    config.RasterizerMultiply = 1.15F; // Light text on a dark ground looks thin otherwise.
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    std::error_code ignored;
    const auto found = std::ranges::find_if(places, [&](const auto& path) { return is_regular_file(path, ignored); });
    if (found == places.end()) {
        atlas.AddFontDefault(&config);
    } else {
        atlas.AddFontFromFileTTF(utf8(*found).c_str(), config.SizePixels, &config, ranges.data());
    }
}

void setColours(ImGuiStyle& style) {
    const auto set = [&](Colour colour, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(colour);
    };
    using namespace palette;
    const Colour chosen = mixed(control, blue, 0.5F);
    set(text, {ImGuiCol_Text});
    set(dimText, {ImGuiCol_TextDisabled});
    set(panel, {ImGuiCol_ChildBg, ImGuiCol_MenuBarBg});
    set(mixed(panel, control, 0.35F), {ImGuiCol_PopupBg});
    set(0, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg});
    set(control, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TableHeaderBg, ImGuiCol_TableBorderLight,
                  ImGuiCol_TableBorderStrong, ImGuiCol_Separator, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    set(mixed(control, grey, 0.45F), {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                                      ImGuiCol_Border, ImGuiCol_ScrollbarGrab});
    set(chosen, {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TabHovered,
                 ImGuiCol_PlotHistogram});
    set(mixed(panel, blue, 0.33F), {ImGuiCol_Header});
    set(sky, {ImGuiCol_CheckMark});
    set(blue, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    set(withAlpha(white, 0.025F), {ImGuiCol_TableRowBgAlt});
    set(withAlpha(backdrop, 0.6F), {ImGuiCol_ModalWindowDimBg});
    setTabColours(style, ImGui::ColorConvertU32ToFloat4(chosen), ImGui::ColorConvertU32ToFloat4(panel));
}

} // namespace

void applyTheme(float scale) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; // Nothing is drawn while the window is idle.
    // In the order of Font.
    addFont("DejaVuSans.ttf", "segoeui.ttf", 15 * scale);
    addFont("DejaVuSans-Bold.ttf", "segoeuib.ttf", 15 * scale);
    addFont("DejaVuSans.ttf", "segoeui.ttf", 13 * scale);
    addFont("DejaVuSansMono.ttf", "consola.ttf", 13 * scale);

    ImGuiStyle& style = ImGui::GetStyle();
    setColours(style);
    style.WindowPadding = {8, 6};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {6, 4};
    style.CellPadding = {4, 2};
    style.ScrollbarSize = 11;
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = 3;
    style.ScaleAllSizes(scale);
}

FontScope::FontScope(Font font) {
    pushFont(ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]);
}

FontScope::~FontScope() {
    ImGui::PopFont();
}

} // namespace flapscope::ui
