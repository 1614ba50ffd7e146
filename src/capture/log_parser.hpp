#pragma once

#include "capture/log_lines.hpp"

namespace flapscope {

/// Parses whole lines, each ended by '\n'. The result depends on nothing before them, and on `nextLine` after them.
/// With `lastIsCut`, the last probe line is reported as cut off and gives no values.
LogLines parseLines(std::string_view text, std::string_view nextLine, const KeyRules& rules, bool lastIsCut = false);

} // namespace flapscope
