#pragma once

#include "capture/logged_keys.hpp"

namespace flapscope {

/// A frame for each camera sweep among the [resolve] and [cell-swept] lines. The others are added to `otherSweeps`.
FrameTable framesFromResolveLines(const LogLines& lines, LoggedKeys& keys, std::uint64_t& otherSweeps);

} // namespace flapscope
