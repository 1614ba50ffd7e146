#include "analysis/explanation.hpp"

#include "analysis/causes.hpp"
#include "analysis/findings.hpp"

#include <fmt/format.h>

namespace flapscope {
namespace {

std::string whyItStartedThere(const Scene& scene, const Port& port, const ViewerInput& input, CellId start) {
    if (input.playerCell == CellId::None) return "The player has no cell, so nothing is swept.";
    const std::string starts = "Starts in " + scene.cellLabel(start);
    const Cell* playerCell = scene.world->find(input.playerCell);
    if (playerCell == nullptr) return starts + ", the player's cell, which is not loaded.";
    if (!isIndoor(input.playerCell)) return starts + ", the player's cell, as it does outdoors.";
    if (start != input.playerCell) {
        return starts + (isIndoor(start)
                             ? ", which holds the pivot; the player's cell does not."
                             : ", the land cell under the pivot, which is in none of the building's cells.");
    }
    if (playerCell->holds(input.pivot)) return starts + ", the player's cell, which holds the pivot.";
    if (port.startAtPivot) return starts + ", the player's cell, because no cell visible from it holds the pivot.";
    const Solids::Region* region = scene.solids->region(landblockOf(input.playerCell));
    const Cell* holder = region != nullptr ? region->indoorCellAt(input.pivot, 0) : nullptr;
    return fmt::format("{}, the player's cell (start-cell=feet), although the pivot is in {}.", starts,
                       holder != nullptr ? scene.cellLabel(holder->id) : "no room");
}

void findReproducers(Explanation& explanation) {
    const Study& study = *explanation.study;
    const FrameFacts facts = study.facts(explanation.row);
    explanation.matchingInput = judge(*study.world(), study.port().port, facts).matchingInput;
    for (const PortPreset& preset : portPresets()) {
        if (verdictOf(judge(*study.world(), preset.port, facts).reason) == Verdict::Agrees) {
            explanation.reproducingPresets.emplace_back(preset.name);
        }
    }
    if (verdictOf(study.reason(explanation.row)) == Verdict::Diverges) {
        explanation.reproducingSettings = settingsThatReproduce(study, explanation.row);
    }
}

} // namespace

Explanation::Run traceSweep(const Scene& scene, const Port& port, const ViewerInput& input) {
    Explanation::Run run;
    run.input = input;
    run.result = updateViewer(*scene.world, port, input, run.trace);
    run.startReason = whyItStartedThere(scene, port, input, run.result.startCell);
    return run;
}

std::vector<Explanation::Found> findingsAt(const Study& study, std::size_t row) {
    std::vector<Explanation::Found> findings;
    for (const FindingKind kind : allFindingKinds) {
        if (study.marks(row).has(kind)) findings.push_back({kind, describe(study, kind, row)});
    }
    return findings;
}

Explanation explain(const Study& study, std::size_t row) {
    Explanation explanation;
    explanation.study = &study;
    explanation.row = row;
    explanation.offset = study.offset(row);
    explanation.findings = findingsAt(study, row);
    if (study.replayed(row) == nullptr) return explanation;

    explanation.run = traceSweep(study.scene(), study.port().port, *study.input(row));
    if (!study.options().closedLoop) findReproducers(explanation);
    const std::vector<std::string> settings = otherSettings(study.port().port);
    explanation.cures = settingsThatCure(study, row, study.marks(row).found & faultKinds, settings);
    explanation.changes = settingsThatChange(study, row, settings);
    return explanation;
}

} // namespace flapscope
