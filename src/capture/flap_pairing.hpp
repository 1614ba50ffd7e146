#pragma once

#include "capture/logged_keys.hpp"

namespace flapscope {

/// Which flap lines make up each frame.
struct Pairing {
    FrameTable frames; ///< With only `line` and `frame` filled in.
    std::array<RowMap, flapTags.size()> maps;
};

/// Adds to the notes of `keys` how it was done.
Pairing pairFlapLines(const LogLines& lines, LoggedKeys& keys);

} // namespace flapscope
