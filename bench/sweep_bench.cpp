#include "base/parallel.hpp"
#include "support/dat_writer.hpp"
#include "support/files.hpp"
#include "support/oracle.hpp"
#include "world/load_world.hpp"

#include <benchmark/benchmark.h>
#include <btBulletCollisionCommon.h>

namespace flapscope::test {
namespace {

/// The distinct sweeps of one reference file, and the world that they need.
struct Workload {
    std::vector<ViewerInput> inputs;
    std::shared_ptr<const World> world;
};

std::optional<Workload> loadWorkload(benchmark::State& state, const std::string& csv, const std::string& world) {
    if (!std::filesystem::exists(sharedPath("data"))) {
        state.SkipWithError("the reference data is absent");
        return std::nullopt;
    }
    Workload work;
    std::set<LandblockId> wanted;
    for (const OracleRow& row : readOracle(sharedPath("data/oracle/" + csv))) {
        work.inputs.push_back(row.input);
        wanted.insert(landblockOf(row.input.playerCell));
    }
    work.world = loadWorld({sharedPath("data/" + world)}, wanted).world;
    return work;
}

void countSweeps(benchmark::State& state, std::size_t perIteration) {
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(perIteration));
}

/// The whole of update_viewer, shared out among threads as a replay does it.
void sweeps(benchmark::State& state, const char* csv, const char* world) {
    const std::optional<Workload> work = loadWorkload(state, csv, world);
    if (!work) return;
    constexpr std::size_t passes = 16;
    const Port port;
    setThreadCount(static_cast<int>(state.range(0)));
    for ([[maybe_unused]] const auto iteration : state) {
        parallelFor(passes, [&](std::size_t) {
            for (const ViewerInput& input : work->inputs)
                benchmark::DoNotOptimize(updateViewer(*work->world, port, input));
        });
    }
    countSweeps(state, passes * work->inputs.size());
}

void onOneAndTwoThreads(benchmark::internal::Benchmark* each) {
    each->ArgName("threads")->Arg(1)->Arg(2)->UseRealTime()->Unit(benchmark::kMillisecond);
}
BENCHMARK_CAPTURE(sweeps, cottage, "cottage-indoor.csv", "dat")->Apply(onOneAndTwoThreads);
BENCHMARK_CAPTURE(sweeps, dungeon, "dungeon.csv", "dat")->Apply(onOneAndTwoThreads);
BENCHMARK_CAPTURE(sweeps, outdoors, "cottage-outdoor.csv", "dat")->Apply(onOneAndTwoThreads);
BENCHMARK_CAPTURE(sweeps, cottageFromDumps, "cottage-indoor.csv", "holtburg/cells")->Apply(onOneAndTwoThreads);
BENCHMARK_CAPTURE(sweeps, walkFromDumps, "walk.csv", "holtburg/cells")->Apply(onOneAndTwoThreads);

btVector3 toBullet(Vec3 v) {
    return {v.x, v.y, v.z};
}

/// A baseline: one cast through a tree of the same polygons. It finds the exact contact, and no cell.
void bulletSphereCasts(benchmark::State& state) {
    const std::optional<Workload> work = loadWorkload(state, "cottage-indoor.csv", "holtburg/cells");
    if (!work) return;
    btTriangleMesh triangles;
    for (const auto& [id, cell] : work->world->parts().cells) {
        for (const Polygon& polygon : cell.shape->collision.polygons()) {
            std::vector<btVector3> fan;
            for (const Vec3 vertex : polygon.vertices()) fan.push_back(toBullet(cell.pose.toParent(vertex)));
            for (std::size_t i = 2; i < fan.size(); ++i) triangles.addTriangle(fan[0], fan[i - 1], fan[i]);
        }
    }
    btBvhTriangleMeshShape mesh(&triangles, true);
    btCollisionObject cottage;
    cottage.setCollisionShape(&mesh);
    const btSphereShape sphere(viewerRadius);
    const auto at = [](Vec3 point) { return btTransform(btMatrix3x3::getIdentity(), toBullet(point)); };
    for ([[maybe_unused]] const auto iteration : state) {
        for (const ViewerInput& input : work->inputs) {
            btCollisionWorld::ClosestConvexResultCallback hit(toBullet(input.pivot), toBullet(input.sought));
            btCollisionWorld::objectQuerySingle(&sphere, at(input.pivot), at(input.sought), &cottage, &mesh,
                                                cottage.getWorldTransform(), hit, 0);
            benchmark::DoNotOptimize(hit.m_closestHitFraction);
        }
    }
    countSweeps(state, work->inputs.size());
}
BENCHMARK(bulletSphereCasts)->UseRealTime()->Unit(benchmark::kMillisecond);

/// Opens a generated cell file of 800,025 records, and loads 100 cells and the ground around them.
void loadOneLandblock(benchmark::State& state) {
    TempFolder game;
    game.write("client_cell_1.dat", retailSizedCellFile());
    game.write("client_portal.dat", boxPortalFile());
    for ([[maybe_unused]] const auto iteration : state) {
        benchmark::DoNotOptimize(loadWorld({game.path()}, {LandblockId{0x1080}}));
    }
}
BENCHMARK(loadOneLandblock)->Iterations(50)->UseRealTime()->Unit(benchmark::kMillisecond);

} // namespace
} // namespace flapscope::test
