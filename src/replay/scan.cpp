#include "replay/scan.hpp"

#include "camera/chase_camera.hpp"
#include "replay/replay.hpp"

#include <numbers>

namespace flapscope {
namespace {

// A player is two stacked spheres.
constexpr float bodyRadius = 0.48F;
constexpr float headHeight = 1.35F;
constexpr float steepestFloor = 0.664F; ///< The least z of a walkable normal.
constexpr float landSpacingFactor = 8;  ///< Open ground has far less to get wrong than a room.

struct StandingPlace {
    CellId cell;
    Vec3 feet;
};

/// Grid lines from one end of a range to the other, about `spacing` apart, so that corners are included.
std::vector<float> gridLines(float low, float high, float spacing) {
    if (high - low < spacing / 2) return {(low + high) / 2};
    const int gaps = std::clamp(static_cast<int>(std::lround((high - low) / spacing)), 1, 400);
    std::vector<float> lines;
    for (int i = 0; i <= gaps; ++i)
        lines.push_back(glm::mix(low, high, static_cast<float>(i) / static_cast<float>(gaps)));
    return lines;
}

class PlaceFinder {
public:
    PlaceFinder(const Solids::Region& region, const Cell& cell, float spacing)
        : region_(region), cell_(cell), spacing_(spacing) {}

    std::vector<StandingPlace> find() {
        if (cell_.indoor == nullptr) {
            findOnLand();
        } else {
            findOnFloors();
            findUnderHatches();
        }
        return std::move(places_);
    }

private:
    /// Calls visit(x, y) over a box in the cell's own frame, a body's radius in from its sides.
    template <class Visit> static void overGrid(const Box& box, float spacing, Visit visit) {
        const Box inner = box.padded(-bodyRadius - 0.02F);
        for (const float x : gridLines(inner.low.x, inner.high.x, spacing)) {
            for (const float y : gridLines(inner.low.y, inner.high.y, spacing)) visit(x, y);
        }
    }

    static Vec3 onPlane(const Plane& plane, float x, float y) {
        return {x, y, -plane.distance({x, y, 0}) / plane.normal.z};
    }

    void findOnLand() {
        const Terrain& terrain = cell_.land->terrain;
        overGrid(cell_.bounds.padded(-1), spacing_ * landSpacingFactor, [&](float x, float y) {
            const Plane& plane = terrain.planeUnder({x, y, 0});
            if (plane.normal.z >= steepestFloor) standOn(onPlane(plane, x, y), plane.normal);
        });
    }

    void findOnFloors() {
        const IndoorCell& indoor = *cell_.indoor;
        overGrid(indoor.shape->bounds, spacing_, [&](float x, float y) {
            for (const Polygon& floor : indoor.shape->collision.polygons()) {
                if (floor.plane().normal.z < steepestFloor) continue;
                const Vec3 point = onPlane(floor.plane(), x, y);
                if (floor.touches(point, 0.001F)) {
                    standOn(indoor.pose.toParent(point), indoor.pose.rotation * floor.plane().normal);
                }
            }
        });
    }

    /// Stairs are objects, which dumps lack, so the air under a hatch stands in for them.
    void findUnderHatches() {
        for (const Cell::Doorway& doorway : cell_.doorways) {
            if (doorway.plane.normal.z > -0.9F) continue;
            overGrid(doorway.polygon->bounds(), spacing_, [&](float x, float y) {
                const Vec3 hatch = cell_.indoor->pose.toParent(onPlane(doorway.plane, x, y));
                for (const float drop : {0.02F, 0.3F, 0.7F}) tryPlace(hatch - Vec3{0, 0, bodyRadius + drop});
            });
        }
    }

    /// On a slope the lower sphere rests with the feet above the ground.
    void standOn(Vec3 ground, Vec3 normal) { tryPlace(ground + Vec3{0, 0, bodyRadius / normal.z - bodyRadius}); }

    void tryPlace(Vec3 feet) {
        const Vec3 lower = feet + Vec3{0, 0, bodyRadius};
        const Vec3 upper = feet + Vec3{0, 0, headHeight};
        const bool inCell = cell_.indoor != nullptr ? cell_.holds(lower) : isInOpenAir(lower);
        const bool repeated = !places_.empty() && glm::distance(places_.back().feet, feet) < 0.01F;
        if (!inCell || repeated) return;
        for (const Vec3 centre : {lower, upper}) {
            constexpr float clearance = bodyRadius - 0.005F;
            if (region_.nearest(centre, clearance) || region_.touchesRoundObject(centre, clearance)) return;
        }
        if (!region_.crossing(lower, feet + pivotLift, 0) && !isInsideSomething(upper)) {
            places_.push_back({cell_.id, feet});
        }
    }

    [[nodiscard]] bool isInOpenAir(Vec3 point) const { return region_.indoorCellAt(point, 0) == nullptr; }

    /// Inside a pillar, a large object or a shell, the first polygon overhead or to the side is seen from behind.
    [[nodiscard]] bool isInsideSomething(Vec3 point) const {
        const bool walled = cell_.indoor == nullptr || cell_.indoor->shape->walled;
        return std::ranges::any_of(std::array{Vec3{0.01F, 0.02F, 30}, Vec3{5, 0.7F, 0}}, [&](Vec3 ray) {
            const auto hit = region_.crossing(point, point + ray, 0);
            if (!hit || hit->kind == Solids::Kind::Unknown || hit->kind == Solids::Kind::Terrain) return false;
            return glm::dot(hit->normal, ray) > 0 && (walled || hit->kind != Solids::Kind::Shell) &&
                   (cell_.indoor == nullptr || cell_.isWithin(hit->point, 0.01F));
        });
    }

    const Solids::Region& region_;
    const Cell& cell_;
    float spacing_;
    std::vector<StandingPlace> places_;
};

std::vector<StandingPlace> findPlaces(const World& world, const Solids& solids, const std::vector<CellId>& cells,
                                      float spacing) {
    std::vector<std::vector<StandingPlace>> byCell(cells.size());
    parallelFor(cells.size(), [&](std::size_t i) {
        const Cell* cell = world.find(cells[i]);
        const Solids::Region* region = solids.region(landblockOf(cells[i]));
        if (cell != nullptr && region != nullptr) byCell[i] = PlaceFinder(*region, *cell, spacing).find();
    });
    std::vector<StandingPlace> places;
    for (const auto& more : byCell) places.insert(places.end(), more.begin(), more.end());
    return places;
}

/// Sought eyes relative to the pivot: 24 headings, 5 pitches, and a short, the default and a long boom.
std::vector<Vec3> scanBooms(const Port& port) {
    constexpr int headings = 24;
    const Boom usual = Boom::defaultOf(port);
    std::vector<Vec3> booms;
    for (const float length : {usual.length, 1.2F, 6.0F}) {
        for (const float pitch : {usual.pitch, 0.0F, -0.5F, 0.7F, 1.25F}) {
            for (int heading = 0; heading < headings; ++heading) {
                const float yaw = 2 * std::numbers::pi_v<float> * static_cast<float>(heading) / headings;
                booms.push_back(chaseTarget(Vec3{0}, yaw, {length, pitch}));
            }
        }
    }
    return booms;
}

} // namespace

ScanPlan planScan(const World& world, const Solids& solids, const std::vector<CellId>& cells, const Port& port,
                  float spacing) {
    const std::vector<Vec3> booms = scanBooms(port);
    const std::size_t mostPlaces = mostScanSweeps / booms.size();
    std::vector<StandingPlace> places = findPlaces(world, solids, cells, spacing);
    for (int attempt = 0; attempt < 8 && places.size() > mostPlaces; ++attempt) {
        spacing *= 1.1F * std::sqrt(static_cast<float>(places.size()) / static_cast<float>(mostPlaces));
        places = findPlaces(world, solids, cells, spacing);
    }

    ScanPlan plan{FrameTable(places.size() * booms.size()), places.size(), spacing};
    Column& frame = plan.frames.use(field::frame);
    Column& cell = plan.frames.use(field::cell);
    Column& player = plan.frames.use(field::player);
    Column& sought = plan.frames.use(field::sought);
    Column& cut = plan.frames.use(field::cut);
    forRowBlocks(plan.frames.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            const StandingPlace& place = places[row / booms.size()];
            frame.set(row, std::uint64_t{row});
            cell.set(row, place.cell);
            player.set(row, place.feet);
            sought.set(row, place.feet + pivotLift + booms[row % booms.size()]);
            cut.set(row, true);
        }
    });
    return plan;
}

} // namespace flapscope
