#include "capture/flap_frames.hpp"

#include "capture/consistency.hpp"
#include "capture/flap_pairing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace flapscope {
namespace {

bool isGuess(const LoggedKey& key) {
    return key.rule.source == KeyRule::Source::Guessed;
}

bool outranks(const LoggedKey& a, const LoggedKey& b) {
    return std::tie(a.rule.source, a.rule.rank, a.tag) < std::tie(b.rule.source, b.rule.rank, b.tag);
}

bool shareALine(const LoggedKey& a, const LoggedKey& b) {
    for (std::size_t row = 0; a.tag == b.tag && row < a.column.rows(); ++row) {
        if (a.column.has(row) && b.column.has(row)) return true;
    }
    return false;
}

/// A line that has both `eye` and `out` means two things by them. So does a log with both `frame` and `tick`.
void separateRivals(LoggedKeys& keys) {
    for (LoggedKey& key : keys.all) {
        for (const LoggedKey& rival : keys.all) {
            if (!key.rule.hasKind() || !rival.gives(key.rule.field) || !outranks(rival, key)) continue;
            const bool countsFrames = key.gives(field::frame.index) && isGuess(key) && !isGuess(rival);
            if (countsFrames || shareALine(key, rival))
                key.keepApart(fmt::format("{} is used instead", rival.summary.key));
        }
    }
}

/// A tick that stays the same over several sweeps counts something slower than frames.
void separateSlowTicks(LoggedKeys& keys) {
    const auto isTick = [](const LoggedKey& key) { return isGuess(key) && key.gives(field::frame.index); };
    const auto slow = std::ranges::find_if(keys.all, [&](const LoggedKey& key) {
        if (!isTick(key) || key.tag == Tag::Flap) return false;
        std::size_t repeats = 0;
        for (std::size_t row = 1; row < key.column.rows(); ++row) {
            repeats += sameValue(key.column, row - 1, key.column, row) == true ? 1 : 0;
        }
        return repeats * 10 > key.column.rows();
    });
    if (slow == keys.all.end()) return;
    keys.warn(*slow, "repeats from line to line, so it was not taken for the frame number");
    for (LoggedKey& key : keys.all) {
        if (isTick(key)) key.keepApart("it repeats, so it is no frame number");
    }
}

/// Gives 0174 the landblock of the log's full ids, if they all have the same.
void completeShortIds(LoggedKeys& keys) {
    const auto forEachId = [&](auto visit) {
        for (LoggedKey& key : keys.all) {
            if (!key.rule.hasKind() || key.rule.kind != ValueKind::Cell) continue;
            for (std::size_t row = 0, rows = key.column.rows(); row < rows; ++row) {
                visit(key.column.get<CellId>(row).value_or(CellId::None), key.column, row);
            }
        }
    };
    bool anyShort = false;
    forEachId([&](CellId id, Column&, std::size_t) { anyShort |= isShortId(id); });
    if (!anyShort) return;
    std::set<LandblockId> blocks;
    forEachId([&](CellId id, Column&, std::size_t) {
        if (!lacksLandblock(id)) blocks.insert(landblockOf(id));
    });
    if (blocks.size() != 1) {
        keys.warnings.push_back(fmt::format("{}: some cell ids lack their landblock, as in 0174, and the log names {}; "
                                            "print all eight digits",
                                            keys.name, blocks.empty() ? "none" : "several"));
        return;
    }
    forEachId([&](CellId id, Column& column, std::size_t row) {
        if (isShortId(id)) column.set(row, cellIn(*blocks.begin(), raw(id)));
    });
    keys.notes.push_back(fmt::format("Short cell ids were put in landblock {}.", hexId(*blocks.begin())));
}

std::optional<bool> guessFits(const LoggedKey& key, const FrameTable& frames, std::size_t row) {
    if (!key.column.has(row)) return std::nullopt;
    if (const auto same = sameValue(key.column, row, frames.columns()[key.rule.field], row)) return same;
    if (key.rule.kind != ValueKind::Point) return std::nullopt;
    FrameFields frame;
    frame.offer(key.rule.field, &key.column, row);
    for (std::size_t index = 0; index < field::count; ++index) frame.offer(index, &frames.columns()[index], row);
    if (key.gives(field::sought.index)) return soughtFitsDistance(frame);
    const auto feetFit = key.gives(field::player.index) ? feetFitPivot(frame) : std::nullopt;
    return feetFit ? feetFit : eyeFitsDistance(frame);
}

/// Drops a guessed synonym that most frames contradict, judging by an even sample of a long log.
void checkGuess(LoggedKey& key, const FrameTable& frames, LoggedKeys& keys) {
    constexpr std::size_t sampleSize = 10'000;
    std::uint64_t checked = 0;
    std::uint64_t against = 0;
    // An odd step cannot keep missing a line that is printed every second or fourth frame.
    for (std::size_t row = 0; row < frames.size(); row += frames.size() / sampleSize | 1U) {
        const auto fits = guessFits(key, frames, row);
        checked += fits.has_value() ? 1 : 0;
        against += fits == false ? 1 : 0;
    }
    if (against * 2 <= checked) return;
    const std::string& name = frames.columns()[key.rule.field].name;
    keys.warn(key, fmt::format("is dropped: as {} it contradicts the other fields in {} of {} checked. If it is that, "
                               "add --map {}={}",
                               name, grouped(against), counted(checked, "frame"), key.summary.key, name));
    key.drop(fmt::format("as {} it contradicts the other fields", name));
}

void fillFields(FrameTable& frames, LoggedKeys& keys) {
    std::vector<LoggedKey*> givers;
    for (LoggedKey& key : keys.all) {
        if (key.rule.hasKind()) givers.push_back(&key);
    }
    // Guesses come last, each checked against what is there by then. The sought eye's check needs the most.
    const auto turn = [](const LoggedKey* key) {
        const bool sought = key->gives(field::sought.index);
        return std::tuple(isGuess(*key), sought, key->rule.field, key->rule.source, key->rule.rank, key->tag);
    };
    std::ranges::stable_sort(givers, {}, turn);
    for (LoggedKey* key : givers) {
        Column& column = frames.columns()[key->rule.field];
        const bool isPlaced = key->gives(field::frame.index); // By the pairing.
        if (isGuess(*key) && !isPlaced) checkGuess(*key, frames, keys);
        if (!key->rule.hasKind()) continue;
        key->summary.takenFor = column.name;
        if (!isPlaced) overlay(column, std::move(key->column));
    }
    for (Column& column : frames.columns()) tidy(column);
}

/// The client's normal is zero when nothing was hit.
void collidedFromNormal(FrameTable& frames, LoggedKeys& keys) {
    if (frames.column(field::collided).isUsed()) return;
    for (const Column& normals : frames.otherColumns()) {
        if (normals.kind != ValueKind::Point || keyId(normals.name) != "collnorm") continue;
        for (std::size_t row = 0; row < frames.size(); ++row) {
            if (const auto normal = normals.get<Vec3>(row)) frames.set(field::collided, row, *normal != Vec3(0));
        }
        keys.notes.push_back(fmt::format("A frame counts as collided where {} is not zero.", normals.name));
    }
}

} // namespace

FrameTable framesFromFlapLines(const LogLines& lines, LoggedKeys& keys) {
    for (LoggedKey& key : keys.all) {
        if (!isFlapTag(key.tag)) key.drop("the flap lines are used instead");
    }
    separateRivals(keys);
    separateSlowTicks(keys);
    completeShortIds(keys);
    Pairing pairing = pairFlapLines(lines, keys);
    FrameTable& frames = pairing.frames;
    lines.checkProportion(lines.tableSize(frames.size()));
    for (LoggedKey& key : keys.all) {
        if (key.rule.source == KeyRule::Source::Ignored) continue;
        key.column = spreadOverFrames(std::move(key.column), pairing.maps[indexOf(key.tag)], frames.size());
    }
    fillFields(frames, keys);
    keys.addOtherColumns(frames);
    collidedFromNormal(frames, keys);
    return std::move(frames);
}

} // namespace flapscope
