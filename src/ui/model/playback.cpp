#include "ui/model/playback.hpp"

#include <algorithm>

namespace flapscope::ui {

double frameRateOf(const FrameTable& frames) {
    std::vector<double> gaps;
    for (std::size_t row = 1; row < std::min<std::size_t>(frames.size(), 1000); ++row) {
        const auto now = frames.get(field::time, row);
        const auto before = frames.get(field::time, row - 1);
        if (now && before && *now > *before) gaps.push_back(*now - *before);
    }
    if (gaps.empty()) return 60;
    std::ranges::sort(gaps);
    return std::clamp(1 / gaps[gaps.size() / 2], 1.0, 2000.0);
}

std::size_t Playback::advance(std::size_t cursor, RowRange range, double seconds) {
    if (!playing) return cursor;
    owed += seconds * speed * frameRate;
    const auto frames = static_cast<std::size_t>(owed);
    owed -= static_cast<double>(frames);
    const std::size_t along = (range.contains(cursor) ? cursor - range.begin : 0) + frames;
    if (loop) return range.begin + along % range.size();
    playing = along + 1 < range.size();
    return range.begin + std::min(along, range.size() - 1);
}

void Playback::shiftSpeed(int steps) {
    const std::ptrdiff_t index = std::ranges::lower_bound(speeds, speed) - speeds.begin() + steps;
    speed = speeds[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(index, 0, std::ssize(speeds) - 1))];
}

} // namespace flapscope::ui
