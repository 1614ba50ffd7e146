#pragma once

#include "capture/column.hpp"

namespace flapscope {

/// Appends a value, which must be logged, as the full dialect spells it. A text is not quoted.
void appendValue(std::string& out, const Column& column, std::size_t row);

} // namespace flapscope
