#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace flapscope {

/// Most severe first. The first five are faults of the camera.
enum class FindingKind : std::uint8_t {
    ThroughWall,
    Void,
    Fallback,
    StaleCell,
    TooClose,
    Diverged,
    Jitter,
    CellFlap,
    Jump
};
constexpr std::size_t findingKindCount = 9;
constexpr std::array<std::string_view, findingKindCount> findingNames{
    "through_wall", "void", "fallback", "stale_cell", "too_close", "diverged", "jitter", "cell_flap", "jump"};

using KindSet = std::uint16_t;
constexpr KindSet bitOf(FindingKind kind) {
    return static_cast<KindSet>(1U << static_cast<unsigned>(kind));
}
constexpr KindSet faultKinds = bitOf(FindingKind::Diverged) - 1;
constexpr bool isFault(FindingKind kind) {
    return (bitOf(kind) & faultKinds) != 0;
}
constexpr std::string_view nameOf(FindingKind kind) {
    return findingNames[static_cast<std::size_t>(kind)];
}

constexpr std::array<FindingKind, findingKindCount> allFindingKinds = [] {
    std::array<FindingKind, findingKindCount> kinds{};
    for (std::size_t i = 0; i < kinds.size(); ++i) kinds[i] = static_cast<FindingKind>(i);
    return kinds;
}();

/// What was found in one frame, and what could be looked for. Without initialisers, like ReplayedFrame.
struct Marks {
    KindSet found;
    KindSet checked;

    void note(FindingKind kind, bool isFound) {
        checked |= bitOf(kind);
        if (isFound) found |= bitOf(kind);
    }
    [[nodiscard]] bool has(FindingKind kind) const { return (found & bitOf(kind)) != 0; }
};

} // namespace flapscope
