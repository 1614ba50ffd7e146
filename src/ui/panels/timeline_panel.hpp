#pragma once

#include "ui/model/commands.hpp"
#include "ui/model/session.hpp"
#include "ui/panels/track_painter.hpp"

namespace flapscope::ui {

/// The transport, the filter, the overview strip and the tracks.
class TimelinePanel {
public:
    /// Commands that its buttons ask for are added to `asked`.
    void draw(Session& session, std::vector<Command>& asked);
    void focusFilter() { focusFilter_ = true; }

private:
    enum class Drag : std::uint8_t { None, Undecided, Pan, Scrub, Select };

    void drawFilter(Session& session);
    void drawTracks(Session& session, const Plot& plot);
    /// For the invisible button just placed over the ruler or the tracks.
    void steer(Navigator& navigator, const Plot& plot, bool onRuler);

    Drag drag_ = Drag::None;
    std::size_t anchor_ = 0; ///< The row at which the drag began.
    float lastX_ = 0;
    std::string filterText_;
    std::string filterInUse_;
    std::string filterProblem_;
    bool focusFilter_ = false;
};

} // namespace flapscope::ui
