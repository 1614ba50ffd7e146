#pragma once

#include "ui/model/session.hpp"

// The lists beside the 3D view. A click on any entry seeks.

namespace flapscope::ui {

void drawFindingsTab(Navigator& navigator);
/// For a document that compares.
void drawChangesTab(Navigator& navigator);
void drawBookmarksTab(Session& session);

} // namespace flapscope::ui
