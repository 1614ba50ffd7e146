#include "capture/flap_pairing.hpp"

#include "capture/consistency.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace flapscope {
namespace {

/// The column that gives each field on one tag, or null.
using TagFields = std::array<const Column*, field::count>;
using FlapFields = std::array<TagFields, flapTags.size()>;

FlapFields fieldsByTag(const LoggedKeys& keys) {
    FlapFields fields{};
    for (const bool strict : {false, true}) {
        for (const LoggedKey& key : keys.all) {
            if (key.rule.hasKind() && key.rule.isStrict() == strict)
                fields[indexOf(key.tag)][key.rule.field] = &key.column;
        }
    }
    return fields;
}

/// Asks each [flap-sweep] line that stands between two [flap-cam] lines which of them it fits better.
class OrderVote {
public:
    explicit OrderVote(const FlapFields& fields)
        : sweep_(fields[indexOf(Tag::Sweep)]), cam_(fields[indexOf(Tag::Cam)]) {}

    void count(const LogLines& lines) {
        constexpr std::uint64_t enough = 1000;
        Tag previous = Tag::Flap;
        bool sawCam = false;
        Row between = RowMap::nowhere;
        lines.forEachProbeLine([&](const ProbeLine& line) {
            if (line.tag == Tag::Sweep) {
                beginsWithSweep = beginsWithSweep || !sawCam;
                between = previous == Tag::Cam && !line.malformed ? line.row : RowMap::nowhere;
            } else if (line.tag == Tag::Cam) {
                if (between != RowMap::nowhere && !line.malformed) vote(between, line.row - 1, line.row);
                between = RowMap::nowhere;
                sawCam = true;
            }
            if (line.tag <= Tag::Cam) previous = line.malformed ? Tag::Flap : line.tag;
            return sweepFirst + camFirst < enough;
        });
    }

    std::uint64_t sweepFirst = 0;
    std::uint64_t camFirst = 0;
    bool beginsWithSweep = false;

private:
    void vote(Row sweep, Row camBefore, Row camAfter) {
        const auto differs = [&](const Column* column) {
            if (column == nullptr) return false;
            const std::size_t width = widthOf(column->kind);
            return std::memcmp(&column->bytes[camBefore * width], &column->bytes[camAfter * width], width) != 0;
        };
        if (std::ranges::none_of(cam_, differs)) return;
        const auto before = checks(sweep, camBefore);
        const auto after = checks(sweep, camAfter);
        int lead = 0;
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (before[i].has_value() && after[i].has_value()) lead += int{after[i] == true} - int{before[i] == true};
        }
        sweepFirst += lead > 0 ? 1 : 0;
        camFirst += lead < 0 ? 1 : 0;
    }

    [[nodiscard]] std::array<std::optional<bool>, field::count + 4> checks(Row sweep, Row cam) const {
        std::array<std::optional<bool>, field::count + 4> results;
        FrameFields frame;
        for (std::size_t index = 0; index < field::count; ++index) {
            frame.offer(index, sweep_[index], sweep);
            frame.offer(index, cam_[index], cam);
            if (sweep_[index] != nullptr && cam_[index] != nullptr) {
                results[index] = sameValue(*sweep_[index], sweep, *cam_[index], cam);
            }
        }
        std::ranges::copy(
            std::array{feetFitPivot(frame), eyeFitsDistance(frame), soughtFitsDistance(frame), rootFitsCells(frame)},
            results.begin() + field::count);
        return results;
    }

    const TagFields& sweep_;
    const TagFields& cam_;
};

/// The tag whose line opens a frame.
Tag chooseOpener(const LogLines& lines, const FlapFields& fields, LoggedKeys& keys) {
    const auto isNumbered = [&](Tag tag) { return fields[indexOf(tag)][field::frame.index] != nullptr; };
    const bool hasSweep = lines[Tag::Sweep].rows > 0;
    const bool hasCam = lines[Tag::Cam].rows > 0;
    if (!hasSweep || !hasCam) {
        const Tag only = hasSweep ? Tag::Sweep : hasCam ? Tag::Cam : Tag::Flap;
        keys.notes.push_back(isNumbered(only)
                                 ? "Consecutive lines with one frame number make a frame."
                                 : fmt::format("Each {} line opens a frame, counted from 0.", nameOf(only)));
        return only;
    }
    OrderVote votes(fields);
    votes.count(lines);
    // A root that is neither logged cell votes both ways about equally, so a bare majority shows nothing.
    const bool camIsShown = votes.camFirst > 3 * votes.sweepFirst + (votes.beginsWithSweep ? 1 : 0);
    const bool sweepIsShown = votes.sweepFirst > 3 * votes.camFirst;
    const Tag opener = camIsShown ? Tag::Cam : Tag::Sweep;
    const auto [fewer, more] = std::minmax(votes.sweepFirst, votes.camFirst);
    if (isNumbered(Tag::Sweep) && isNumbered(Tag::Cam)) {
        keys.notes.emplace_back("Consecutive lines with one frame number make a frame.");
    } else if (camIsShown || sweepIsShown) {
        keys.notes.push_back(fmt::format("Each {} line opens a frame, and the next {} line joins it. The fields of the "
                                         "two show that order, by {} to {}.",
                                         nameOf(opener), nameOf(camIsShown ? Tag::Sweep : Tag::Cam),
                                         counted(more, "frame"), grouped(fewer)));
    } else {
        keys.notes.emplace_back("Each [flap-sweep] line opens a frame, and the next [flap-cam] line joins it. That "
                                "order is assumed: the fields of the two do not show it.");
        if (fewer > 1) {
            keys.warnings.push_back(fmt::format("{}: it is unclear whether [flap-sweep] or [flap-cam] comes first in "
                                                "a frame, so some may be paired wrongly; print frame= on both",
                                                keys.name));
        }
    }
    return opener;
}

class FrameCutter {
public:
    FrameCutter(const LogLines& lines, const FlapFields& fields, Tag opener) : fields_(fields), opener_(opener) {
        std::size_t most = 0;
        for (const Tag tag : flapTags) {
            maps_[indexOf(tag)].frameOf.resize(lines[tag].rows);
            most += lines[tag].rows;
        }
        firstLines_.resize(most * sizeof(std::uint64_t)); // Pages that stay untouched cost nothing.
        numbers_.resize(most * sizeof(std::uint64_t));
    }

    void add(const ProbeLine& line) {
        const Column* numbers = fields_[indexOf(line.tag)][field::frame.index];
        const auto number = numbers == nullptr ? std::nullopt : numbers->get<std::uint64_t>(line.row);
        if (opens(line, number)) close();
        if (tagsSeen_ == 0) firstLine_ = line.number;
        if (line.tag != Tag::Flap && hasSeen(line.tag) && !line.malformed) ++repeats;
        if (!number_) number_ = number;
        tagsSeen_ |= 1U << indexOf(line.tag);
        hasSoundLine_ = hasSoundLine_ || !line.malformed;
        maps_[indexOf(line.tag)].frameOf[line.row] = line.malformed ? RowMap::nowhere : frames_;
    }

    Pairing finish() {
        close();
        Pairing pairing{FrameTable(frames_), std::move(maps_)};
        firstLines_.resize(frames_ * sizeof(std::uint64_t));
        numbers_.resize(frames_ * sizeof(std::uint64_t));
        pairing.frames.columns()[field::line.index].bytes = std::move(firstLines_);
        pairing.frames.columns()[field::frame.index].bytes = std::move(numbers_);
        for (RowMap& map : pairing.maps) {
            Row expected = 0;
            map.isIdentity = map.frameOf.size() == frames_ &&
                             std::ranges::all_of(map.frameOf, [&](Row frame) { return frame == expected++; });
        }
        return pairing;
    }

    std::uint64_t repeats = 0; ///< Sweep or cam lines that joined a frame which already had one.

private:
    [[nodiscard]] bool hasSeen(Tag tag) const { return (tagsSeen_ >> indexOf(tag) & 1U) != 0; }

    [[nodiscard]] bool opens(const ProbeLine& line, std::optional<std::uint64_t> number) const {
        if (number && number_) {
            const Column* cuts = fields_[indexOf(line.tag)][field::cut.index];
            return number != number_ || (hasSeen(line.tag) && cuts != nullptr && cuts->get<bool>(line.row) == true);
        }
        if (line.tag == opener_) return hasSeen(opener_) || hasSeen(Tag::Sweep) || hasSeen(Tag::Cam);
        return line.tag != Tag::Flap && hasSeen(line.tag);
    }

    /// A frame of malformed lines alone is left out, but uses up its number.
    void close() {
        if (hasSoundLine_) {
            const std::uint64_t number = number_.value_or(counted_);
            std::memcpy(&firstLines_[frames_ * sizeof firstLine_], &firstLine_, sizeof firstLine_);
            std::memcpy(&numbers_[frames_ * sizeof number], &number, sizeof number);
            ++frames_;
        }
        counted_ += tagsSeen_ != 0 ? 1 : 0;
        tagsSeen_ = 0;
        hasSoundLine_ = false;
        number_.reset();
    }

    const FlapFields& fields_;
    Tag opener_;
    std::array<RowMap, flapTags.size()> maps_;
    BigVector<std::uint8_t> firstLines_;
    BigVector<std::uint8_t> numbers_;
    Row frames_ = 0;
    std::uint64_t counted_ = 0;

    unsigned tagsSeen_ = 0;
    bool hasSoundLine_ = false;
    std::uint64_t firstLine_ = 0;
    std::optional<std::uint64_t> number_;
};

} // namespace

Pairing pairFlapLines(const LogLines& lines, LoggedKeys& keys) {
    const FlapFields fields = fieldsByTag(keys);
    FrameCutter cutter(lines, fields, chooseOpener(lines, fields, keys));
    lines.forEachProbeLine([&](const ProbeLine& line) {
        if (isFlapTag(line.tag)) cutter.add(line);
        return true;
    });
    if (cutter.repeats > 0) {
        keys.warnings.push_back(fmt::format("{}: {} had the tag and frame number of the line before, and joined its "
                                            "frame; where they differ, the first value is used",
                                            keys.name, counted(cutter.repeats, "line")));
    }
    return cutter.finish();
}

} // namespace flapscope
