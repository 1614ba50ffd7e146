#pragma once

#include <cstdint>

namespace flapscope::ui {

enum class Font : std::uint8_t { Body, Bold, Small, Mono };

/// Gives a new ImGui context its fonts, colours and spacing. At a scale of 1, body text is 15 pixels high.
void applyTheme(float scale);

class FontScope {
public:
    explicit FontScope(Font font);
    FontScope(const FontScope&) = delete;
    FontScope& operator=(const FontScope&) = delete;
    ~FontScope();
};

} // namespace flapscope::ui
