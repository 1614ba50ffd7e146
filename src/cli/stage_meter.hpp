#pragma once

#include "base/parallel.hpp"

#include <chrono>
#include <map>
#include <mutex>
#include <string>

namespace flapscope {

/// Times the pipeline's stages, and shows their progress if standard error is a terminal.
class StageMeter {
public:
    StageMeter();
    StageMeter(const StageMeter&) = delete;
    StageMeter& operator=(const StageMeter&) = delete;
    ~StageMeter() { stop(); }

    [[nodiscard]] Progress progress();
    /// Ends the current stage and wipes the progress line, so that something else can be printed.
    void stop();
    /// A line "STAGE SECONDS" for each stage.
    [[nodiscard]] std::string timings();

private:
    using Clock = std::chrono::steady_clock;
    void enter(std::string_view stage);

    std::mutex mutex_;
    std::map<std::string, double> seconds_;
    std::string stage_;
    Clock::time_point stageStart_;
    Clock::time_point nextDraw_;
    bool onTerminal_;
    bool drawn_ = false;
};

} // namespace flapscope
