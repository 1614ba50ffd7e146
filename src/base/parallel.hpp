#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string_view>

namespace flapscope {

/// Told how far a stage is, 0..1, from any thread. It may throw to abandon the work.
using Progress = std::function<void(std::string_view stage, double fraction)>;

/// Zero means one thread per core.
void setThreadCount(int threads);
int threadCount();

/// Runs task(0..count-1) on all threads. Of the exceptions thrown, that of the lowest index is passed on.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task);

/// Rows are shared out in blocks of a fixed size, so no result can depend on the number of threads.
constexpr std::size_t rowsPerBlock = 4096;
constexpr std::size_t blockCount(std::size_t rows) {
    return (rows + rowsPerBlock - 1) / rowsPerBlock;
}

/// Runs task(begin, end) over 0..rows.
void forRowBlocks(std::size_t rows, const std::function<void(std::size_t, std::size_t)>& task,
                  const Progress& progress = {}, std::string_view stage = {});

} // namespace flapscope
