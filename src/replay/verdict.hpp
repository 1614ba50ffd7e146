#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace flapscope {

/// How much of update_viewer's input a frame holds.
enum class InputKind : std::uint8_t { Logged, Reconstructed, Audit, None };
constexpr std::array<std::string_view, 4> inputKindNames{"logged", "reconstructed", "audit", "none"};

enum class Verdict : std::uint8_t { Agrees, Diverges, Unverifiable };
constexpr std::array<std::string_view, 3> verdictNames{"agrees", "diverges", "unverifiable"};

/// In the order of physics/sweep.hpp's Ending.
constexpr std::array<std::string_view, 4> endingNames{"clear", "clipped", "refused", "zero_length"};

/// Why a frame got its verdict.
enum class Reason : std::uint8_t {
    Same,
    WithinRounding,
    WentFurther,
    StoppedShort,
    OtherCell,
    OffTheRay,
    OtherBranch,
    NoWorld,
    TooLittleLogged,
    NoResultLogged,
    GeometryMissing,
    NotAtCell,
    LinesDisagree,
    RayUnknown,
    NotANumber,
    BoomTooLong,
    Simulated,
};

struct ReasonInfo {
    std::string_view name;
    Verdict verdict;
    std::string_view clause; ///< Completes "... because".
};
constexpr std::array<ReasonInfo, 17> reasons{{
    {"same", Verdict::Agrees, "the replay gives the recorded eye and cell"},
    {"within_rounding", Verdict::Agrees, "an input within the log's rounding gives the recorded eye and cell"},
    {"went_further", Verdict::Diverges, "the client went further than the replay"},
    {"stopped_short", Verdict::Diverges, "the client stopped where the loaded world has nothing (a door, furniture?)"},
    {"other_cell", Verdict::Diverges, "the client named another viewer cell"},
    {"off_the_ray", Verdict::Diverges, "the client's eye is off to the side of the replayed one"},
    {"other_branch", Verdict::Diverges, "the client took another branch of update_viewer"},
    {"no_world", Verdict::Unverifiable, "no world is loaded"},
    {"too_little_logged", Verdict::Unverifiable, "too little is logged to run the sweep again"},
    {"no_result_logged", Verdict::Unverifiable, "no eye is logged to compare with"},
    {"geometry_missing", Verdict::Unverifiable, "the sweep needs geometry that the world lacks"},
    {"not_at_cell", Verdict::Unverifiable, "the player is far from the logged cell in this world"},
    {"lines_disagree", Verdict::Unverifiable, "the logged eye and boom lengths contradict each other"},
    {"ray_unknown", Verdict::Unverifiable, "the eye does not show which way the boom pointed"},
    {"not_a_number", Verdict::Unverifiable, "a logged position is not a finite number"},
    {"boom_too_long", Verdict::Unverifiable, "the boom is longer than the limit of 2,000 m"},
    {"simulated", Verdict::Unverifiable, "a closed-loop replay does not repeat the client's inputs"},
}};

constexpr const ReasonInfo& infoOf(Reason reason) {
    return reasons[static_cast<std::size_t>(reason)];
}
constexpr Verdict verdictOf(Reason reason) {
    return infoOf(reason).verdict;
}
constexpr std::string_view nameOf(Verdict verdict) {
    return verdictNames[static_cast<std::size_t>(verdict)];
}
constexpr std::string_view nameOf(InputKind kind) {
    return inputKindNames[static_cast<std::size_t>(kind)];
}

} // namespace flapscope
