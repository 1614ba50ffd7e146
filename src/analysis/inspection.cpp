#include "analysis/inspection.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <mutex>

namespace flapscope {
namespace {

/// Bit i of a set of lacks.
constexpr std::array<std::string_view, 5> lackNames{"cell=", "player= (or pivot=)",
                                                    "sought=", "sought= (or desiredBack=)",
                                                    "finite positions and a boom under 2,000 m"};

unsigned lacksOf(const FrameTable& frames, std::size_t row, const FrameFacts& facts) {
    if (facts.obstacle == Reason::NotANumber || facts.obstacle == Reason::BoomTooLong) return 1U << 4U;
    if (facts.obstacle == Reason::RayUnknown) return 1U << 2U;
    unsigned lacks = 0;
    if (!frames.get(field::cell, row)) lacks |= 1U << 0U;
    if (!recordedPivot(frames, row)) lacks |= 1U << 1U;
    if (frames.get(field::sought, row)) return lacks;
    if (!facts.eye) return lacks | 1U << 2U;
    if (!frames.get(field::desiredBack, row) && !frames.get(field::pulledIn, row)) lacks |= 1U << 3U;
    return lacks;
}

} // namespace

Inspection inspect(const Scene& scene, const std::vector<std::string>& settings) {
    using LackCounts = std::array<std::uint64_t, std::size_t{1} << lackNames.size()>;
    const FrameTable& frames = scene.capture.frames;
    Inspection inspection;
    inspection.scene = &scene;
    LackCounts lackCounts{};
    std::mutex merging;
    forRowBlocks(frames.size(), [&](std::size_t begin, std::size_t end) {
        decltype(inspection.inputs) inputs{};
        LackCounts lacks{};
        for (std::size_t row = begin; row < end; ++row) {
            const FrameFacts facts = factsOf(frames, row, scene.origins.offsetAt(row));
            ++inputs[static_cast<std::size_t>(facts.kind)];
            if (facts.obstacle) ++lacks[lacksOf(frames, row, facts)];
        }
        const std::scoped_lock lock(merging);
        std::ranges::transform(inputs, inspection.inputs, inspection.inputs.begin(), std::plus{});
        std::ranges::transform(lacks, lackCounts, lackCounts.begin(), std::plus{});
    });
    for (std::size_t set = 1; set < lackCounts.size(); ++set) {
        std::vector<std::string> keys;
        for (std::size_t bit = 0; bit < lackNames.size(); ++bit) {
            if ((set >> bit & 1U) != 0) keys.emplace_back(lackNames[bit]);
        }
        if (lackCounts[set] > 0) inspection.lacks.push_back({joined(keys, " and "), lackCounts[set]});
    }
    std::ranges::stable_sort(inspection.lacks, std::greater{}, &Inspection::Lack::frames);

    if (scene.world) {
        inspection.fits = fitPresets(frames, scene.origins, *scene.world, settings);
        inspection.bestPort = bestPreset(frames, scene.origins, *scene.world, settings).preset;
    }
    return inspection;
}

} // namespace flapscope
