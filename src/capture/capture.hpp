#pragma once

#include "base/parallel.hpp"
#include "capture/frame_table.hpp"

#include <filesystem>

namespace flapscope {

/// How a log was understood. All text is printable.
struct ReadSummary {
    struct Key {
        std::string key;      ///< As first spelled.
        std::string takenFor; ///< The name of its column; empty if it was dropped.
        ValueKind kind = ValueKind::Text;
        std::uint64_t lines = 0;
        std::uint8_t decimals = Column::exact;
        std::string remark{}; ///< Such as "a guessed synonym", "by --map", or why it was dropped.

        bool operator==(const Key&) const = default;
    };
    struct Tag {
        std::string tag; ///< With its brackets.
        std::uint64_t lines = 0;
        std::vector<Key> keys{};

        bool operator==(const Tag&) const = default;
    };

    std::uint64_t lines = 0;
    std::uint64_t ignored = 0; ///< Lines without a probe tag.
    std::uint64_t malformed = 0;
    std::uint64_t otherSweeps = 0; ///< [resolve] sweeps that were not the camera's.
    std::vector<Tag> tags;
    std::vector<std::string> notes;    ///< For `inspect`: the encoding, how lines were paired into frames.
    std::vector<std::string> warnings; ///< For every command, such as "walk.log:12: eye=(1,2 is not a position".

    bool operator==(const ReadSummary&) const = default;
};

/// Part of a warning, which is no news while a log is still being written.
constexpr std::string_view lastLineCutOff = "the last line is cut off, and is skipped";

struct Capture {
    std::filesystem::path path; ///< Empty for a capture made in memory.
    std::string name;           ///< For messages; printable.
    FrameTable frames;
    ReadSummary summary;
    std::string geometry; ///< A blob from world/world_blob.hpp, or empty.
    std::string origin;   ///< Empty for a client's log. Otherwise what made it, such as "a replay under rust".
};

struct ReadOptions {
    std::vector<std::string> keyMap; ///< "THEIRS=OURS"
    Progress progress;
};

/// Reads a log, a .zst of one, or a .flapz, told apart by their first bytes. "-" is standard input.
/// Throws InputError unless there is at least one frame.
Capture readCapture(const std::filesystem::path& path, const ReadOptions& options = {});

/// The frame's probe lines as the log has them, printable. Empty where the log is not at hand (.flapz, a pipe).
std::vector<std::string> sourceLines(const Capture& capture, std::size_t row);

/// One frame in the full dialect, without a line end.
std::string fullDialectLine(const FrameTable& frames, std::size_t row);

/// Writes a .flapz, or the full dialect for a .log or "-"; whole or not at all. Refuses any other extension.
void writeCapture(const Capture& capture, const std::filesystem::path& path);

} // namespace flapscope
