#include "base/error.hpp"
#include "base/text.hpp"
#include "capture/capture.hpp"
#include "capture/flapz.hpp"
#include "capture/log_syntax.hpp"
#include "capture/text_blocks.hpp"

#include <algorithm>

namespace flapscope {
namespace {

/// Picks one frame's lines from those that start with its first.
class FrameLines {
public:
    /// False once the frame has ended.
    bool add(std::string_view line) {
        constexpr std::size_t mostLines = 32;
        constexpr std::size_t longestLine = 4096;
        const auto found = findTag(line);
        if (!found) return !lines.empty();
        if (lines.empty()) isFlapFrame_ = isFlapTag(found->tag);
        if (isFlapTag(found->tag) != isFlapFrame_) return true;
        if (std::exchange(seen_[indexOf(found->tag)], true) && found->tag != Tag::Flap) return false;
        lines.push_back(excerpt(withoutTrailingBlanks(line), longestLine));
        return lines.size() < mostLines;
    }

    std::vector<std::string> lines;

private:
    std::array<bool, tagNames.size()> seen_{};
    bool isFlapFrame_ = false;
};

std::vector<std::string> readFrameLines(ByteSource& source, std::uint64_t first, std::uint64_t end) {
    TextBlocks blocks(source);
    FrameLines frame;
    std::uint64_t number = 0;
    for (TextBlock block; blocks.next(block);) {
        block.stripEscapes();
        for (std::string_view text = block.view(); !text.empty();) {
            const std::string_view line = text.substr(0, text.find('\n'));
            text.remove_prefix(line.size() + 1);
            if (++number >= first && (number == end || !frame.add(line))) return frame.lines;
        }
    }
    return frame.lines;
}

} // namespace

std::vector<std::string> sourceLines(const Capture& capture, std::size_t row) {
    std::error_code ignored;
    const auto first = capture.frames.get(field::line, row);
    if (!first || capture.path == "-" || !std::filesystem::is_regular_file(capture.path, ignored)) return {};
    const auto next = row + 1 < capture.frames.size() ? capture.frames.get(field::line, row + 1) : std::nullopt;
    try {
        ByteSource source(capture.path);
        if (startsFlapz(source.start())) return {};
        return readFrameLines(source, *first, next ? std::max(*next, *first + 1) : 0);
    } catch (const InputError&) {
        return {}; // The log has been replaced since it was read.
    }
}

} // namespace flapscope
