#include "app/export.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "world/world_blob.hpp"

namespace flapscope {
namespace {

WorldReach reachOf(const Study& study, std::span<const Row> rows) {
    constexpr float margin = viewerRadius + 0.2F; // Also covers the retries within a log's rounding.
    const FrameTable& frames = study.frames();
    WorldReach reach;
    std::array<CellId, 3> lastNamed{};
    // In a closed loop the eye can get as far as its target, which a stopped camera's sought eye never shows.
    constexpr float usualBoom = 3.5F;
    constexpr float longestZoom = 12;
    float boom = rows.size() > 1 ? usualBoom : 0;
    for (std::size_t i = 1; i < rows.size(); ++i) {
        const float length = recordedDesiredBack(frames, rows[i]).value_or(RoundedLength{}).metres;
        if (length > boom) boom = std::min(length, longestZoom);
    }
    for (const Row row : rows) {
        const std::array named{frames.get(field::root, row).value_or(CellId::None),
                               frames.get(field::viewerCell, row).value_or(CellId::None),
                               frames.get(field::start, row).value_or(CellId::None)};
        if (named != std::exchange(lastNamed, named)) {
            for (const CellId id : named) reach.try_emplace(id);
        }
        const FrameFacts facts = study.facts(row);
        Box& box = reach[anchorCell(frames, row)];
        const auto add = [&box](Vec3 point, float radius = 0) {
            if (isSoundPoint(point)) box.add(Box::around(point, radius + margin));
        };
        if (facts.eye) add(facts.eye->at);
        // Within its rounding, a ray that is rebuilt through an eye near the pivot can point almost anywhere.
        const float swing = std::min(std::abs(facts.boom.metres), longestZoom);
        if (const auto pivot = recordedPivot(frames, row)) add(pivot->at - study.offset(row), std::max(boom, swing));
        if (const auto input = study.input(row)) add(input->sought);
        if (const ReplayedFrame* replayed = study.replayed(row)) add(replayed->eye - study.offset(row));
    }
    reach.erase(CellId::None);
    return reach;
}

void storeReplay(const Study& study, std::span<const Row> rows, FrameTable& frames) {
    frames.clear(field::sought);
    frames.clear(field::start);
    frames.clear(field::ok);
    frames.clear(field::branch);
    frames.clear(field::collided);
    frames.clear(field::eye);
    frames.clear(field::viewerCell);
    frames.clear(field::desiredBack);
    frames.clear(field::eyeBack);
    frames.clear(field::pulledIn);
    frames.clear(field::eyeInRoot);
    frames.clear(field::terrain);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const ReplayedFrame* replayed = study.replayed(rows[i]);
        if (replayed == nullptr) continue;
        frames.set(field::sought, i, study.input(rows[i])->sought + study.offset(rows[i]));
        frames.set(field::start, i, replayed->startCell);
        frames.set(field::ok, i, replayed->branch != Branch::Fallback1 && replayed->branch != Branch::Fallback2);
        frames.set(field::branch, i, replayed->branch);
        frames.set(field::collided, i, replayed->collided);
        frames.set(field::eye, i, replayed->eye);
        frames.set(field::viewerCell, i, replayed->viewerCell);
        if (replayed->eyeInRoot != Said::Nothing) frames.set(field::eyeInRoot, i, replayed->eyeInRoot == Said::Yes);
    }
}

} // namespace

void exportCapture(const Study& study, const Selection& selection, Results results, const std::filesystem::path& path) {
    const Capture& source = study.scene().capture;
    const std::vector<Row> rows = selection.rows();
    if (rows.empty()) refuse("no frame of {} is selected, so nothing was written", source.name);
    refuseToOverwrite(path, study.scene().inputFiles);

    Capture capture{{}, source.name, source.frames.select(rows), source.summary, {}, source.origin};
    if (results == Results::Replayed) {
        if (study.world() == nullptr) refuse("storing a replay needs a world; give --world");
        storeReplay(study, rows, capture.frames);
        capture.origin = fmt::format("{}{}{}", storedReplayOrigin, study.port().label(),
                                     study.options().closedLoop ? ", simulated in a closed loop" : "");
    }
    if (study.world() != nullptr && lowerCase(utf8(path.extension())) == ".flapz") {
        capture.geometry = encodeWorld(*study.world(), reachOf(study, rows));
    }
    writeCapture(capture, path);
}

void refuseToOverwrite(const std::filesystem::path& output, const std::vector<std::filesystem::path>& inputs) {
    std::error_code error;
    if (!is_regular_file(output, error)) return;
    for (const std::filesystem::path& input : inputs) {
        if (equivalent(output, input, error))
            refuse("{} is an input, which flapscope never changes; choose another output", utf8(output));
    }
}

} // namespace flapscope
