#pragma once

#include "physics/cell_list.hpp"
#include "physics/rules.hpp"
#include "physics/sweep_trace.hpp"

namespace flapscope {

enum class Ending : std::uint8_t { Clear, Clipped, Refused, ZeroLength };

/// Positions are sphere centres, relative to landblock `home`.
struct SweepRequest {
    LandblockId home{};
    CellId startId = CellId::None;
    const Cell* start = nullptr; ///< world.find(startId)
    Vec3 pivot{0};
    Vec3 sought{0};
};

struct SweepResult {
    bool succeeded = true;
    Vec3 eye{0};
    CellId cell = CellId::None;
    std::optional<Vec3> normal; ///< Upstream's collisionNormalValid and collisionNormal.
    Ending ending = Ending::Clear;
    bool metTerrain = false;
    Gaps gaps;
};

/// The sweep takes a step every 0.3 m and has no limit of its own, so callers keep to this. Map mode is 450 m.
constexpr float longestBoom = 2000.0F;

/// CTransition::find_valid_position (pc:273890), for the viewer's sphere and flags 0x5C.
/// The observer is a SweepTrace or Unwatched.
template <class Observer>
SweepResult sweepViewer(const World& world, const SweepRules& rules, const SweepRequest& request, Observer& observer);

} // namespace flapscope
