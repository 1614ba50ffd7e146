#pragma once

#include "ui/model/session.hpp"
#include "ui/stage/stage.hpp"

// What there is to say about the frame at the cursor, and the port that replays it.

namespace flapscope::ui {

/// The text of `explain`, stepped together with the 3D view.
void drawSweepTab(Session& session, Stage& stage);
/// Every column, and the lines of the log.
void drawInspectorTab(Session& session, const Stage& stage);
void drawPortTab(Session& session);

} // namespace flapscope::ui
