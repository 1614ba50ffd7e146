#pragma once

#include "capture/capture.hpp"

/// The first chunk of a .flapz: all of a capture but the values of its frames. See docs/flapz.md.
namespace flapscope {

struct FlapzDescription {
    enum class Storage : std::uint8_t { Unused, Values, ValuesAndDecimals };

    Capture capture; ///< Its columns have no rows yet.
    std::uint64_t frames = 0;
    std::vector<Storage> storage; ///< Of each column.
};

std::string describeCapture(const Capture& capture);
/// Refuses columns that the rest of flapscope could not rely on.
FlapzDescription readDescription(std::string_view bytes);

} // namespace flapscope
