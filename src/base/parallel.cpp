#include "base/parallel.hpp"

#include <omp.h>

#include <atomic>
#include <exception>
#include <mutex>

namespace flapscope {
namespace {

// Our own copy, because OpenMP's setting holds only for the thread that made it.
std::atomic<int> chosenThreads{0};

} // namespace

void setThreadCount(int threads) {
    chosenThreads = threads;
}

int threadCount() {
    return chosenThreads > 0 ? chosenThreads.load() : omp_get_max_threads();
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task) {
    std::exception_ptr failure;
    std::atomic<std::size_t> failedAt{count};
    std::mutex failureMutex;
    const auto signedCount = static_cast<std::ptrdiff_t>(count); // MSVC's OpenMP wants a signed index.
#pragma omp parallel for schedule(dynamic) num_threads(threadCount()) if (count > 1)
    for (std::ptrdiff_t signedIndex = 0; signedIndex < signedCount; ++signedIndex) {
        const auto index = static_cast<std::size_t>(signedIndex);
        if (index > failedAt) continue;
        try {
            task(index);
        } catch (...) {
            const std::scoped_lock lock(failureMutex);
            if (index < failedAt) {
                failedAt = index;
                failure = std::current_exception();
            }
        }
    }
    if (failure) std::rethrow_exception(failure);
}

void forRowBlocks(std::size_t rows, const std::function<void(std::size_t, std::size_t)>& task, const Progress& progress,
                  std::string_view stage) {
    parallelFor(blockCount(rows), [&](std::size_t block) {
        const std::size_t begin = block * rowsPerBlock;
        if (progress) progress(stage, static_cast<double>(begin) / static_cast<double>(rows));
        task(begin, std::min(rows, begin + rowsPerBlock));
    });
}

} // namespace flapscope
