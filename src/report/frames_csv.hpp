#pragma once

#include "analysis/selection.hpp"

namespace flapscope {

/// The `replay` table: a header, then one row for each selected frame, handed to `write` in order and in pieces.
/// `extraColumns` are names from the registry, added at the right.
void writeFramesCsv(const Study& study, const Selection& selection, const std::vector<std::string>& extraColumns,
                    const std::function<void(std::string_view)>& write);

} // namespace flapscope
