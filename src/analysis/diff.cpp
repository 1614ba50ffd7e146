#include "analysis/diff.hpp"

#include "analysis/causes.hpp"
#include "analysis/diff_frames.hpp"
#include "analysis/diff_places.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace flapscope {
namespace {

std::string sideLabel(const Study& study) {
    // A .flapz bears the name of its log, which may be the other side.
    const Capture& capture = study.scene().capture;
    const std::string name = capture.path.empty() || capture.path == "-" ? capture.name : printable(utf8(capture.path));
    if (study.options().subject == Subject::Replayed) {
        return fmt::format("{} {} under {}", name, study.options().closedLoop ? "simulated" : "replayed",
                           study.port().label());
    }
    if (study.world() == nullptr) return name + " as recorded";
    return fmt::format("{} as recorded (port {})", name, study.port().label());
}

/// Fills in the sentence, and asks which of the settings that separate the two ports account for the change.
void explainChange(const Diff& diff, FindingChange& change) {
    const Study& owner = *(change.fixed ? diff.before : diff.after).study;
    const Study& other = *(change.fixed ? diff.after : diff.before).study;
    change.sentence = describe(owner, change.kind, change.exampleRow);
    if (owner.replayed(change.exampleRow) == nullptr || change.kind == FindingKind::Diverged) return;
    if (owner.options().subject == Subject::Recorded && verdictOf(owner.reason(change.exampleRow)) != Verdict::Agrees)
        return;

    const auto towardsOther = settingsBetween(owner.port().port, other.port().port);
    const auto asAfter = settingsBetween(diff.before.study->port().port, diff.after.study->port().port);
    const auto decisive = isFault(change.kind)
                              ? settingsThatCure(owner, change.exampleRow, bitOf(change.kind), towardsOther)
                              : settingsThatChange(owner, change.exampleRow, towardsOther);
    for (std::size_t i = 0; i < towardsOther.size(); ++i) {
        if (std::ranges::count(decisive, towardsOther[i]) > 0) change.causes.push_back(asAfter[i]);
    }
}

} // namespace

bool Diff::hasChangeAt(std::size_t row) const {
    const auto run = std::ranges::lower_bound(runs, row, {}, &ChangedRun::lastRow);
    return run != runs.end() && run->firstRow <= row;
}

Diff diffStudies(const Study& before, const Study& after, const DiffOptions& options) {
    Diff diff;
    diff.before = summarize(before, Selection(before, options.where));
    diff.after = summarize(after, Selection(after, options.where));
    diff.beforeLabel = sideLabel(before);
    diff.afterLabel = sideLabel(after);
    if (const auto difference = inputDifference(before, after)) {
        diff.mode = Diff::Mode::Places;
        diff.notes.push_back("Compared by place, because " + *difference + ".");
        comparePlaces(diff, options.tolerance);
    } else {
        compareFrames(diff, options.tolerance);
    }
    std::ranges::sort(diff.findings, {}, [](const FindingChange& change) {
        return std::tuple(!isFault(change.kind), !change.fixed, change.kind, ~change.frames, change.cell);
    });
    for (FindingChange& change : diff.findings) explainChange(diff, change);
    return diff;
}

} // namespace flapscope
