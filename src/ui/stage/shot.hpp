#pragma once

#include "analysis/explanation.hpp"
#include "ui/model/document.hpp"

namespace flapscope::ui {

/// The camera in one frame, as the 3D view shows it. Positions are relative to landblock `home`, and are finite.
struct Shot {
    struct Eye {
        std::string label;
        Colour colour = 0;
        Vec3 at{0};
        std::optional<Vec3> pivot;
    };

    LandblockId home{};
    CellId place = CellId::None;                ///< The player's cell, or the last one that the player had.
    Vec3 offset{0};                             ///< Takes positions into the log's frame.
    std::array<std::optional<CellId>, 3> cells; ///< The player's, start and viewer cells.
    std::optional<Vec3> feet;
    std::optional<Vec3> pivot;
    std::optional<Vec3> sought;
    std::vector<Eye> eyes; ///< The one that the findings are about comes first.
    std::optional<Explanation::Run> run;
    std::vector<Explanation::Found> findings; ///< Those of a what-if have no sentences.
    std::optional<Solids::Hit> wall;          ///< That the first eye is beyond, or too close to.
    bool throughWall = false;
    bool isWhatIf = false;
    /// The frames before this one, or without a world those on both sides of it.
    std::vector<Vec3> feetTrail;
    std::vector<Vec3> eyeTrail;

    static Shot of(const Document& document, std::size_t side, std::size_t row);
    /// This shot with a sweep of other inputs in front. The study must have a world.
    [[nodiscard]] Shot whatIf(const Study& study, const ViewerInput& input) const;

    /// What the view follows; empty for a frame that logs no position.
    [[nodiscard]] std::optional<Vec3> focus() const;
};

/// The input with the player moved so that the pivot is there, and in the cell that then holds the feet.
ViewerInput withPivotAt(const Scene& scene, ViewerInput input, Vec3 pivot);
/// The input with another sought eye. Both keep the boom within the sweep's limit.
ViewerInput withSoughtAt(ViewerInput input, Vec3 sought);

/// A sentence that names the switch behind a frame's faults; empty if no single one is.
std::string causeOf(const Explanation& explanation);

} // namespace flapscope::ui
