#pragma once

#include "capture/log_lines.hpp"

/// From the columns of each tag's lines to the columns of frames.
namespace flapscope {

/// Where each line of one tag goes.
struct RowMap {
    static constexpr Row nowhere = ~Row{0};

    BigVector<Row> frameOf;
    bool isIdentity = false; ///< Every frame has exactly one line.
};

/// Takes a key's values out, with room for `rows`, and decides the decimals of each.
Column takeValues(KeyColumn& key, std::size_t rows);

/// Of several lines in one frame, the one with the most decimals wins, and then the first.
Column spreadOverFrames(Column lines, const RowMap& map, std::size_t frames);

/// Fills the gaps of `into`, and replaces values that `from` has to more decimals. Unlike kinds become Text.
void overlay(Column& into, Column from);

/// Gives a column of an unknown key its final kind: yes and no words make a Flag, and whole numbers a Number.
void settleKind(Column& column);

/// Brings the decimals into their one normal form, and frees a column that is left without a value.
void tidy(Column& column);

} // namespace flapscope
