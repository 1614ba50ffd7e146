#include "capture/log_reader.hpp"

#include "base/error.hpp"
#include "capture/flap_frames.hpp"
#include "capture/log_damage.hpp"
#include "capture/log_parser.hpp"
#include "capture/resolve_frames.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

namespace flapscope {
namespace {

/// Each thread reads a block, parses it, and appends whatever blocks are next in order.
class LineReader {
public:
    LineReader(ByteSource& source, TextBlocks& blocks, const KeyRules& rules, const Progress& progress)
        : source_(source), blocks_(blocks), rules_(rules), progress_(progress) {}

    LogLines read() {
        parallelFor(static_cast<std::size_t>(threadCount()), [this](std::size_t /*thread*/) {
            try {
                for (TextBlock block; !failed_ && readBlock(block);) continue;
            } catch (...) {
                failed_ = true;
                throw;
            }
        });
        if (!lastLine_.empty()) namingFile(source_.name(), [this] { addLastLine(); });
        return std::move(lines_);
    }

private:
    bool readBlock(TextBlock& block) {
        std::unique_lock reading(readMutex_);
        if (!blocks_.next(block)) return false;
        const std::size_t index = blocksRead_++;
        const double fraction = source_.fractionRead();
        reading.unlock();

        if (progress_) progress_("read", fraction);
        block.stripEscapes();
        if (block.unterminated) {
            lastLine_ = block.view();
            return false;
        }
        namingFile(source_.name(), [&] { deliver(index, parseLines(block.view(), block.nextLine, rules_), fraction); });
        return true;
    }

    void deliver(std::size_t index, LogLines parsed, double fraction) {
        const std::scoped_lock lock(appendMutex_);
        waiting_.emplace(index, std::pair(std::move(parsed), source_.size() && fraction > 0 ? 1 / fraction : 2.0));
        while (!failed_ && !waiting_.empty() && waiting_.begin()->first == blocksAppended_) {
            const auto next = waiting_.extract(waiting_.begin());
            lines_.append(next.mapped().first, next.mapped().second);
            ++blocksAppended_;
        }
    }

    /// Only the lines before it can show whether a line without an end is whole.
    void addLastLine() {
        std::string_view items = lastLine_;
        std::optional<Tag> tag;
        while (const auto found = findTag(items)) {
            tag = found->tag;
            items.remove_prefix(found->end);
        }
        const bool isCut = tag && (source_.endedEarly() || isCutOff(items, lines_[*tag]));
        lines_.append(parseLines(lastLine_, {}, rules_, isCut), 1);
    }

    ByteSource& source_;
    TextBlocks& blocks_;
    const KeyRules& rules_;
    const Progress& progress_;
    std::atomic<bool> failed_{false};

    std::mutex readMutex_;
    std::size_t blocksRead_ = 0;
    std::string lastLine_;

    std::mutex appendMutex_;
    std::map<std::size_t, std::pair<LogLines, double>> waiting_; ///< With the growth expected after each.
    std::size_t blocksAppended_ = 0;
    LogLines lines_;
};

bool hasSoundLines(const LogLines& lines, Tag tag) {
    return !lines[tag].keys.empty();
}

[[noreturn]] void refuseWithoutProbes(const std::string& name, const LogLines& lines) {
    if (lines[Tag::Swept].rows > 0) {
        refuse("{}: it has [cell-swept] lines but no [resolve] lines, which hold the camera's start and target. "
               "Record again with ACDREAM_PROBE_RESOLVE=1 as well",
               name);
    }
    if (lines.playerRecords > 0) {
        refuse("{}: this is an ACDREAM_CAPTURE_RESOLVE file, which holds only the player's moves and no camera sweep. "
               "Record the client's output with ACDREAM_PROBE_RESOLVE=1 and ACDREAM_PROBE_SWEPT=1 instead",
               name);
    }
    const std::string_view hint = lines.wideLines > 0
                                      ? "It seems to be UTF-16 without a byte-order mark; save it as UTF-8"
                                      : "Record with ACDREAM_PROBE_FLAP=1, or with ACDREAM_PROBE_RESOLVE=1 and "
                                        "ACDREAM_PROBE_SWEPT=1 (docs/recording.md)";
    refuse("{}: no probe lines {}; expected [flap-sweep], [flap-cam], [flap] or [resolve], followed by key=value "
           "items. {}",
           name, lines.lines == 0 ? "(it is empty)" : "in its " + counted(lines.lines, "line"), hint);
}

std::vector<std::string> lineWarnings(const ByteSource& source, const LogLines& lines) {
    std::vector<std::string> warnings;
    const auto warn = [&](const std::string& text) { warnings.push_back(source.name() + text); };
    for (const auto& [line, message] : lines.problems) warn(fmt::format(":{}: {}", line, message));
    if (lines.malformed > lines.problems.size()) {
        warn(": and " + counted(lines.malformed - lines.problems.size(), "more malformed line"));
    }
    if (lines.wideLines > 0) {
        warn(fmt::format(": skipped {} in UTF-16, which the rest of the log is not; save each run to its own file",
                         counted(lines.wideLines, "probe line")));
    }
    if (source.endedEarly()) warn(": the compressed stream is cut off; the part before the cut was read");
    return warnings;
}

void summarise(ReadSummary& summary, const LogLines& lines, const LoggedKeys& keys, const KeyRules& rules) {
    summary.lines = lines.lines;
    summary.ignored = lines.ignored;
    summary.malformed = lines.malformed;
    for (std::size_t index = 0; index < tagNames.size(); ++index) {
        if (lines.tags[index].rows == 0) continue;
        summary.tags.push_back({std::string(tagNames[index]), lines.tags[index].rows});
        for (const LoggedKey& key : keys.all) {
            if (indexOf(key.tag) == index) summary.tags.back().keys.push_back(key.summary);
        }
    }
    summary.notes.insert(summary.notes.end(), keys.notes.begin(), keys.notes.end());
    summary.warnings.insert(summary.warnings.end(), keys.warnings.begin(), keys.warnings.end());
    for (const auto& mapping : rules.mapped()) {
        const auto isMapped = [&](const LoggedKey& key) { return isFlapTag(key.tag) && key.id == mapping.first; };
        if (std::ranges::any_of(keys.all, isMapped)) continue;
        summary.warnings.push_back(
            fmt::format("{}: --map {} did nothing: no flap line gives that key", keys.name, mapping.second));
    }
}

} // namespace

Capture readLog(ByteSource& source, const ReadOptions& options, std::size_t blockSize) {
    const KeyRules rules(options.keyMap);
    TextBlocks blocks(source, blockSize);
    LogLines lines = LineReader(source, blocks, rules, options.progress).read();

    Capture capture;
    capture.name = source.name();
    capture.origin = lines.origin;
    ReadSummary& summary = capture.summary;
    summary.warnings = lineWarnings(source, lines);
    summary.notes.push_back(
        fmt::format("The text is {}{}.", blocks.encoding(), source.isPacked() ? ", compressed with zstd" : ""));

    const bool hasResolve = lines[Tag::Resolve].rows > 0;
    const bool hasFlap = std::ranges::any_of(flapTags, [&](Tag tag) { return lines[tag].rows > 0; });
    const bool flapSaysSomething = std::ranges::any_of(flapTags, [&](Tag tag) { return hasSoundLines(lines, tag); });
    if (!hasFlap && !hasResolve) refuseWithoutProbes(capture.name, lines);
    LoggedKeys keys(lines, capture.name);
    namingFile(capture.name, [&] {
        if (flapSaysSomething) {
            capture.frames = framesFromFlapLines(lines, keys);
            if (hasResolve) keys.notes.emplace_back("The [resolve] lines were not used, as there are flap lines.");
        } else if (hasResolve) {
            capture.frames = framesFromResolveLines(lines, keys, summary.otherSweeps);
        }
    });
    summarise(summary, lines, keys, rules);

    if (capture.frames.size() > 0) return capture;
    if (summary.otherSweeps > 0) {
        refuse("{}: no camera sweep among its {}. The client sweeps the camera only in third person, and not with "
               "ACDREAM_CAMERA_COLLIDE=0",
               capture.name, counted(summary.otherSweeps, "[resolve] sweep"));
    }
    refuse("{}: no probe line could be used{}{}", capture.name,
           summary.warnings.empty() ? "; expected key=value items after the tag" : "\n",
           joined(summary.warnings, "\n"));
}

} // namespace flapscope
