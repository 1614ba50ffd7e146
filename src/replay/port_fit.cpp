#include "replay/port_fit.hpp"

#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>

namespace flapscope {
namespace {

constexpr std::size_t sampleSize = 4096;

/// Different frames that can be re-run and have a recorded result; at most one from each stretch of the capture.
std::vector<FrameFacts> sampleFrames(const FrameTable& frames, const Origins& origins) {
    const bool saysNoResult = !frames.column(field::eye).isUsed() && !frames.column(field::viewerCell).isUsed() &&
                              !frames.column(field::eyeBack).isUsed() && !frames.column(field::pulledIn).isUsed();
    std::vector<FrameFacts> sample;
    const std::size_t stride = (frames.size() + sampleSize - 1) / sampleSize;
    for (std::size_t first = 0; first < frames.size() && !saysNoResult; first += stride) {
        for (std::size_t row = first; row < std::min(first + stride, frames.size()); ++row) {
            const FrameFacts facts = factsOf(frames, row, origins.offsetAt(row));
            if (facts.obstacle || (!facts.eye && !facts.eyeBack && !facts.viewerCell)) continue;
            if (sample.empty() || facts != sample.back()) sample.push_back(facts);
            break;
        }
    }
    return sample;
}

struct Score {
    PortFit fit;
    std::size_t misses = 0;
};

/// A miss is a frame that the port fails to explain. Counting stops once there are `enoughMisses`.
Score scorePort(const World& world, const NamedPort& port, const std::vector<FrameFacts>& sample,
                std::size_t enoughMisses) {
    constexpr std::size_t framesPerTask = 32;
    std::atomic<std::size_t> agrees{0};
    std::atomic<std::size_t> diverges{0};
    std::atomic<std::size_t> misses{0};
    parallelFor((sample.size() + framesPerTask - 1) / framesPerTask, [&](std::size_t task) {
        std::size_t agreeing = 0;
        const std::size_t end = std::min(sample.size(), (task + 1) * framesPerTask);
        for (std::size_t i = task * framesPerTask; i < end && misses < enoughMisses; ++i) {
            const Reason reason = judge(world, port.port, sample[i]).reason;
            if (verdictOf(reason) == Verdict::Agrees) ++agreeing;
            if (verdictOf(reason) == Verdict::Diverges) ++diverges;
            // Only some ports can end in RayUnknown, and that must not make them look better.
            if (verdictOf(reason) == Verdict::Diverges || reason == Reason::RayUnknown) ++misses;
        }
        agrees += agreeing;
    });
    return {{port, agrees, diverges, sample.size()}, misses};
}

} // namespace

std::vector<PortFit> fitPresets(const FrameTable& frames, const Origins& origins, const World& world,
                                const std::vector<std::string>& settings) {
    const std::vector<FrameFacts> sample = sampleFrames(frames, origins);
    std::vector<PortFit> fits;
    for (const PortPreset& preset : portPresets()) {
        fits.push_back(scorePort(world, NamedPort::of(preset.name, settings), sample, sample.size() + 1).fit);
    }
    return fits;
}

NamedPort bestPreset(const FrameTable& frames, const Origins& origins, const World& world,
                     const std::vector<std::string>& settings) {
    const std::vector<FrameFacts> sample = sampleFrames(frames, origins);
    Score best{{}, sample.size() + 1};
    for (auto preset = portPresets().rbegin(); preset != portPresets().rend() && best.misses > 0; ++preset) {
        const Score score = scorePort(world, NamedPort::of(preset->name, settings), sample, best.misses);
        if (score.misses < best.misses) best = score;
    }
    return best.fit.port;
}

} // namespace flapscope
