#include "ui/stage/shot.hpp"

#include "analysis/frame_checks.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

namespace flapscope::ui {
namespace {

/// A frame without a cell is shown where the player last had one.
CellId placeAt(const FrameTable& frames, std::size_t row) {
    for (std::size_t back = 0; back <= std::min<std::size_t>(row, 20'000); ++back) {
        const CellId cell = anchorCell(frames, row - back);
        if (cell != CellId::None) return cell;
    }
    return {};
}

std::optional<Vec3> shifted(const std::optional<Vec3>& logged, Vec3 offset) {
    return logged && isSoundPoint(*logged - offset) ? std::optional(*logged - offset) : std::nullopt;
}
std::optional<Vec3> shifted(const std::optional<RoundedPoint>& logged, Vec3 offset) {
    return logged ? shifted(std::optional(logged->at), offset) : std::nullopt;
}

void addEyes(Shot& shot, const Document& document, std::size_t side, std::size_t row) {
    const auto add = [&](std::string_view label, Colour colour, std::optional<Vec3> eye, std::optional<Vec3> pivot) {
        if (eye) shot.eyes.push_back({std::string(label), colour, *eye, pivot});
    };
    const Study& study = *document.sides[side].study;
    const auto replayed = shot.run ? shifted(std::optional(shot.run->result.eye), Vec3(0)) : std::nullopt;
    if (!document.compares()) {
        add("recorded", palette::sides[0], shifted(study.frames().get(field::eye, row), shot.offset), shot.pivot);
        add(study.options().closedLoop ? "simulated" : "replayed", palette::sides[1], replayed, shot.pivot);
        if (study.options().subject == Subject::Replayed) std::ranges::reverse(shot.eyes);
        return;
    }
    for (const std::size_t index : {side, 1 - side}) {
        const Study& each = *document.sides[index].study;
        if (row >= each.size()) continue;
        const Vec3 offset = each.offset(row) - blockOffset(landblockOf(placeAt(each.frames(), row)), shot.home);
        add(document.roleName(index), palette::sides[index], shifted(each.studiedEye(row).eye, offset),
            shifted(recordedPivot(each.frames(), row), offset));
    }
    if (verdictOf(study.reason(row)) == Verdict::Diverges && !study.studiedEye(row).replayed)
        add("replayed", palette::text, replayed, shot.pivot);
}

void addTrails(Shot& shot, const Study& study, std::size_t row) {
    const bool pathsOnly = study.world() == nullptr;
    const std::size_t reach = pathsOnly ? 900 : 120;
    const auto follows = [&](std::size_t at) {
        if (!study.scene().sequence.flowsInto(at)) return false;
        constexpr float teleport = 10; // Metres in one frame.
        const auto now = recordedFeet(study.frames(), at);
        const auto before = recordedFeet(study.frames(), at - 1);
        return !now || !before || glm::distance(*now, *before) < teleport;
    };
    std::size_t first = row;
    while (row - first < reach && follows(first)) --first;
    const auto extend = [](std::vector<Vec3>& trail, std::optional<Vec3> point) {
        if (point && (trail.empty() || glm::distance(trail.back(), *point) > 0.02F)) trail.push_back(*point);
    };
    const std::size_t end = pathsOnly ? std::min(study.size(), row + reach) : row + 1;
    for (std::size_t at = first; at < end && (at <= row || follows(at)); ++at) {
        extend(shot.feetTrail, shifted(recordedFeet(study.frames(), at), shot.offset));
        extend(shot.eyeTrail, shifted(study.studiedEye(at).eye, shot.offset));
    }
}

void addWall(Shot& shot, const Scene& scene, const CameraPlacement& camera) {
    const GeometryCheck check = checkGeometry(scene, camera);
    shot.throughWall = check.marks.has(FindingKind::ThroughWall);
    shot.wall = shot.throughWall || check.marks.has(FindingKind::TooClose) ? check.wall : std::nullopt;
}

} // namespace

Shot Shot::of(const Document& document, std::size_t side, std::size_t row) {
    const Study& study = *document.sides[side].study;
    const FrameTable& frames = study.frames();
    Shot shot;
    shot.place = placeAt(frames, row);
    shot.home = landblockOf(shot.place);
    shot.offset = study.offset(row);
    shot.feet = shifted(recordedFeet(frames, row), shot.offset);
    shot.pivot = shifted(recordedPivot(frames, row), shot.offset);
    const auto input = study.input(row);
    shot.sought =
        input ? shifted(std::optional(input->sought), Vec3(0)) : shifted(frames.get(field::sought, row), shot.offset);
    if (input && study.replayed(row) != nullptr) shot.run = traceSweep(study.scene(), study.port().port, *input);

    const StudiedEye studied = study.studiedEye(row);
    shot.cells = {frames.get(field::cell, row), frames.get(field::start, row), studied.viewerCell};
    if (shot.run && (studied.replayed || !shot.cells[1])) shot.cells[1] = shot.run->result.startCell;
    addEyes(shot, document, side, row);
    addTrails(shot, study, row);

    shot.findings = findingsAt(study, row);
    const Marks marks = study.marks(row);
    if (marks.has(FindingKind::ThroughWall) || marks.has(FindingKind::TooClose))
        addWall(shot, study.scene(), *placementOf(study, row));
    return shot;
}

Shot Shot::whatIf(const Study& study, const ViewerInput& input) const {
    Shot shot;
    shot.isWhatIf = true;
    shot.place = input.playerCell;
    shot.home = landblockOf(shot.place);
    shot.offset = offset + blockOffset(shot.home, home);
    shot.feet = input.player;
    shot.pivot = input.pivot;
    shot.sought = input.sought;
    shot.run = traceSweep(study.scene(), study.port().port, input);
    const ViewerResult& result = shot.run->result;
    shot.cells = {input.playerCell, result.startCell, result.viewerCell};
    shot.eyes.push_back({"what if", palette::white, result.eye, input.pivot});

    const Marks marks = faultsOf(study.scene(), input, result);
    for (const FindingKind kind : allFindingKinds) {
        if (marks.has(kind)) shot.findings.push_back({kind, ""});
    }
    if (marks.has(FindingKind::ThroughWall) || marks.has(FindingKind::TooClose))
        addWall(shot, study.scene(), {input.playerCell, RoundedPoint{input.pivot}, {result.eye}, result.viewerCell});
    return shot;
}

std::optional<Vec3> Shot::focus() const {
    if (pivot) return pivot;
    return eyes.empty() ? sought : eyes.front().at;
}

ViewerInput withSoughtAt(ViewerInput input, Vec3 sought) {
    constexpr float limit = longestBoom * 0.99F;
    const float length = glm::distance(input.pivot, sought);
    if (std::isfinite(length)) input.sought = length > limit ? glm::mix(input.pivot, sought, limit / length) : sought;
    return input;
}

ViewerInput withPivotAt(const Scene& scene, ViewerInput input, Vec3 pivot) {
    if (!isSoundPoint(pivot)) return input;
    input.player += pivot - input.pivot;
    input.pivot = pivot;

    const LandblockId home = landblockOf(input.playerCell);
    const Vec3 ankles = input.player + Vec3(0, 0, 0.05F);
    const Solids::Region* region = scene.solids->region(home);
    const Cell* holder = region != nullptr ? region->indoorCellAt(ankles, 0) : nullptr;
    const Cell* present = scene.world->find(input.playerCell);
    // Only a building has an outdoors to be dragged into. Otherwise the player keeps the last cell.
    if (holder == nullptr && present != nullptr && (present->indoor == nullptr || present->indoor->seenOutside)) {
        const Cell* land = scene.world->find(landCellUnder(home, ankles));
        if (land != nullptr && landblockOf(land->id) == home && ankles.z > land->land->terrain.heightUnder(ankles) - 1)
            holder = land;
    }
    if (holder != nullptr && landblockOf(holder->id) == home) input.playerCell = holder->id;
    return withSoughtAt(input, input.sought);
}

std::string causeOf(const Explanation& explanation) {
    const Study& study = *explanation.study;
    const std::vector<std::string>& cures = explanation.cures;
    if (cures.empty()) return {};
    const std::string port = study.port().label();
    if (!study.studiedEye(explanation.row).replayed && verdictOf(study.reason(explanation.row)) != Verdict::Agrees) {
        return fmt::format("The client's cause cannot be told, as port {} is not known to match it here.", port);
    }
    std::vector<std::string> present;
    for (const PortSwitch& entry : portSwitches()) {
        const std::string prefix = std::string(entry.name) + "=";
        if (std::ranges::any_of(cures, [&](const std::string& cure) { return cure.starts_with(prefix); }))
            present.push_back(prefix + std::string(entry.values[entry.get(study.port().port)]));
    }
    return fmt::format("Cause: port {} has {}. With {}, the fault is gone.", port, joined(present, " and "),
                       joined(cures, " or "));
}

} // namespace flapscope::ui
