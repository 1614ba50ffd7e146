#pragma once

#include "ui/panels/widgets.hpp"
#include "ui/stage/stage.hpp"

namespace flapscope::ui {

/// Draws the camera over the 3D view, where no wall can hide it: the boom, the spheres, the contact and the trails.
/// `face`, which may be null, is outlined. Labels keep out of `covered`.
void paintOverlay(const Stage& stage, const Rect& view, const Face* face, std::vector<Rect> covered);

} // namespace flapscope::ui
