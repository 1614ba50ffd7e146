// Records the demo: one scripted walk through the synthetic cottage, filmed by the chase camera under two ports.
//   make_demo WORLD OUTPUT-FOLDER

#include "base/text.hpp"
#include "camera/chase_camera.hpp"
#include "capture/capture.hpp"
#include "replay/replay.hpp"
#include "world/load_world.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

namespace {

using namespace flapscope;

constexpr double framesPerSecond = 30;
constexpr std::uint8_t decimals = 4;
constexpr LandblockId cottageBlock{0x8C7A};

/// Where the player is after `seconds` more. tools/make_demo_world.py gives the cottage's measurements.
struct Waypoint {
    double seconds;
    Vec3 feet;
    float heading; ///< Degrees; 0 is east and 90 north.
};

constexpr std::array<Waypoint, 21> walk{{
    {0.0, {105.0F, 11.0F, 20}, 45},
    {1.5, {105.0F, 11.0F, 20}, 20},
    {2.0, {108.0F, 11.4F, 20}, 0},
    {2.5, {112.6F, 11.6F, 20}, 0}, // The side room, which only the shell encloses.
    {2.5, {113.0F, 11.4F, 20}, 180},
    {0.7, {113.0F, 11.4F, 20}, 180},
    {3.5, {107.0F, 11.4F, 20}, 180},
    {2.0, {106.2F, 14.5F, 20}, 150},
    {0.6, {105.5F, 14.5F, 20}, 180},
    {1.0, {104.6F, 14.6F, 19.1F}, 200}, // On the stairs: feet in the cellar, head in the main room.
    {1.0, {104.6F, 14.6F, 19.1F}, 270},
    {2.5, {104.6F, 14.6F, 19.1F}, 285},
    {1.0, {104.6F, 14.5F, 19.1F}, 180},
    {1.8, {102.7F, 14.5F, 17.2F}, 180},
    {2.0, {104.0F, 12.0F, 17}, 320},
    {3.0, {102.7F, 14.5F, 17.2F}, 360},
    {2.5, {105.5F, 14.5F, 20}, 360},
    {1.5, {106.4F, 12.5F, 20}, 270},
    {3.0, {105.5F, 7.2F, 20}, 270},
    {2.5, {105.5F, 0.5F, 20}, 270}, // South of y = 0 no landblock is loaded.
    {2.0, {105.5F, -4.5F, 20}, 270},
}};

std::vector<Waypoint> walkFrames() {
    std::vector<Waypoint> frames;
    for (std::size_t i = 1; i < walk.size(); ++i) {
        const long count = std::lround(walk[i].seconds * framesPerSecond);
        for (long frame = 0; frame < count; ++frame) {
            const float t = static_cast<float>(frame) / static_cast<float>(count);
            frames.push_back({0, walk[i - 1].feet + (walk[i].feet - walk[i - 1].feet) * t,
                              walk[i - 1].heading + (walk[i].heading - walk[i - 1].heading) * t});
        }
    }
    return frames;
}

/// The client takes the cell that holds the player's lower sphere.
CellId playerCellAt(const World& world, Vec3 feet) {
    for (const auto& entry : world.parts().cells) {
        if (world.find(entry.first)->holds(feet + Vec3{0, 0, 0.48F})) return entry.first;
    }
    return landCellUnder(cottageBlock, feet);
}

FrameTable record(const World& world, const Port& port) {
    const std::vector<Waypoint> script = walkFrames();
    FrameTable frames(script.size());
    frames.use(field::terrain).labels = {"Planes", "Skip"};
    ChaseCamera camera(world, port);
    for (std::size_t row = 0; row < script.size(); ++row) {
        const CellId cell = playerCellAt(world, script[row].feet);
        const Vec3 offset = blockOffset(landblockOf(cell), cottageBlock);
        const auto logged = [offset](Vec3 point) { return Vec3(glm::round(glm::dvec3(point + offset) * 1e4) / 1e4); };
        const auto [input, result, published] =
            camera.update(cell, script[row].feet - offset, glm::radians(script[row].heading), Boom::defaultOf(port),
                          1 / framesPerSecond);
        frames.set(field::frame, row, row);
        frames.set(field::time, row, std::round(static_cast<double>(row) / framesPerSecond * 1e4) / 1e4);
        frames.set(field::cell, row, cell);
        frames.set(field::player, row, logged(input.player));
        frames.set(field::sought, row, logged(input.sought));
        frames.set(field::start, row, result.startCell);
        frames.set(field::ok, row, result.sweep.succeeded);
        frames.set(field::collided, row, result.collided());
        frames.set(field::eye, row, logged(result.eye));
        frames.set(field::viewerCell, row, result.viewerCell);
        if (!isIndoor(cell)) continue;
        frames.set(field::eyeInRoot, row, world.find(cell)->holds(result.eye));
        // The imaginary renderer loses the terrain when the eye is not where its cell says.
        const bool lost = !cellHolds(*world.find(published), cottageBlock, result.eye);
        frames.set(field::terrain, row, TextCode{lost ? 1U : 0U});
    }
    frames.use(field::time).decimals = decimals;
    for (const auto point : {field::player, field::sought, field::eye}) frames.use(point).decimals = decimals;
    return frames;
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 3) throw std::invalid_argument("usage: make_demo WORLD OUTPUT-FOLDER");
    const LoadedWorld loaded = loadWorld({argv[1]}, {cottageBlock});
    for (const auto& [name, port] : {std::pair("before.log", NamedPort::of("gated")),
                                     std::pair("after.log", NamedPort::of("pivot", {"unloaded-start=fail"}))}) {
        const std::string origin = "a synthetic walk under " + port.label();
        writeCapture({{}, name, record(*loaded.world, port.port), {}, {}, origin},
                     std::filesystem::path(argv[2]) / name);
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
