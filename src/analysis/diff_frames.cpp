#include "analysis/diff_frames.hpp"

#include "analysis/causes.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace flapscope {
namespace {

constexpr float sameInputMargin = 0.001F; ///< Metres, on top of the rounding.

/// Also true where either side does not say, or says NaN.
bool isSamePoint(const std::optional<RoundedPoint>& a, const std::optional<RoundedPoint>& b, Vec3 shift) {
    return !a || !b || !(glm::distance(a->at + shift, b->at) > sameInputMargin + a->slack() + b->slack());
}

bool hasSameInput(const Study& before, const Study& after, std::size_t row) {
    const FrameTable& a = before.frames();
    const FrameTable& b = after.frames();
    const Vec3 shift = after.offset(row) - before.offset(row);
    const auto cellA = a.get(field::cell, row);
    const auto cellB = b.get(field::cell, row);
    if ((cellA && cellB && cellA != cellB) || !isSamePoint(recordedPivot(a, row), recordedPivot(b, row), shift))
        return false;
    const auto soughtA = loggedPoint(a, field::sought, row);
    const auto soughtB = loggedPoint(b, field::sought, row);
    if (soughtA && soughtB) return isSamePoint(soughtA, soughtB, shift);
    const auto boomA = recordedDesiredBack(a, row);
    const auto boomB = recordedDesiredBack(b, row);
    return !boomA || !boomB ||
           !(std::abs(boomA->metres - boomB->metres) > sameInputMargin + boomA->rounding + boomB->rounding);
}

/// One side's result in one frame.
struct Outcome {
    StudiedEye studied;
    std::optional<bool> collided;
    std::optional<bool> eyeInRoot; ///< As the client said; the replay's test may be another.
    std::optional<RoundedLength> eyeBack;

    Outcome(const Study& study, std::size_t row) : studied(study.studiedEye(row)) {
        if (studied.eye) studied.eye->at -= study.offset(row);
        if (study.options().subject == Subject::Replayed) {
            if (studied.replayed) collided = study.replayed(row)->collided;
            return;
        }
        collided = study.frames().get(field::collided, row);
        eyeInRoot = study.frames().get(field::eyeInRoot, row);
        if (!studied.eye || studied.replayed) eyeBack = recordedEyeBack(study.frames(), row);
    }
};

struct FrameComparison {
    bool compared = false;
    bool changed = false;
    float move = 0;
    std::vector<std::string> words;
};

class FrameComparer {
public:
    FrameComparer(const Diff& diff, bool toleranceGiven)
        : before_(*diff.before.study), after_(*diff.after.study), tolerance_(diff.tolerance),
          byVerdict_(!toleranceGiven && &before_.scene() == &after_.scene() && !after_.options().closedLoop &&
                     before_.options().subject == Subject::Recorded && !before_.scene().isStoredReplay()) {}

    [[nodiscard]] FrameComparison compare(std::size_t row, bool inWords) const {
        FrameComparison result;
        const Outcome a(before_, row);
        const Outcome b(after_, row);
        const auto check = [&](const char* name, const auto& first, const auto& second, auto text) {
            if (!first || !second) return;
            result.compared = true;
            if (*first == *second) return;
            result.changed = true;
            if (inWords) result.words.push_back(fmt::format("{} {} -> {}", name, text(*first), text(*second)));
        };
        compareEyes(a, b, result);
        if (inWords && result.changed) result.words.push_back(fmt::format("eye moved {:.3f} m", result.move));
        const auto yesNo = [](bool value) { return value ? "yes" : "no"; };
        check("viewer cell", a.studied.viewerCell, b.studied.viewerCell, [](CellId id) { return hexId(id); });
        check("branch", a.studied.branch, b.studied.branch, [](Branch branch) { return nameOf(branch); });
        check("collided", a.collided, b.collided, yesNo);
        check("eyeInRoot", a.eyeInRoot, b.eyeInRoot, yesNo);
        if (byVerdict_) { // A client's log against its own replay: only the verdict allows fully for rounding.
            result.compared = verdictOf(after_.reason(row)) != Verdict::Unverifiable;
            result.changed = verdictOf(after_.reason(row)) == Verdict::Diverges;
        }
        return result;
    }

private:
    void compareEyes(const Outcome& a, const Outcome& b, FrameComparison& result) const {
        float rounding = 0;
        if (a.eyeBack && b.eyeBack) {
            result.move = std::abs(a.eyeBack->metres - b.eyeBack->metres);
            rounding = a.eyeBack->rounding + b.eyeBack->rounding;
        } else if (a.studied.eye && b.studied.eye) {
            const bool onlyOneIsNan = isFinite(a.studied.eye->at) != isFinite(b.studied.eye->at);
            result.move = onlyOneIsNan ? std::numeric_limits<float>::infinity()
                                       : glm::distance(a.studied.eye->at, b.studied.eye->at);
            rounding = a.studied.eye->slack() + b.studied.eye->slack();
        } else {
            return;
        }
        result.compared = true;
        result.changed = result.move > tolerance_ + rounding;
    }

    const Study& before_;
    const Study& after_;
    float tolerance_;
    bool byVerdict_;
};

bool isSelected(const Diff& diff, std::size_t row) {
    return diff.before.selection.contains(row) || diff.after.selection.contains(row);
}

/// Returns the row of each run's largest move.
std::vector<Row> findChangedRuns(Diff& diff, const FrameComparer& comparer) {
    const Study& before = *diff.before.study;
    constexpr float notCompared = -2;
    constexpr float unchanged = -1;
    BigVector<float> moves(before.size());
    forRowBlocks(before.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            const FrameComparison frame = isSelected(diff, row) ? comparer.compare(row, false) : FrameComparison{};
            moves[row] = frame.changed ? std::max(0.0F, frame.move) : (frame.compared ? unchanged : notCompared);
        }
    });
    std::vector<Row> largestRows;
    for (Row row = 0; row < before.size(); ++row) {
        if (moves[row] != notCompared) ++diff.compared;
        if (moves[row] < 0) continue;
        ++diff.changed;
        const auto cell = before.frames().get(field::cell, row);
        const bool continues = !diff.runs.empty() && diff.runs.back().lastRow + 1 == row &&
                               diff.runs.back().cell == cell && before.scene().sequence.isNext(row);
        if (!continues) {
            diff.runs.push_back({row, row, cell, moves[row], {}});
            largestRows.push_back(row);
        }
        diff.runs.back().lastRow = row;
        if (moves[row] > diff.runs.back().largestMove) {
            diff.runs.back().largestMove = moves[row];
            largestRows.back() = row;
        }
    }
    return largestRows;
}

void findFindingChanges(Diff& diff, bool fixed) {
    const Study& owner = *(fixed ? diff.before : diff.after).study;
    const Study& other = *(fixed ? diff.after : diff.before).study;
    std::map<std::pair<FindingKind, std::optional<CellId>>, std::vector<Row>> groups;
    for (Row row = 0; row < owner.size(); ++row) {
        if (owner.marks(row).found == 0 || !isSelected(diff, row)) continue;
        const int gone = owner.marks(row).found & other.marks(row).checked & ~other.marks(row).found;
        for (const FindingKind kind : allFindingKinds) {
            if ((gone & bitOf(kind)) == 0 || kind == FindingKind::Diverged) continue;
            groups[{kind, owner.frames().get(field::cell, row)}].push_back(row);
        }
    }
    for (const auto& [key, rows] : groups) {
        diff.findings.push_back({key.first, fixed, key.second, rows.size(), rows[rows.size() / 2]});
    }
}

} // namespace

std::optional<std::string> inputDifference(const Study& before, const Study& after) {
    if (&before.scene() == &after.scene()) return std::nullopt;
    if (before.size() != after.size()) {
        return fmt::format("one capture has {} and the other {}", counted(before.size(), "frame"),
                           grouped(after.size()));
    }
    for (std::size_t row = 0; row < before.size(); ++row) {
        if (!hasSameInput(before, after, row))
            return fmt::format("the inputs differ from frame {}", before.frameNumber(row));
    }
    return std::nullopt;
}

std::string describeChange(const Diff& diff, std::size_t row) {
    return joined(FrameComparer(diff, true).compare(row, true).words, ", ");
}

void compareFrames(Diff& diff, std::optional<float> tolerance) {
    diff.tolerance = tolerance.value_or(portTolerance);
    const FrameComparer comparer(diff, tolerance.has_value());
    const std::vector<Row> largestRows = findChangedRuns(diff, comparer);
    parallelFor(diff.runs.size(), [&](std::size_t i) { diff.runs[i].what = describeChange(diff, largestRows[i]); });
    if (diff.changed > 0) {
        diff.causes = commonestCauses(*diff.before.study, largestRows, diff.after.study->port().port);
        findFindingChanges(diff, true);
        findFindingChanges(diff, false);
    }

    if (diff.compared == 0) {
        diff.headline = "Cannot tell: no frame has a result on both sides.";
    } else if (diff.changed == 0) {
        diff.headline = fmt::format("No change in the {} compared.", counted(diff.compared, "frame"));
    } else {
        const Row first = diff.runs.front().firstRow;
        diff.headline = fmt::format("{} of {} changed, in {}; the first is {}.", grouped(diff.changed),
                                    counted(diff.compared, "frame"), counted(diff.runs.size(), "run"),
                                    frameRange(*diff.before.study, first, first));
    }
    const auto isPlaced = [](const Summary& side) { return !side.study->columns()["pivot_x"].empty; };
    if (&diff.before.study->scene() != &diff.after.study->scene() && !(isPlaced(diff.before) && isPlaced(diff.after))) {
        diff.notes.emplace_back("That both had the same inputs is assumed: they are equally long, but the player's "
                                "position is not logged in both.");
    }
    const std::uint64_t selected = std::max(diff.before.total.frames, diff.after.total.frames);
    if (diff.compared > 0 && diff.compared < selected) {
        diff.notes.push_back(counted(selected - diff.compared, "frame") +
                             " could not be compared, for want of a result on one side.");
    }
}

} // namespace flapscope
