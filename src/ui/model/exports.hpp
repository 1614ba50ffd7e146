#pragma once

#include "ui/model/document.hpp"

namespace flapscope::ui {

enum class Export : std::uint8_t {
    Report,     ///< Of one side, in the format that the file's extension names.
    Comparison, ///< Of both sides, likewise. It follows the filter, but not the range.
    Frames,     ///< As a .flapz, a .log or the .csv of `replay`.
};

/// Writes the frames of one side that are in `range` and pass the filter. Refuses to replace an input.
void writeExport(Export what, const Document& document, std::size_t side, RowRange range,
                 const std::filesystem::path& path);

} // namespace flapscope::ui
