#pragma once

#include "capture/capture.hpp"
#include "capture/text_blocks.hpp"

namespace flapscope {

/// The result does not depend on `blockSize`, the bytes handed to a thread at a time.
Capture readLog(ByteSource& source, const ReadOptions& options, std::size_t blockSize = TextBlocks::usualSize);

} // namespace flapscope
