#pragma once

#include "ui/stage/lens.hpp"
#include "ui/stage/scenery.hpp"

namespace flapscope::ui {

/// What the user has chosen to see.
struct Layers {
    bool cutAway = true;
    bool portals = true;
    bool shells = true;
    bool terrain = true;
    bool objects = true;
    bool trail = true;

    bool operator==(const Layers&) const = default;
};

enum class Look : std::uint8_t {
    Hidden,
    Outline,
    Glass,
    Solid,
    Backdrop, ///< Behind everything else, like the ground round a cellar.
};

/// Decides how each face is drawn so that nothing hides the player. Drawing and picking both ask it.
struct Cutaway {
    Vec3 camera{0};
    Vec3 target{0};
    float reach = 0; ///< Metres from the target.
    Vec3 pivot{0};
    bool indoors = false;
    bool inDungeon = false;
    std::array<CellId, 3> roles{}; ///< The player's, start and viewer cells.
    Layers layers;

    [[nodiscard]] float distanceTo(const Piece& piece) const;
    /// The most solid that any of its faces can be.
    [[nodiscard]] Look lookOf(const Piece& piece) const;
    [[nodiscard]] Look lookOf(const Face& face, Look ofPiece) const;

    bool operator==(const Cutaway&) const = default;
};

struct Pick {
    const Piece* piece = nullptr;
    const Face* face = nullptr;
    float distance = 0;
};

/// The faces that are drawn along a ray, nearest first, up to the first that cannot be seen through.
std::vector<Pick> pickFaces(const Scenery& scenery, const Cutaway& cutaway, const Ray& ray);

} // namespace flapscope::ui
