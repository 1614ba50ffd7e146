#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace flapscope {

/// The way that update_viewer took. Both a log and a replay can say.
enum class Branch : std::uint8_t { Sweep, Fallback1, Fallback2, NoCell };
constexpr std::array<std::string_view, 4> branchNames{"sweep", "fallback1", "fallback2", "no_cell"};

constexpr std::string_view nameOf(Branch branch) {
    return branchNames[static_cast<std::size_t>(branch)];
}

} // namespace flapscope
