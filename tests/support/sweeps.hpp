#pragma once

#include "base/text.hpp"
#include "camera/update_viewer.hpp"

#include <gmock/gmock.h>

namespace flapscope::test {

/// The accuracy of the clip, in metres.
constexpr float clipTolerance = 0.006F;

inline testing::AssertionResult isNear(Vec3 actual, Vec3 expected, float tolerance = 0.0005F) {
    if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << pointText(actual) << " is not " << pointText(expected);
}

inline ViewerInput fromPivot(CellId cell, Vec3 pivot, Vec3 sought) {
    return {cell, pivot - pivotLift, pivot, sought};
}

/// `settings` are "SWITCH=VALUE".
inline ViewerResult sweep(const World& world, const ViewerInput& input, std::string_view preset = "rust",
                          const std::vector<std::string>& settings = {}) {
    return updateViewer(world, NamedPort::of(preset, settings).port, input);
}

/// Bit for bit, and with the same geometry missing.
inline bool isSame(const ViewerResult& a, const ViewerResult& b) {
    return a.eye == b.eye && a.viewerCell == b.viewerCell && a.startCell == b.startCell && a.branch == b.branch &&
           a.sweep.normal == b.sweep.normal && a.sweep.ending == b.sweep.ending &&
           a.sweep.metTerrain == b.sweep.metTerrain && a.sweep.gaps.reached == b.sweep.gaps.reached &&
           a.sweep.gaps.nearby == b.sweep.gaps.nearby;
}

} // namespace flapscope::test
