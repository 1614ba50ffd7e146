#include "report/sweep_text.hpp"

#include "analysis/findings.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

namespace flapscope {

std::string describe(const Scene& scene, const Contact& contact) {
    const std::string polygon = contact.polygon ? fmt::format("polygon {} of ", *contact.polygon) : "";
    switch (contact.with) {
    case Contact::With::CellPolygon: return polygon + scene.cellLabel(contact.cell);
    case Contact::With::Terrain: return "the ground of " + hexId(contact.cell);
    case Contact::With::Shell: return polygon + "shell " + hexId(contact.model);
    case Contact::With::Mesh: return polygon + "object " + hexId(contact.model);
    case Contact::With::Cylinder: return "a cylinder of object " + hexId(contact.model);
    case Contact::With::Sphere: return "a sphere of object " + hexId(contact.model);
    }
    return {};
}

std::vector<std::string> describeStep(const Scene& scene, const SweepTrace::TracedStep& step, Vec3 offset) {
    std::vector<std::string> listed;
    listed.reserve(step.listed.size());
    for (const CellId id : step.listed) listed.push_back(fmt::format("{:04X}", lowWord(id)));
    std::string line = fmt::format("to {}", pointText(step.aim + offset));
    if (!listed.empty()) line += ", lists " + joined(listed, " ");
    if (step.refused) line += ", refused";
    if (!step.refused && step.contacts.empty()) line += ", clear";
    if (step.endCell != step.primary) line += ", enters " + scene.cellLabel(step.endCell);

    std::vector<std::string> lines{line};
    for (const Contact& contact : step.contacts) {
        const std::string effect =
            contact.answer == Answer::Collided
                ? "blocks the whole step"
                : fmt::format("moves it {:.3f} m, to {}", glm::distance(contact.before, contact.after),
                              pointText(contact.after + offset));
        lines.push_back(describe(scene, contact) + " " + effect);
    }
    return lines;
}

std::string describeEnding(const Scene& scene, const Explanation::Run& run) {
    const ViewerResult& result = run.result;
    switch (result.branch) {
    case Branch::NoCell: return "No sweep (branch no_cell).";
    case Branch::Fallback1:
        return "The sweep fails, and the sought eye is in a cell, so it is used (branch fallback1).";
    case Branch::Fallback2:
        return "The sweep fails, and the sought eye is in no cell, so the eye snaps to the player (branch fallback2).";
    case Branch::Sweep: break;
    }
    if (!result.sweep.succeeded) return "The sweep fails, and this port has no fallback.";
    if (result.sweep.ending == Ending::ZeroLength)
        return "The boom has no length, so the eye stays on the pivot (branch sweep).";
    const float reached = glm::distance(run.input.pivot, result.eye);
    const Contact* stopper = run.trace.stopper();
    if (result.sweep.ending == Ending::Clear || stopper == nullptr) {
        return fmt::format("Nothing stops it: it reaches the sought eye, {:.3f} m out (branch sweep).", reached);
    }
    return fmt::format("Stopped by {} at {:.3f} m of {:.3f} m{} (branch sweep).", describe(scene, *stopper), reached,
                       glm::distance(run.input.pivot, run.input.sought),
                       result.sweep.ending == Ending::Refused ? ", on a step boundary" : "");
}

std::string describeVerdict(const Study& study, std::size_t row) {
    const ReasonInfo& reason = infoOf(study.reason(row));
    const ReplayedFrame* replayed = study.replayed(row);
    const std::string lacking =
        replayed != nullptr && replayed->missing() ? " (" + describe(replayed->missing()) + ")" : "";
    return fmt::format("{}, because {}{}.", nameOf(reason.verdict), reason.clause, lacking);
}

std::vector<std::string> describeCauses(const Explanation& explanation) {
    std::vector<std::string> lines;
    const std::string port = explanation.study->port().label();
    if (!explanation.cures.empty()) {
        lines.push_back(fmt::format("Port {} has this fault too. It is cured by --set {}.", port,
                                    joined(explanation.cures, ", or by --set ")));
    }
    if (!explanation.reproducingPresets.empty()) {
        lines.push_back("Presets that reproduce the recording: " + joined(explanation.reproducingPresets, ", ") + ".");
    }
    if (verdictOf(explanation.study->reason(explanation.row)) == Verdict::Diverges) {
        std::vector<std::string> sets;
        sets.reserve(explanation.reproducingSettings.size());
        for (const auto& set : explanation.reproducingSettings) sets.push_back("--set " + joined(set, " --set "));
        if (!sets.empty())
            lines.push_back(fmt::format("Port {} reproduces it with {}.", port, joined(sets, ", or with ")));
        if (sets.empty() && explanation.reproducingPresets.empty()) {
            lines.emplace_back("No preset, and no set of up to three switches, reproduces the recording.");
        }
    }
    if (!explanation.changes.empty() && explanation.changes != explanation.cures) {
        lines.push_back("Switches that change this sweep: " + joined(explanation.changes, ", ") + ".");
    }
    return lines;
}

} // namespace flapscope
