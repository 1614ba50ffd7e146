#pragma once

#include "physics/collide.hpp"
#include "physics/world.hpp"

#include <span>

namespace flapscope {

/// A test that changed something. Positions are in the sweep's frame.
struct Contact {
    enum class With : std::uint8_t { CellPolygon, Terrain, Shell, Mesh, Cylinder, Sphere };
    With with = With::CellPolygon;
    CellId cell = CellId::None; ///< The cell being tested.
    ModelId model = ModelId::None;
    Answer answer = Answer::Clear;
    Vec3 before{0};
    Vec3 after{0};
    std::optional<Vec3> normal;
    std::optional<std::uint16_t> polygon{};
    std::vector<Vec3> outline{}; ///< The polygon's vertices.
};

/// Watches a sweep and keeps everything, for `explain` and the 3D step-through.
struct SweepTrace {
    static constexpr bool watching = true;

    struct TracedStep {
        Vec3 from{0};
        Vec3 aim{0};
        CellId primary = CellId::None;
        std::vector<CellId> listed{}; ///< In the last round that made a list.
        std::vector<Contact> contacts{};
        int rounds = 0;
        bool refused = false;
        Vec3 end{0};
        CellId endCell = CellId::None;
    };
    std::vector<TracedStep> steps;

    void beginStep(Vec3 from, Vec3 aim, CellId primary) { steps.push_back({from, aim, primary}); }
    void beginRound() { ++steps.back().rounds; }
    void list(std::span<const Cell* const> cells) {
        steps.back().listed.clear();
        for (const Cell* cell : cells) steps.back().listed.push_back(cell->id);
    }
    void contact(Contact contact) { steps.back().contacts.push_back(std::move(contact)); }
    /// Adds the polygon to the last contact. `offset` takes its landblock into the sweep's frame.
    void identifyPolygon(const Polygon& polygon, const Pose& pose, Vec3 offset) {
        Contact& last = steps.back().contacts.back();
        last.polygon = polygon.id();
        for (const Vec3 vertex : polygon.vertices()) last.outline.push_back(pose.toParent(vertex) + offset);
    }
    void endStep(bool refused, Vec3 end, CellId cell) {
        steps.back().refused = refused;
        steps.back().end = end;
        steps.back().endCell = cell;
    }

    /// What ended the sweep, if anything did.
    [[nodiscard]] const Contact* stopper() const {
        return steps.empty() || steps.back().contacts.empty() ? nullptr : &steps.back().contacts.back();
    }
};

/// The observer of bulk replay: every report to it is compiled out.
struct Unwatched {
    static constexpr bool watching = false;
};

} // namespace flapscope
