#pragma once

#include "capture/capture.hpp"
#include "system/files.hpp"

namespace flapscope {

/// One line a frame, in the full dialect.
void writeLog(const Capture& capture, Output& output);

} // namespace flapscope
