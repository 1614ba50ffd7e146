#include "analysis/motion_checks.hpp"

#include <algorithm>

namespace flapscope {
namespace {

constexpr float teleportStep = 2; ///< Metres in one frame; a running player covers a tenth of that.
constexpr float stillStep = 0.0005F;

/// A window of frames around a block, so that each block can be checked on its own.
class MotionWindow {
public:
    MotionWindow(const Study& study, std::size_t first, std::span<Marks> marks)
        : first_(first), marks_(marks), slowest_(slowest(study, first)) {
        const std::size_t margin = slowest_ * (fewestReversals + 1);
        begin_ = first - std::min(first, margin);
        const std::size_t end = std::min(study.size(), first + marks.size() + margin);
        samples_.resize(end - begin_);
        for (std::size_t row = begin_; row < end; ++row) samples_[row - begin_].read(study, row);
        for (std::size_t i = 1; i < samples_.size(); ++i) {
            const bool teleported =
                samples_[i].placed && samples_[i - 1].placed &&
                lengthSquared(samples_[i].pivot - samples_[i - 1].pivot) > teleportStep * teleportStep;
            samples_[i].follows = !teleported && study.scene().sequence.flowsInto(begin_ + i);
        }
    }

    void findFlaps() {
        std::size_t entered = 0; // Where the current stay in a cell began.
        std::optional<CellId> before;
        for (std::size_t i = 1; i < samples_.size(); ++i) {
            const std::optional<CellId> left = samples_[i - 1].viewerCell;
            const std::optional<CellId> now = samples_[i].viewerCell;
            if (!samples_[i].follows || !left || !now) {
                before.reset();
                continue;
            }
            note(i, FindingKind::CellFlap, false);
            if (now == left) continue;
            if (now == before && i - entered <= longestFlap) mark(entered, i - 1, FindingKind::CellFlap);
            before = left;
            entered = i;
        }
    }

    void findJumps() {
        for (std::size_t i = 1; i < samples_.size(); ++i) {
            if (!moves(i)) continue;
            const Vec3 eyeStep = samples_[i].eye - samples_[i - 1].eye;
            const Vec3 relativeStep = eyeStep - (samples_[i].pivot - samples_[i - 1].pivot);
            const float limit = jumpDistance + 2 * samples_[i].slack;
            note(i, FindingKind::Jump, std::min(lengthSquared(eyeStep), lengthSquared(relativeStep)) > limit * limit);
        }
    }

    void findJitter() {
        Vec3 anchor{0};  // Where the eye was after its last move that counted.
        Vec3 heading{0}; // That move.
        std::vector<std::size_t> reversals;
        for (std::size_t i = 0; i < samples_.size(); ++i) {
            const Sample& sample = samples_[i];
            if (!moves(i) || lengthSquared(sample.pivot - samples_[i - 1].pivot) > stillStep * stillStep) {
                anchor = sample.eye;
                heading = Vec3{0};
                reversals.clear();
                continue;
            }
            note(i, FindingKind::Jitter, false);
            const Vec3 move = sample.eye - anchor;
            const float least = jitterAmplitude + 2 * sample.slack;
            if (lengthSquared(move) <= least * least) continue;
            if (glm::dot(move, heading) < -0.5F * std::sqrt(lengthSquared(move) * lengthSquared(heading))) {
                if (!reversals.empty() && i - reversals.back() > slowest_) reversals.clear();
                reversals.push_back(i);
                if (reversals.size() >= fewestReversals) {
                    mark(reversals[reversals.size() - fewestReversals], i, FindingKind::Jitter);
                }
            }
            anchor = sample.eye;
            heading = move;
        }
    }

private:
    struct Sample {
        Vec3 pivot{0};
        Vec3 eye{0};
        float slack = 0;
        std::optional<CellId> viewerCell;
        bool placed = false;
        bool follows = false;

        void read(const Study& study, std::size_t row) {
            const StudiedEye studied = study.studiedEye(row);
            if (studied.viewerCell) viewerCell = *studied.viewerCell;
            const auto recorded = recordedPivot(study.frames(), row);
            if (!recorded || !studied.eye) return;
            pivot = recorded->at;
            eye = studied.eye->at;
            // An eye replayed from a rounded input wobbles by that rounding.
            slack = studied.replayed ? 2 * recorded->slack() : studied.eye->slack();
            placed = isFinite(eye - pivot);
        }
    };

    /// In frames: half a second where the log shows that to be more, as it is at a few hundred frames a second.
    static std::size_t slowest(const Study& study, std::size_t first) {
        const std::size_t last = std::min(study.size() - 1, first + 256);
        const double seconds =
            study.frames().get(field::time, last).value_or(0) - study.frames().get(field::time, first).value_or(0);
        if (!(seconds > 0)) return slowestReversal;
        const double frames = 0.5 * static_cast<double>(last - first) / seconds;
        return static_cast<std::size_t>(std::clamp<double>(frames, slowestReversal, 1000));
    }

    [[nodiscard]] bool moves(std::size_t i) const {
        return samples_[i].follows && samples_[i].placed && samples_[i - 1].placed;
    }
    void note(std::size_t i, FindingKind kind, bool found) {
        const std::size_t row = begin_ + i;
        if (row >= first_ && row < first_ + marks_.size()) marks_[row - first_].note(kind, found);
    }
    void mark(std::size_t from, std::size_t to, FindingKind kind) {
        for (std::size_t i = from; i <= to; ++i) note(i, kind, true);
    }

    std::size_t first_;
    std::span<Marks> marks_;
    std::size_t slowest_;
    std::size_t begin_ = 0;
    std::vector<Sample> samples_;
};

} // namespace

void checkMotion(const Study& study, std::size_t first, std::span<Marks> marks) {
    MotionWindow window(study, first, marks);
    window.findFlaps();
    window.findJumps();
    window.findJitter();
}

} // namespace flapscope
