#pragma once

#include "capture/frame_table.hpp"
#include "physics/world.hpp"

namespace flapscope {

/// The C# client logs positions relative to the landblock in which the player last arrived, and no log says which.
/// This works out, for each frame, logged position minus position within the landblock of the player's cell.
class Origins {
public:
    struct Span {
        Row first = 0;
        Vec3 offset{0}; ///< Multiples of 192 m in x and y.
    };

    /// Without a world, only land cells can tell. A frame that cannot tell keeps the offset before it.
    Origins(const FrameTable& frames, const World* world);

    [[nodiscard]] Vec3 offsetAt(std::size_t row) const;
    [[nodiscard]] const std::vector<Span>& spans() const { return spans_; }

private:
    std::vector<Span> spans_{Span{}};
};

/// Whether a pivot, relative to its landblock, is close enough to a cell to belong to a player who is in it.
bool isAtCell(const Cell& cell, Vec3 pivot);

} // namespace flapscope
