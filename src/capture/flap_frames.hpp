#pragma once

#include "capture/logged_keys.hpp"

namespace flapscope {

/// The frames of [flap-sweep], [flap-cam] and [flap] lines. Records in `keys` what each key was taken for.
FrameTable framesFromFlapLines(const LogLines& lines, LoggedKeys& keys);

} // namespace flapscope
