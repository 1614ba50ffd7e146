#include "ui/panels/widgets.hpp"

namespace flapscope::ui {
namespace {

/// How many bytes of `text` fit, in whole characters.
std::size_t bytesThatFit(std::string_view text, float width) {
    constexpr std::size_t longestLine = 1000;
    text = text.substr(0, longestLine);
    std::size_t fits = 0;
    for (std::size_t beyond = text.size() + 1; beyond - fits > 1;) {
        const std::size_t middle = (fits + beyond) / 2;
        (textWidth(text.substr(0, middle)) <= width ? fits : beyond) = middle;
    }
    while (fits > 0 && fits < text.size() && (static_cast<unsigned char>(text[fits]) & 0xC0U) == 0x80) --fits;
    return fits;
}

/// Breaks lines at spaces. ImGui's own wrapping also breaks after a full stop, in the middle of a number.
std::string brokenIntoLines(std::string_view text, float width) {
    std::string result;
    while (!text.empty()) {
        std::size_t end = std::min(text.find('\n'), text.size());
        if (textWidth(text.substr(0, end)) > width) {
            const std::size_t fits = std::max<std::size_t>(bytesThatFit(text.substr(0, end), width), 1);
            end = std::min(text.rfind(' ', fits), fits);
        }
        result.append(result.empty() ? "" : "\n").append(text.substr(0, end));
        text.remove_prefix(end);
        if (text.starts_with(' ') || text.starts_with('\n')) text.remove_prefix(1);
    }
    return result;
}

/// Returns false if it had to be cut.
bool drawParagraph(Point at, float width, int lines, std::string_view text) {
    for (; lines > 1 && textWidth(text) > width; --lines) {
        const std::size_t space = text.rfind(' ', bytesThatFit(text, width));
        if (space == std::string_view::npos) break;
        drawText(at, palette::dimText, text.substr(0, space));
        text.remove_prefix(space + 1);
        at.y += ems(1);
    }
    drawText(at, palette::dimText, fitted(text, width));
    return textWidth(text) <= width;
}

bool drawListRow(const ListRow& row, int bodyLines, float height) {
    const Point at = fromImGui(ImGui::GetCursorScreenPos());
    const float width = ImGui::GetContentRegionAvail().x;
    const bool clicked = ImGui::Selectable("##row", row.current, 0, {0, height});
    const std::string title = fitted(row.title, width - std::min(textWidth(row.aside), width / 2) - ems(0.3F));
    drawText(at, row.colour, title);
    const float room = width - textWidth(title) - ems(0.5F);
    const float titleHeight = ems(1.1F);
    const FontScope small(Font::Small);
    const std::string aside = fitted(row.aside, room);
    drawText(at + Point(width - textWidth(aside), ems(0.12F)), palette::text, aside);
    const bool whole = drawParagraph(at + Point(0, titleHeight), width, bodyLines, row.body);
    if (!whole || title != row.title || aside != row.aside) hint(row.title + "\n" + row.aside + "\n" + row.body);
    return clicked;
}

} // namespace

float ems(float count) {
    return std::round(ImGui::GetFontSize() * count);
}

float textWidth(std::string_view text) {
    return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

std::string fitted(std::string_view text, float width) {
    constexpr std::string_view ellipsis = "…";
    if (textWidth(text) <= width) return std::string(text);
    return std::string(text.substr(0, bytesThatFit(text, width - textWidth(ellipsis)))).append(ellipsis);
}

void drawText(Point at, Colour colour, std::string_view text) {
    if (!text.empty())
        ImGui::GetWindowDrawList()->AddText(toImGui(glm::round(at)), colour, text.data(), text.data() + text.size());
}

void fillRect(const Rect& rect, Colour colour, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(toImGui(rect.low), toImGui(rect.high), colour, rounding);
}

void plainText(std::string_view text, Colour colour) {
    if (text.empty()) text = "";
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopStyleColor();
}

void wrappedText(std::string_view text, Colour colour) {
    plainText(brokenIntoLines(text, std::max(ImGui::GetContentRegionAvail().x, ems(2))), colour);
}

void fittedText(std::string_view text, Colour colour) {
    const std::string shown = fitted(text, ImGui::GetContentRegionAvail().x + 1);
    plainText(shown, colour);
    if (shown != text) hint(text);
}

void heading(std::string_view text) {
    ImGui::Spacing();
    const FontScope bold(Font::Bold);
    fittedText(text);
}

void legendEntry(Colour colour, std::string_view text) {
    ImGui::BeginGroup();
    const Point at = fromImGui(ImGui::GetCursorScreenPos());
    fillRect({at + Point(0, ems(0.15F)), at + Point(ems(0.75F), ems(0.9F))}, colour, 2);
    ImGui::Dummy({ems(1), ems(1)});
    ImGui::SameLine(0, 0);
    plainText(text, palette::dimText);
    ImGui::EndGroup();
}

void sameLineIfFits(float width) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

void tooltip(const std::function<void()>& contents) {
    ImGui::BeginTooltip();
    {
        const FontScope body(Font::Body);
        ImGui::PushTextWrapPos(ems(32));
        contents();
        ImGui::PopTextWrapPos();
    }
    ImGui::EndTooltip();
}

void hint(std::string_view text) {
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled))
        tooltip([&] { plainText(brokenIntoLines(text, ems(31))); });
}

bool toggleButton(const char* label, bool on) {
    const Colour pressed = ImGui::GetColorU32(ImGuiCol_ButtonActive);
    ImGui::PushStyleColor(ImGuiCol_Button, on ? pressed : ImGui::GetColorU32(ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, on ? pressed : ImGui::GetColorU32(ImGuiCol_ButtonHovered));
    const bool clicked = ImGui::Button(label);
    ImGui::PopStyleColor(2);
    return clicked;
}

bool beginDropDown(const char* label, bool on) {
    if (toggleButton(label, on)) ImGui::OpenPopup(label);
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + 1});
    return ImGui::BeginPopup(label);
}

std::optional<std::size_t> clickableList(std::size_t count, int bodyLines,
                                         const std::function<ListRow(std::size_t)>& rowAt) {
    // ImGui scrolls in floats, which hold whole pixels only up to 16 million.
    constexpr std::size_t mostRows = 100'000;
    const float height = ems(1.25F + 0.87F * static_cast<float>(bodyLines));
    std::optional<std::size_t> clicked;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(std::min(count, mostRows)), height + ImGui::GetStyle().ItemSpacing.y);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            if (drawListRow(rowAt(static_cast<std::size_t>(i)), bodyLines, height)) clicked = i;
            ImGui::PopID();
        }
    }
    if (count > mostRows) wrappedText("The list stops at 100,000; a filter narrows it.", palette::dimText);
    return clicked;
}

Colour textColourOf(FindingKind kind) {
    return isFault(kind) ? palette::faultText : palette::notable;
}

Colour textColourOf(const Conclusion& conclusion) {
    if (conclusion.kind == Conclusion::Kind::CannotTell) return palette::text;
    return conclusion.kind == Conclusion::Kind::AtFault ? palette::faultText : palette::fineText;
}

} // namespace flapscope::ui
