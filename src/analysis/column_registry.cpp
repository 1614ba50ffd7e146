// Every column is defined here. To add a metric, add an entry with `counted` set.

#include "analysis/study.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

namespace flapscope {
namespace {

template <class T> double asNumber(T value) {
    if constexpr (std::is_enum_v<T>) {
        return static_cast<double>(static_cast<std::underlying_type_t<T>>(value));
    } else {
        return static_cast<double>(value);
    }
}
double asNumber(Said said) {
    return said == Said::Nothing ? notSaid : static_cast<double>(said == Said::Yes);
}
double asNumber(RoundedLength length) {
    return length.metres;
}
template <class T> double asNumber(const std::optional<T>& value) {
    return value ? asNumber(*value) : notSaid;
}

template <class Names> std::vector<std::string> labelsOf(const Names& names) {
    return {names.begin(), names.end()};
}

struct Entry {
    std::string name;
    ColumnType type;
    std::string meaning;
    std::vector<std::string> labels{};
    bool counted = false;
};
constexpr bool isMetric = true;

class Registry {
public:
    /// Without a study, the columns cannot be read.
    explicit Registry(const Study* study) : study_(study) {}

    std::vector<ColumnInfo> build() {
        addInputs();
        addOutcomes();
        addBoomLengths();
        addJudgements();
        if (study_ != nullptr) {
            for (const Column& column : study_->frames().otherColumns()) addLogKey(column);
        }
        return std::move(columns_);
    }

private:
    using Type = ColumnType;
    using S = const Study&;

    /// `value(study, row)` returns anything that asNumber takes.
    template <class Value> void add(Entry entry, bool present, Value value) {
        const auto read = [study = study_, present, value](std::size_t first, std::span<double> values) {
            if (!present) std::ranges::fill(values, notSaid);
            for (std::size_t i = 0; present && i < values.size(); ++i) values[i] = asNumber(value(*study, first + i));
        };
        const std::string unit = entry.type == Type::Float ? "m" : (entry.name == "t" ? "s" : "");
        columns_.push_back({std::move(entry.name), entry.type, unit, std::move(entry.meaning), std::move(entry.labels),
                            read, entry.counted, !present});
    }

    template <class T> void addField(Entry entry, Field<T> field) {
        add(std::move(entry), has(field), [field](S s, std::size_t row) { return s.frames().get(field, row); });
    }

    /// Three columns, NAME_x to NAME_z, from `point(study, row)`, which returns an optional Vec3.
    template <class Point>
    void addPoint(const std::string& name, const std::string& meaning, bool present, Point point) {
        for (int axis = 0; axis < 3; ++axis) {
            add({fmt::format("{}_{}", name, "xyz"[axis]), Type::Float, meaning}, present,
                [axis, point](S s, std::size_t row) {
                    const std::optional<Vec3> value = point(s, row);
                    return value ? (*value)[axis] : notSaid;
                });
        }
    }

    /// `value(frame, study, row)` is asked only of frames that were run.
    template <class Value> void addReplayed(Entry entry, Value value) {
        entry.name = "replayed." + entry.name;
        add(std::move(entry), hasWorld(), [value](S s, std::size_t row) {
            const ReplayedFrame* frame = s.replayed(row);
            return frame != nullptr ? asNumber(value(*frame, s, row)) : notSaid;
        });
    }

    /// recorded.NAME, replayed.NAME and the bare NAME.
    template <class Recorded, class Replayed>
    void addBoth(const Entry& entry, bool logged, Recorded recorded, Replayed replayed) {
        Entry ofClient = entry;
        ofClient.name = "recorded." + entry.name;
        add(ofClient, logged, recorded);
        addReplayed(entry, replayed);
        addMerged(entry.name, columns_[columns_.size() - 2], columns_.back());
    }

    void addMerged(const std::string& name, const ColumnInfo& first, const ColumnInfo& second) {
        ColumnInfo merged = first;
        merged.name = name;
        merged.counted = false;
        merged.merged = true;
        merged.empty = first.empty && second.empty;
        merged.read = [preferred = first.read, other = second.read](std::size_t row, std::span<double> values) {
            preferred(row, values);
            if (std::ranges::all_of(values, isSaid)) return;
            std::vector<double> others(values.size());
            other(row, others);
            for (std::size_t i = 0; i < values.size(); ++i) values[i] = isSaid(values[i]) ? values[i] : others[i];
        };
        columns_.push_back(std::move(merged));
    }

    void addInputs() {
        add({"frame", Type::Integer, "frame number"}, true, [](S s, std::size_t row) { return s.frameNumber(row); });
        addField({"t", Type::Double, "time"}, field::time);
        add({"run", Type::Integer, "which run of the client, from 1"}, true,
            [](S s, std::size_t row) { return s.scene().sequence.runOf(row); });
        addField({"line", Type::Integer, "the frame's first line in the log"}, field::line);
        addField({"player_cell", Type::Cell, "the player's cell"}, field::cell);
        addPoint("player", "the player's feet", hasPivot(),
                 [](S s, std::size_t row) { return recordedFeet(s.frames(), row); });
        addPoint("pivot", "where the boom starts", hasPivot(), [](S s, std::size_t row) {
            const auto pivot = recordedPivot(s.frames(), row);
            return pivot ? std::optional(pivot->at) : std::nullopt;
        });
        addPoint("sought", "the sought eye: logged, reconstructed or simulated", hasPivot() || has(field::sought),
                 [](S s, std::size_t row) {
                     const auto logged = s.frames().get(field::sought, row);
                     const auto input = logged && !s.options().closedLoop ? std::nullopt : s.input(row);
                     return input ? std::optional(input->sought + s.offset(row)) : logged;
                 });
        addField({"root", Type::Cell, "the renderer's root cell"}, field::root);
        addField({"ok", Type::Flag, "the client's sweep succeeded"}, field::ok);
    }

    void addOutcomes() {
        using R = const ReplayedFrame&;
        const auto logged = [](auto field) {
            return [field](S s, std::size_t row) { return s.frames().get(field, row); };
        };
        const auto member = [](auto pointer) { return [pointer](R frame, S, std::size_t) { return frame.*pointer; }; };
        addBoth(
            {"eye_in_root", Type::Flag, "the root, else the player's cell, holds the eye (indoors only)", {}, isMetric},
            has(field::eyeInRoot), logged(field::eyeInRoot), member(&ReplayedFrame::eyeInRoot));
        addBoth(
            {"void", Type::Flag, "the viewer cell is 0", {}, isMetric}, has(field::viewerCell),
            [](S s, std::size_t row) {
                const auto cell = s.frames().get(field::viewerCell, row);
                return cell ? std::optional(*cell == CellId::None) : std::nullopt;
            },
            [](R frame, S, std::size_t) { return frame.viewerCell == CellId::None; });
        addBoth(
            {"collided", Type::Flag, "the sweep was stopped", {}, isMetric},
            has(field::collided) || has(field::pulledIn),
            [](S s, std::size_t row) { return recordedCollided(s.frames(), row); }, member(&ReplayedFrame::collided));
        addBoth(
            {"branch", Type::Choice, "the way through update_viewer", labelsOf(branchNames), isMetric}, true,
            [](S s, std::size_t row) { return recordedBranch(s.frames(), row); }, member(&ReplayedFrame::branch));
        addField({"recorded.terrain", Type::Text, "the renderer's terrain mode",
                  study_ != nullptr ? study_->frames().column(field::terrain).labels : std::vector<std::string>{},
                  isMetric},
                 field::terrain);
        addMerged("terrain", columns_.back(), columns_.back());
        addReplayed({"stale_cell", Type::Flag, "the viewer cell does not hold the eye", {}, isMetric},
                    member(&ReplayedFrame::staleCell));
        addMerged("stale_cell", columns_.back(), columns_.back());
        addReplayed({"ending", Type::Choice, "how the sweep ended", labelsOf(endingNames), isMetric},
                    [](R frame, S, std::size_t) {
                        return frame.branch == Branch::Sweep ? std::optional(frame.ending) : std::nullopt;
                    });
        addMerged("ending", columns_.back(), columns_.back());
        addBoth({"start_cell", Type::Cell, "the cell in which the sweep began"}, has(field::start),
                logged(field::start), member(&ReplayedFrame::startCell));
        addBoth({"viewer_cell", Type::Cell, "the eye's cell; 0 is the void"}, has(field::viewerCell),
                logged(field::viewerCell), member(&ReplayedFrame::viewerCell));
        for (int axis = 0; axis < 3; ++axis) {
            addBoth(
                {fmt::format("eye_{}", "xyz"[axis]), Type::Float, "the published eye"}, has(field::eye),
                [axis](S s, std::size_t row) {
                    const auto eye = s.frames().get(field::eye, row);
                    return eye ? (*eye)[axis] : notSaid;
                },
                [axis](R frame, S, std::size_t) { return frame.eye[axis]; });
        }
    }

    void addBoomLengths() {
        using R = const ReplayedFrame&;
        const bool anyLength = hasPivot() || has(field::desiredBack) || has(field::eyeBack) || has(field::pulledIn);
        const auto desired = [](S s, std::size_t row) {
            const auto input = s.options().closedLoop ? s.input(row) : std::nullopt;
            return input ? glm::distance(input->pivot, input->sought) : asNumber(recordedDesiredBack(s.frames(), row));
        };
        const auto reached = [](R frame, S s, std::size_t row) {
            return glm::distance(recordedPivot(s.frames(), row)->at, frame.eye);
        };
        add({"desired_back", Type::Float, "pivot to sought eye"}, anyLength, desired);
        addBoth(
            {"eye_back", Type::Float, "pivot to eye"}, anyLength,
            [](S s, std::size_t row) { return recordedEyeBack(s.frames(), row); }, reached);
        addBoth(
            {"pulled_in", Type::Float, "desired_back minus eye_back"}, anyLength,
            [](S s, std::size_t row) -> float {
                if (const auto logged = s.frames().get(field::pulledIn, row)) return *logged;
                return static_cast<float>(asNumber(recordedDesiredBack(s.frames(), row)) -
                                          asNumber(recordedEyeBack(s.frames(), row)));
            },
            [desired, reached](R frame, S s, std::size_t row) {
                return static_cast<float>(desired(s, row) - reached(frame, s, row));
            });
    }

    void addJudgements() {
        std::vector<std::string> reasonNames;
        reasonNames.reserve(reasons.size());
        for (const ReasonInfo& reason : reasons) reasonNames.emplace_back(reason.name);
        add({"input", Type::Choice, "how much of the sweep's input the frame holds", labelsOf(inputKindNames)}, true,
            [](S s, std::size_t row) { return s.inputKind(row); });
        add({"verdict", Type::Choice, "the client against the replay", labelsOf(verdictNames)}, true,
            [](S s, std::size_t row) { return verdictOf(s.reason(row)); });
        add({"reason", Type::Choice, "why the frame got that verdict", reasonNames}, true,
            [](S s, std::size_t row) { return s.reason(row); });
        add({"eye_error", Type::Float, "recorded eye to replayed eye"}, hasWorld() && has(field::eye),
            [](S s, std::size_t row) {
                const auto eye = s.frames().get(field::eye, row);
                return eye && s.replayed(row) != nullptr ? glm::distance(*eye, s.replayed(row)->eye) : notSaid;
            });
        add({"finding", Type::LabelSet, "the frame's findings; == asks for one of them", labelsOf(findingNames)}, true,
            [](S s, std::size_t row) { return s.marks(row).found; });
        add({"fault", Type::Flag, "a finding of one of the first five kinds"}, true, [](S s, std::size_t row) {
            const Marks marks = s.marks(row);
            if ((marks.found & faultKinds) != 0) return 1.0;
            return (marks.checked & bitOf(FindingKind::ThroughWall)) != 0 ? 0.0 : notSaid;
        });
    }

    void addLogKey(const Column& column) {
        const auto isTaken = [&](const std::string& name) {
            return std::ranges::any_of(columns_,
                                       [&](const ColumnInfo& c) { return foldedName(c.name) == foldedName(name); });
        };
        const bool reserved = equalsIgnoringCase(column.name, "and") || equalsIgnoringCase(column.name, "or") ||
                              equalsIgnoringCase(column.name, "not");
        const bool clashes = reserved || isTaken(column.name + (column.kind == ValueKind::Point ? "_x" : ""));
        const std::string name = (clashes ? "log." : "") + column.name;
        const std::string meaning = "a key of the log that flapscope does not know";
        const auto addAs = [&]<class T>(Type type, T /*example*/) {
            add({name, type, meaning, column.kind == ValueKind::Branch ? labelsOf(branchNames) : column.labels},
                column.isUsed(), [&column](S, std::size_t row) { return column.get<T>(row); });
        };
        const std::size_t firstAdded = columns_.size();
        switch (column.kind) {
        case ValueKind::Flag: addAs(Type::Flag, bool{}); break;
        case ValueKind::Branch: addAs(Type::Choice, Branch{}); break;
        case ValueKind::Cell: addAs(Type::Cell, CellId{}); break;
        case ValueKind::Length: addAs(Type::Float, float{}); break;
        case ValueKind::Number: addAs(Type::Double, double{}); break;
        case ValueKind::Count: addAs(Type::Integer, std::uint64_t{}); break;
        case ValueKind::Text: addAs(Type::Text, TextCode{}); break;
        case ValueKind::Point:
            addPoint(name, meaning, column.isUsed(), [&column](S, std::size_t row) { return column.get<Vec3>(row); });
            break;
        }
        for (std::size_t i = firstAdded; i < columns_.size(); ++i) columns_[i].unit.clear();
    }

    template <class T> [[nodiscard]] bool has(Field<T> field) const {
        return study_ != nullptr && study_->frames().column(field).isUsed();
    }
    [[nodiscard]] bool hasPivot() const { return has(field::player) || has(field::pivot); }
    [[nodiscard]] bool hasWorld() const { return study_ != nullptr && study_->world() != nullptr; }

    const Study* study_;
    std::vector<ColumnInfo> columns_;
};

} // namespace

Columns Columns::of(const Study& study) {
    Columns columns;
    columns.columns_ = Registry(&study).build();
    return columns;
}

Columns Columns::described() {
    Columns columns;
    columns.columns_ = Registry(nullptr).build();
    return columns;
}

} // namespace flapscope
