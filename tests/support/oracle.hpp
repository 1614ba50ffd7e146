#pragma once

#include "camera/update_viewer.hpp"

#include <filesystem>

namespace flapscope::test {

/// One sweep of a reference file, with the answer that another port of the game's physics gave.
struct OracleRow {
    std::string id;
    std::string tags; ///< Joined by '+'.
    ViewerInput input;
    CellId startCell = CellId::None;
    std::string branch;
    bool collided = false;
    Vec3 eye{0};
    CellId viewerCell = CellId::None;

    [[nodiscard]] bool has(std::string_view tag) const;
};

std::vector<OracleRow> readOracle(const std::filesystem::path& csv);

} // namespace flapscope::test
