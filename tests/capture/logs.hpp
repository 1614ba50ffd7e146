#pragma once

#include "base/text.hpp"
#include "capture/capture.hpp"
#include "support/files.hpp"

#include <fmt/format.h>

/// Every log in these tests is synthetic.
namespace flapscope::test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline Capture readText(std::string_view text, std::vector<std::string> keyMap = {}) {
    TempFolder folder;
    return readCapture(folder.write("walk.log", text), {std::move(keyMap), {}});
}

inline std::string refusalOfText(std::string_view text, const std::vector<std::string>& keyMap = {}) {
    return refusalOf([&] { readText(text, keyMap); });
}

/// Each frame in the full dialect, without the tag.
inline std::vector<std::string> framesOf(const Capture& capture) {
    std::vector<std::string> lines;
    for (std::size_t row = 0; row < capture.frames.size(); ++row) {
        const std::string line = fullDialectLine(capture.frames, row);
        lines.push_back(line.substr(line.find(' ') + 1));
    }
    return lines;
}

inline const Column& columnNamed(const Capture& capture, std::string_view name) {
    for (const Column& column : capture.frames.columns()) {
        if (column.name == name) return column;
    }
    throw std::out_of_range(std::string(name));
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

inline std::string repeated(std::string_view text, std::size_t times) {
    std::string result;
    while (times-- > 0) result += text;
    return result;
}

/// The two main lines of a frame whose eye is `back` metres along -x from the pivot.
inline std::string sweepLine(double back) {
    return fmt::format("[flap-sweep] cell=0x12340101 ok=True desiredBack=4.00 eyeBack={:.2f} pulledIn={:.2f} "
                       "collNorm=True viewerCell=0x12340102\n",
                       back, 4 - back);
}
inline std::string camLine(double back) {
    return fmt::format("[flap-cam] root=0x12340101 eyeInRoot=n eye=({:.2f},20.00,6.50) player=(1.00,20.00,5.00) "
                       "terrain=Planes\n",
                       1 - back);
}
inline std::string terseLog() {
    std::string log = "client starting\n";
    for (const double back : {1.25, 2.5, 3.75}) {
        log += sweepLine(back) + "[flap] root=0x12340101 | p0->0x0102 D=1.50 TRV || vis=3\n" + camLine(back);
    }
    return log;
}

} // namespace flapscope::test
