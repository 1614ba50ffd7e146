#pragma once

#include "capture/frame_table.hpp"

/// Whether the things that a log says about one frame can all be true. Each test is empty if too little is logged.
namespace flapscope {

/// Where to find each field of one frame, while the frame is still spread over the columns of several tags.
class FrameFields {
public:
    template <class T> struct Rounded {
        T value;
        float rounding;
    };

    /// Does nothing if the field is already there, or the row has no value.
    void offer(std::size_t field, const Column* column, std::size_t row) {
        if (columns_[field] != nullptr || column == nullptr || !column->has(row)) return;
        columns_[field] = column;
        rows_[field] = row;
    }
    template <class T> [[nodiscard]] std::optional<Rounded<T>> get(Field<T> field) const {
        const Column* column = columns_[field.index];
        const std::optional<T> value = column == nullptr ? std::nullopt : column->get<T>(rows_[field.index]);
        if (!value) return std::nullopt;
        return Rounded<T>{*value, column->rounding(rows_[field.index])};
    }

private:
    std::array<const Column*, field::count> columns_{};
    std::array<std::size_t, field::count> rows_{};
};

/// Equal, to within the rounding of both. The columns are of one kind.
std::optional<bool> sameValue(const Column& a, std::size_t rowA, const Column& b, std::size_t rowB);

/// The pivot is 1.5 m above the feet.
std::optional<bool> feetFitPivot(const FrameFields& frame);
/// The eye is `eyeBack` from the pivot.
std::optional<bool> eyeFitsDistance(const FrameFields& frame);
/// The sought eye is `desiredBack` from the pivot, or failing that key, no nearer to it than the eye.
std::optional<bool> soughtFitsDistance(const FrameFields& frame);
/// The root is the player's cell or the viewer cell, whichever the build used.
std::optional<bool> rootFitsCells(const FrameFields& frame);

} // namespace flapscope
