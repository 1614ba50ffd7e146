#include "capture/camera_sweeps.hpp"

#include <algorithm>
#include <map>

namespace flapscope {
namespace {

// All in metres.
constexpr float chainGap = 0.01F;  ///< Between one sweep's end and the next one's start.
constexpr float drawnLag = 0.5F;   ///< Between the body and the drawn position, which the camera follows.
constexpr float rightAbove = 0.1F; ///< A camera this close to its place over a sweep marks it as the body's.
constexpr float bodyStep = 0.5F;   ///< A body seldom moves further in one sweep, and a boom is seldom shorter.

/// Sweeps of one entity. The camera can run many times for each step of the physics.
constexpr std::size_t lookAhead = 16;

bool within(Vec3 a, Vec3 b, float reach) {
    return lengthSquared(a - b) <= reach * reach;
}

struct Mover {
    std::vector<Row> sweeps;
    std::vector<CameraSweep> cameraLike;
    std::size_t overBody = 0;
    std::size_t booms = 0;
};

/// For a body that has just appeared in the air, at login or after a teleport, only what comes later can tell.
bool startsAChain(std::span<const MoverSweep> all, const MoverSweep& sweep, std::span<const Row> later) {
    const bool moved = !within(sweep.from, sweep.reached, 2 * chainGap);
    const bool isStep = within(sweep.from, sweep.target, bodyStep);
    return std::ranges::any_of(later.first(std::min(later.size(), lookAhead)), [&](Row index) {
        const MoverSweep& next = all[index];
        if (moved && within(next.from, sweep.reached, chainGap)) return true;
        const Vec3 feet = next.from - cameraLift;
        return isStep && !next.grounded &&
               (within(feet, sweep.reached, rightAbove) || within(feet, sweep.from, rightAbove));
    });
}

void sortOut(Mover& mover, std::span<const MoverSweep> all) {
    std::optional<Row> body;
    for (std::size_t i = 0; i < mover.sweeps.size(); ++i) {
        const Row index = mover.sweeps[i];
        const MoverSweep& sweep = all[index];
        const bool continues = body && within(sweep.from, all[*body].reached, chainGap);
        const bool isOverBody = body && within(sweep.from - cameraLift, all[*body].reached, drawnLag);
        if (sweep.grounded || continues ||
            (!isOverBody && startsAChain(all, sweep, std::span(mover.sweeps).subspan(i + 1)))) {
            body = index;
        } else {
            mover.cameraLike.push_back({index, isOverBody ? body : std::nullopt});
            mover.overBody += isOverBody ? 1 : 0;
            mover.booms += within(sweep.from, sweep.target, bodyStep) ? 0 : 1;
        }
    }
}

} // namespace

std::vector<CameraSweep> findCameraSweeps(std::span<const MoverSweep> sweeps) {
    std::map<std::uint32_t, Mover> movers;
    for (Row index = 0; index < sweeps.size(); ++index) movers[sweeps[index].entity].sweeps.push_back(index);
    const auto evidence = [](const Mover& mover) { return std::pair(mover.overBody, mover.booms); };
    const Mover* likeliest = nullptr;
    for (auto& [entity, mover] : movers) {
        sortOut(mover, sweeps);
        if (mover.overBody == 0 && mover.booms * 2 <= mover.cameraLike.size()) continue;
        if (likeliest == nullptr || evidence(mover) > evidence(*likeliest)) likeliest = &mover;
    }
    std::vector<CameraSweep> found;
    for (const auto& [entity, mover] : movers) {
        // Each run in a file may give the player another id.
        const bool isPlayerToo = mover.overBody >= 3 && mover.overBody * 4 >= mover.cameraLike.size();
        if (&mover == likeliest || isPlayerToo)
            found.insert(found.end(), mover.cameraLike.begin(), mover.cameraLike.end());
    }
    std::ranges::sort(found, {}, &CameraSweep::index);
    return found;
}

} // namespace flapscope
