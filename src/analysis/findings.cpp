#include "analysis/findings.hpp"

#include "analysis/frame_checks.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace flapscope {
namespace {

std::string describeSurface(const Scene& scene, const Solids::Hit& hit) {
    if (hit.kind == Solids::Kind::Terrain) return "the ground";
    if (hit.kind == Solids::Kind::Shell) return fmt::format("shell {} (polygon {})", hexId(hit.owner), hit.polygon);
    if (hit.kind != Solids::Kind::CellPolygon)
        return fmt::format("object {} (polygon {})", hexId(hit.owner), hit.polygon);
    const char* surface = hit.normal.z > 0.6F ? "the floor" : (hit.normal.z < -0.4F ? "the ceiling" : "a wall");
    return fmt::format("{} (polygon {}) of {}", surface, hit.polygon, scene.cellLabel(static_cast<CellId>(hit.owner)));
}

std::string describeWall(const Study& study, FindingKind kind, std::size_t row) {
    const CameraPlacement camera = *placementOf(study, row);
    const Solids::Hit wall = *checkGeometry(study.scene(), camera).wall;
    const std::string surface = describeSurface(study.scene(), wall);
    if (kind == FindingKind::TooClose) {
        return fmt::format("The eye is only {:.2f} m from {}.", wall.distance, surface);
    }
    return fmt::format("The eye is {:.2f} m beyond {}.", glm::distance(wall.point, camera.eye.at), surface);
}

/// A second sentence, where a cell that is not loaded would account for the finding.
std::string sharedLack(const Study& study, std::size_t row) {
    const Missing missing = study.replayed(row) != nullptr ? study.replayed(row)->missing() : Missing{};
    if (missing.kind != Missing::Kind::Cell && missing.kind != Missing::Kind::Landblock) return {};
    return fmt::format(" The client may lack {}, as this world does.", describe(missing));
}

std::string describeFallback(std::optional<Branch> branch) {
    if (!branch) return "The sweep failed; the log does not say which fallback followed.";
    return branch == Branch::Fallback1 ? "The sweep failed, and the sought eye was used unchecked (fallback 1)."
                                       : "The sweep failed, and the eye snapped to the player (fallback 2).";
}

std::string describeStaleCell(const Study& study, std::size_t row) {
    const Scene& scene = study.scene();
    const CameraPlacement camera = *placementOf(study, row);
    const Cell* holder = scene.solids->region(landblockOf(camera.playerCell))->indoorCellAt(camera.eye.at, 0);
    return fmt::format("The viewer cell is {}, but the eye is in {}.{}", scene.cellLabel(*camera.viewerCell),
                       holder != nullptr ? scene.cellLabel(holder->id) : "no loaded room", sharedLack(study, row));
}

std::string describeDivergence(const Study& study, std::size_t row) {
    const ReplayedFrame& replayed = *study.replayed(row);
    std::string sentence(infoOf(replayed.reason).clause);
    sentence[0] = 'T';
    const auto eye = study.frames().get(field::eye, row);
    if (replayed.reason == Reason::OtherCell) {
        return fmt::format("{}: {}, not {}.", sentence, hexId(*study.frames().get(field::viewerCell, row)),
                           hexId(replayed.viewerCell));
    }
    return eye ? fmt::format("{}; the eyes are {:.3f} m apart.", sentence, glm::distance(*eye, replayed.eye))
               : sentence + ".";
}

/// Whether one sentence can describe this frame's finding and the one before it.
bool carriesOn(const Study& study, FindingKind kind, std::size_t row) {
    if (kind == FindingKind::Fallback && study.studiedEye(row).branch != study.studiedEye(row - 1).branch) return false;
    return study.scene().sequence.isNext(row);
}

/// How far the eye moved into this frame.
float eyeStep(const Study& study, std::size_t row) {
    const auto now = study.studiedEye(row).eye;
    const auto before = row > 0 ? study.studiedEye(row - 1).eye : std::nullopt;
    return now && before ? glm::distance(now->at, before->at) : 0;
}

std::string describeJitter(const Study& study, std::size_t row) {
    float largest = 0;
    const std::size_t end = std::min(study.size(), row + 30);
    for (std::size_t near = row - std::min<std::size_t>(row, 30); near < end; ++near) {
        if (study.marks(near).has(FindingKind::Jitter)) largest = std::max(largest, eyeStep(study, near));
    }
    return fmt::format("The player is still, but the eye goes back and forth by up to {:.2f} m a frame.", largest);
}

} // namespace

std::vector<Finding> findingsOf(const Study& study, const Selection& selection) {
    std::vector<Finding> findings;
    std::array<std::size_t, findingKindCount> latest{}; // Index + 1 of each kind's last finding.
    for (std::size_t row = selection.begin(); row < selection.end(); ++row) {
        const Marks marks = study.marks(row);
        if (marks.found == 0 || !selection.contains(row)) continue;
        const auto cell = study.frames().get(field::cell, row);
        for (const FindingKind kind : allFindingKinds) {
            if (!marks.has(kind)) continue;
            std::size_t& index = latest[static_cast<std::size_t>(kind)];
            Finding* open = index > 0 ? &findings[index - 1] : nullptr;
            if (open != nullptr && open->lastRow + 1 == row && open->cell == cell && carriesOn(study, kind, row)) {
                ++open->lastRow;
            } else {
                findings.push_back({kind, static_cast<Row>(row), static_cast<Row>(row), cell});
                index = findings.size();
            }
        }
    }
    std::ranges::sort(findings, {}, [](const Finding& finding) {
        return std::tuple(finding.kind, ~finding.frames(), finding.firstRow);
    });
    return findings;
}

std::string describe(const Study& study, FindingKind kind, std::size_t row) {
    const StudiedEye studied = study.studiedEye(row);
    switch (kind) {
    case FindingKind::ThroughWall:
    case FindingKind::TooClose: return describeWall(study, kind, row);
    case FindingKind::StaleCell: return describeStaleCell(study, row);
    case FindingKind::Diverged: return describeDivergence(study, row);
    case FindingKind::Jitter: return describeJitter(study, row);
    case FindingKind::Void:
        return studied.branch == Branch::NoCell ? "The player has no cell, so the eye has none."
                                                : "The eye is in no cell." + sharedLack(study, row);
    case FindingKind::Fallback: return describeFallback(studied.branch) + sharedLack(study, row);
    case FindingKind::CellFlap:
        return fmt::format("The viewer cell flips to {} and straight back.",
                           study.scene().cellLabel(*studied.viewerCell));
    case FindingKind::Jump: return fmt::format("The eye moves {:.2f} m in one frame.", eyeStep(study, row));
    }
    return {};
}

std::string frameRange(const Study& study, std::size_t firstRow, std::size_t lastRow) {
    const Sequence& sequence = study.scene().sequence;
    const std::string run = sequence.runCount() > 1 ? fmt::format(" of run {}", sequence.runOf(firstRow)) : "";
    if (firstRow == lastRow) return fmt::format("frame {}{}", study.frameNumber(firstRow), run);
    return fmt::format("frames {}-{}{}", study.frameNumber(firstRow), study.frameNumber(lastRow), run);
}

std::string describe(const Missing& missing) {
    switch (missing.kind) {
    case Missing::Kind::Cell: return "cell " + hexId(missing.id);
    case Missing::Kind::Landblock: return "the outdoors of landblock " + hexId(static_cast<LandblockId>(missing.id));
    case Missing::Kind::Model: return "model " + hexId(missing.id);
    case Missing::Kind::Shell: return "the shell of the building in " + hexId(missing.id);
    case Missing::Kind::Surroundings: return "what the .flapz left out around " + hexId(missing.id);
    case Missing::Kind::Nothing: break;
    }
    return {};
}

} // namespace flapscope
