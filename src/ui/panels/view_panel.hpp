#pragma once

#include "ui/panels/widgets.hpp"
#include "ui/stage/stage.hpp"

namespace flapscope::ui {

/// The 3D view, with its toolbar, its caption and its legend.
class ViewPanel {
public:
    /// Returns where the stage's mesh is to be drawn, beneath the interface.
    Rect draw(Navigator& navigator, Stage& stage);

private:
    enum class Drag : std::uint8_t { None, Camera, Pivot, Sought };

    [[nodiscard]] static Drag handleUnder(const Stage& stage, Pixel pointer);
    void steer(Navigator& navigator, Stage& stage, Pixel pointer);

    Drag drag_ = Drag::None;
    Pixel pressedAt_{0};
    Pixel lastPointer_{0};
    bool moved_ = false;
};

} // namespace flapscope::ui
