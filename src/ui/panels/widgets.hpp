#pragma once

#include "analysis/conclusion.hpp"
#include "ui/panels/imgui_versions.hpp"
#include "ui/panels/theme.hpp"

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include <functional>
#include <string>
#include <string_view>

// Text may come from a log, so none of these uses it as a format or as an ImGui id.

namespace flapscope::ui {

/// In the window's pixels, from its top left corner.
using Point = glm::vec2;

inline ImVec2 toImGui(Point point) {
    return {point.x, point.y};
}
inline Point fromImGui(ImVec2 point) {
    return {point.x, point.y};
}

struct Rect {
    Point low{0};
    Point high{0};

    [[nodiscard]] Point size() const { return high - low; }
    [[nodiscard]] bool contains(Point at) const {
        return at.x >= low.x && at.y >= low.y && at.x < high.x && at.y < high.y;
    }
    [[nodiscard]] bool overlaps(const Rect& other) const {
        return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y && other.low.y < high.y;
    }
};

/// Whole pixels, from heights of the present font.
float ems(float count);
float textWidth(std::string_view text);
/// Cut to a width, with an ellipsis.
std::string fitted(std::string_view text, float width);

void drawText(Point at, Colour colour, std::string_view text);
void fillRect(const Rect& rect, Colour colour, float rounding = 0);

void plainText(std::string_view text, Colour colour = palette::text);
void wrappedText(std::string_view text, Colour colour = palette::text);
/// One line. If it has to be cut, a tooltip has the whole.
void fittedText(std::string_view text, Colour colour = palette::text);
void heading(std::string_view text);
/// A square of a colour, and what it stands for.
void legendEntry(Colour colour, std::string_view text);
/// Continues the line if something this wide fits.
void sameLineIfFits(float width);

void tooltip(const std::function<void()>& contents);
/// A tooltip for the last item.
void hint(std::string_view text);
/// A button that looks pressed while `on`.
bool toggleButton(const char* label, bool on);

/// A button that opens a popup beneath it. If this returns true, fill the popup and call ImGui::EndPopup().
bool beginDropDown(const char* label, bool on = false);

/// One entry of a list that can be clicked.
struct ListRow {
    std::string title;
    Colour colour = palette::text;
    std::string aside{}; ///< At the right of the title.
    std::string body{};
    bool current = false;
};
/// Asks only for the rows in view, each of which has room for `bodyLines`. Returns the one that was clicked.
std::optional<std::size_t> clickableList(std::size_t count, int bodyLines,
                                         const std::function<ListRow(std::size_t)>& rowAt);

Colour textColourOf(FindingKind kind);
Colour textColourOf(const Conclusion& conclusion);

} // namespace flapscope::ui
