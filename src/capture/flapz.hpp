#pragma once

#include "capture/byte_source.hpp"
#include "capture/capture.hpp"

/// The packed capture that docs/flapz.md describes.
namespace flapscope {

/// The line end and Ctrl-Z show a transfer in text mode, as in PNG.
constexpr std::string_view flapzMagic = "FLAPZ\r\n\x1A";
constexpr std::uint32_t flapzVersion = 1;

/// Also true of one whose first bytes were mangled as text.
inline bool startsFlapz(std::string_view start) {
    return start.starts_with("FLAPZ\r") || start.starts_with("FLAPZ\n\x1A");
}

Capture readFlapz(ByteSource& source, const Progress& progress);
void writeFlapz(const Capture& capture, Output& output);

} // namespace flapscope
