#include "analysis/conclusion.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace flapscope {
namespace {

/// The reasons behind one verdict, commonest first.
std::vector<std::size_t> reasonsBehind(const Tally& tally, Verdict verdict) {
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < reasons.size(); ++i) {
        if (reasons[i].verdict == verdict && tally.byReason[i] > 0) indices.push_back(i);
    }
    std::ranges::sort(indices, {}, [&](std::size_t i) { return std::pair(~tally.byReason[i], i); });
    return indices;
}

std::string whyUnchecked(const Summary& summary) {
    const Study& study = *summary.study;
    if (study.world() == nullptr) return "no world is loaded";
    const auto indices = reasonsBehind(summary.total, Verdict::Unverifiable);
    if (!summary.missing.empty() && (indices.empty() || indices[0] == static_cast<std::size_t>(Reason::Simulated))) {
        return std::string(infoOf(Reason::GeometryMissing).clause);
    }
    if (indices.empty() || indices[0] == static_cast<std::size_t>(Reason::TooLittleLogged)) {
        return "that takes a logged pivot and eye, in a cell that the world has";
    }
    return std::string(reasons[indices[0]].clause);
}

std::string faultList(const Tally& tally) {
    std::vector<std::string> parts;
    for (const FindingKind kind : allFindingKinds) {
        if (isFault(kind) && tally.framesWith(kind) > 0) {
            parts.push_back(fmt::format("{} {}", nameOf(kind), grouped(tally.framesWith(kind))));
        }
    }
    return joined(parts, ", ");
}

Conclusion headlineOf(const Summary& summary) {
    using Kind = Conclusion::Kind;
    const Tally& total = summary.total;
    const StudyOptions& options = summary.study->options();
    const bool ofReplay = options.subject == Subject::Replayed || total.standIns == total.frames;
    const char* camera =
        options.closedLoop ? "The simulated camera" : (ofReplay ? "The replayed camera" : "The camera");
    if (total.frames == 0) return {Kind::CannotTell, "Cannot tell: no frame passes the filter."};
    if (total.faulty > 0) {
        return {Kind::AtFault, fmt::format("{} is at fault in {} of {}: {}.", camera, grouped(total.faulty),
                                           counted(total.frames, "frame"), faultList(total))};
    }
    if (total.sound == total.frames) {
        return {Kind::NotAtFault,
                fmt::format("{} is not at fault in any of the {}.", camera, counted(total.frames, "frame"))};
    }
    if (total.sound * 2 > total.frames) {
        return {Kind::NotAtFault, fmt::format("{} is not at fault in the {} that could be checked, of {}.", camera,
                                              counted(total.sound, "frame"), grouped(total.frames))};
    }
    const std::string checked =
        total.sound == 0 ? "no frame"
                         : fmt::format("only {} of {}", grouped(total.sound), counted(total.frames, "frame"));
    return {Kind::CannotTell,
            fmt::format("Cannot tell whether the camera is at fault: {} could be checked, because {}.", checked,
                        whyUnchecked(summary))};
}

void addVerdictNotes(const Summary& summary, std::vector<std::string>& notes) {
    const Tally& total = summary.total;
    const std::string port = summary.study->port().label();
    if (total.verified() > 0) {
        notes.push_back(fmt::format("The client agrees with port {} in {} of the {} that could be verified ({}).", port,
                                    grouped(total.count(Verdict::Agrees)), counted(total.verified(), "frame"),
                                    percent(total.count(Verdict::Agrees), total.verified())));
    }
    for (const Verdict verdict : {Verdict::Diverges, Verdict::Unverifiable}) {
        for (const std::size_t reason : reasonsBehind(total, verdict)) {
            const bool one = total.byReason[reason] == 1;
            const char* diverge = one ? "diverges" : "diverge";
            const char* unverifiable = one ? "is unverifiable" : "are unverifiable";
            notes.push_back(fmt::format("{} {}: {}.", counted(total.byReason[reason], "frame"),
                                        verdict == Verdict::Diverges ? diverge : unverifiable, reasons[reason].clause));
        }
    }
}

} // namespace

std::string missingNote(const Summary& summary) {
    constexpr std::size_t mostNamed = 4;
    std::vector<std::pair<Missing, std::uint64_t>> things(summary.missing.begin(), summary.missing.end());
    std::ranges::sort(things, {}, [](const auto& thing) { return std::pair(~thing.second, thing.first); });
    std::vector<std::string> parts;
    for (const auto& [thing, frames] : std::span(things).first(std::min(things.size(), mostNamed))) {
        parts.push_back(fmt::format("{} ({})", describe(thing), counted(frames, "frame")));
    }
    if (things.size() > mostNamed)
        parts.push_back(fmt::format("and {} more, which JSON lists", things.size() - mostNamed));
    return "The world lacks " + joined(parts, ", ") + ".";
}

std::string_view Conclusion::name() const {
    constexpr std::array<std::string_view, 3> names{"at_fault", "not_at_fault", "cannot_tell"};
    return names[static_cast<std::size_t>(kind)];
}

Conclusion conclude(const Summary& summary) {
    Conclusion conclusion = headlineOf(summary);
    const Study& study = *summary.study;
    std::vector<std::string>& notes = conclusion.notes;
    if (study.world() == nullptr) {
        notes.emplace_back(
            "These are the recorded figures only. To replay the frames and check them against the walls, "
            "give --world with the game's folder or a folder of cell dumps.");
        return conclusion;
    }
    if (study.options().closedLoop) {
        notes.push_back(
            fmt::format("Simulated: port {} ran in a closed loop on its own eyes, so the replayed figures and "
                        "the findings are its own, and there are no verdicts.",
                        study.port().label()));
    } else {
        addVerdictNotes(summary, notes);
    }
    const Tally& total = summary.total;
    if (study.options().subject == Subject::Recorded && total.standIns > 0 && total.standIns < total.frames) {
        notes.push_back(
            fmt::format("In {} with no logged eye, the replayed one was checked.", counted(total.standIns, "frame")));
    }
    if (!summary.missing.empty()) notes.push_back(missingNote(summary));
    return conclusion;
}

} // namespace flapscope
