#pragma once

namespace flapscope {

/// The ways in which the sweep has differed between builds. The defaults are today's client.
struct SweepRules {
    /// False: a shell is an object of the whole landblock, tested with the primary cell (inferred).
    bool shellInLandCell = true;
    /// The issue-98 gate: a landblock-wide shell is skipped while the primary cell is indoors.
    bool indoorGate = false;
    /// When no listed cell holds the sphere, search the primary cell's visible list.
    bool recovery = true;
    /// False: any touch of a polygon refuses the step.
    bool clipToContact = true;
    /// False: terrain pushes the sphere up, off its ray.
    bool terrainPullsBack = true;
    /// False: any overlap with a sphere object refuses the step.
    bool sphereContact = true;
    /// Retail's rule (inferred from ACE). Upstream sweeps on.
    bool unloadedStartFails = false;

    bool operator==(const SweepRules&) const = default;
};

} // namespace flapscope
