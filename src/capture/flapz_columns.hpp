#pragma once

#include "base/bytes.hpp"
#include "capture/column.hpp"

/// How a .flapz block stores some rows of one column, so that zstd finds little but zeros. See docs/flapz.md.
namespace flapscope {

void packRows(ByteWriter& out, const Column& column, std::size_t begin, std::size_t end);

/// The column must have room for the rows, and its labels. Refuses a value that its kind does not allow.
void unpackRows(ByteReader& in, Column& column, std::size_t begin, std::size_t end);

/// The most that packRows() writes.
constexpr std::size_t mostPackedSize(std::size_t rows) {
    return 16 + rows * (2 + 3 * sizeof(std::uint64_t));
}

} // namespace flapscope
