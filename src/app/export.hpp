#pragma once

#include "analysis/selection.hpp"

namespace flapscope {

enum class Results : std::uint8_t {
    AsRecorded,
    Replayed, ///< The replay's results take the place of the client's, as a baseline.
};

/// Writes the selected frames as a .flapz, with the geometry that they need, or as a .log.
void exportCapture(const Study& study, const Selection& selection, Results results, const std::filesystem::path& path);

/// Throws InputError if writing `output` would replace one of `inputs`.
void refuseToOverwrite(const std::filesystem::path& output, const std::vector<std::filesystem::path>& inputs);

} // namespace flapscope
