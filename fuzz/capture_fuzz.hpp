#pragma once

#include "base/error.hpp"
#include "capture/capture.hpp"
#include "system/files.hpp"

#include <cstdlib>
#include <random>

/// What the fuzzers of logs and of .flapz files share.
namespace flapscope::fuzz {

/// A file of this process, removed when it exits.
class ScratchFile {
public:
    explicit ScratchFile(std::string_view extension)
        : path_(std::filesystem::temp_directory_path() /
                fmt::format("fuzz-{:08x}{}", std::random_device{}(), extension)) {}
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile() {
        std::error_code ignored;
        std::filesystem::remove(path_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

inline void require(bool condition) {
    if (!condition) std::abort();
}

/// Whatever was read must be safe to print, and must come back from a .flapz.
inline void useCapture(const Capture& capture) {
    static const ScratchFile copy(".flapz");
    const std::size_t rows = capture.frames.size();
    for (const Column& column : capture.frames.columns()) require(!column.isUsed() || column.rows() == rows);
    for (std::size_t row = 0; row < std::min<std::size_t>(rows, 64); ++row) fullDialectLine(capture.frames, row);
    writeCapture(capture, copy.path());
    const Capture read = readCapture(copy.path());
    require(read.summary == capture.summary && read.frames.size() == rows);
    require(fullDialectLine(read.frames, rows - 1) == fullDialectLine(capture.frames, rows - 1));
}

} // namespace flapscope::fuzz
