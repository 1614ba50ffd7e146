#include "cli/stage_meter.hpp"

#include "system/platform.hpp"

#include <fmt/format.h>

#include <utility>

namespace flapscope {

using namespace std::chrono_literals;

StageMeter::StageMeter() : nextDraw_(Clock::now() + 200ms), onTerminal_(platform::errorStreamIsTerminal()) {}

Progress StageMeter::progress() {
    return [this](std::string_view stage, double fraction) {
        const std::scoped_lock lock(mutex_);
        if (stage != stage_) enter(stage);
        if (!onTerminal_ || Clock::now() < nextDraw_) return;
        nextDraw_ = Clock::now() + 100ms;
        drawn_ = true;
        std::fputs(fmt::format("\r{:<8}{:3.0f}%", stage, 100 * fraction).c_str(), stderr);
    };
}

void StageMeter::enter(std::string_view stage) {
    const Clock::time_point now = Clock::now();
    seconds_[stage_] += std::chrono::duration<double>(now - stageStart_).count();
    stage_ = stage;
    stageStart_ = now;
}

void StageMeter::stop() {
    enter("");
    if (std::exchange(drawn_, false)) std::fputs("\r            \r", stderr);
}

std::string StageMeter::timings() {
    std::string text;
    for (const char* stage : {"read", "world", "replay", "analyse"})
        text += fmt::format("{} {:.6f}\n", stage, seconds_[stage]);
    return text;
}

} // namespace flapscope
