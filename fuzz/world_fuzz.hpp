#pragma once

#include "camera/update_viewer.hpp"
#include "world/world_blob.hpp"

#include <cstdlib>

namespace flapscope::fuzz {

/// Whatever a loader accepts, physics must be able to sweep, with the same answer watched or not, and a capture to
/// carry. So a refusal in here is a finding too.
inline void exerciseWorld(WorldParts parts) noexcept {
    const World world(std::move(parts));
    std::vector<std::pair<CellId, Vec3>> places;
    for (const auto& entry : world.parts().cells)
        places.emplace_back(entry.first, world.find(entry.first)->bounds.centre());
    for (const Placement& object : world.parts().objects) places.emplace_back(object.cell, object.pose.origin - 1.0F);
    for (const BuildingPlacement& building : world.parts().buildings) {
        places.emplace_back(cellIn(building.landblock, 1), building.pose.origin - 1.0F);
    }
    places.resize(std::min<std::size_t>(places.size(), 8));

    WorldReach reach;
    for (const auto& [cell, pivot] : places) {
        reach[cell].add(Box::around(pivot, 6));
        for (const Vec3 boom : {Vec3{5, 0, 0}, Vec3{-1, 3, 2}, Vec3{1, -2, -4}}) {
            const ViewerInput input{cell, pivot - pivotLift, pivot, pivot + boom};
            for (const char* preset : {"pivot", "rust"}) {
                SweepTrace trace;
                const ViewerResult watched = updateViewer(world, presetNamed(preset).port, input, trace);
                const ViewerResult bulk = updateViewer(world, presetNamed(preset).port, input);
                if (watched.viewerCell != bulk.viewerCell || watched.eye != bulk.eye) std::abort();
            }
        }
    }
    decodeWorld(encodeWorld(world, reach));
}

} // namespace flapscope::fuzz
