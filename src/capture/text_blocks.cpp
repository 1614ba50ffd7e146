#include "capture/text_blocks.hpp"

#include "base/error.hpp"

#include <algorithm>
#include <cstring>

namespace flapscope {
namespace {

/// An escape is ESC, '[', parameter bytes and one final byte (ECMA-48).
template <class Text> void eraseEscapes(Text& text) {
    const std::string_view all(text.data(), text.size());
    std::size_t kept = all.find('\x1B');
    if (kept == std::string_view::npos) return;
    for (std::size_t at = kept; at < all.size();) {
        if (all.substr(at).starts_with("\x1B[")) {
            at += 2;
            while (at < all.size() && all[at] >= '0' && all[at] <= '?') ++at;
            if (at < all.size() && all[at] >= '@' && all[at] <= '~') ++at;
        } else {
            text[kept++] = all[at++];
        }
    }
    text.resize(kept);
}

} // namespace

void TextBlock::stripEscapes() {
    eraseEscapes(text);
    eraseEscapes(nextLine);
}

TextBlocks::TextBlocks(ByteSource& source, std::size_t blockSize)
    : source_(source), blockSize_(blockSize), signature_(source.start()) {
    std::string mark(signature_.size, '\0');
    source_.read(mark.data(), mark.size());
    if (!signature_.isUtf8()) converter_.emplace(signature_.encoding);
}

bool TextBlocks::next(TextBlock& block) {
    constexpr std::size_t none = std::string_view::npos;
    block.text.assign(carried_.begin(), carried_.end());
    // The last whole line is held back, so that the block can be told what follows it.
    std::size_t cut = none;
    while (cut == none) {
        if (!ended_) readMore(block.text);
        const std::string_view text = block.view();
        const std::size_t last = text.rfind('\n');
        if (text.size() - (last + 1) > maxLineSize) {
            refuse("{}: it has a line longer than the limit of {} MB; is it a log?", source_.name(),
                   maxLineSize >> 20U);
        }
        if (ended_) {
            cut = last + 1;
        } else if (last != none && last > 0 && text.rfind('\n', last - 1) != none) {
            cut = text.rfind('\n', last - 1) + 1;
        }
    }
    block.unterminated = cut == 0 && !block.text.empty();
    if (block.unterminated) {
        block.text.push_back('\n');
        cut = block.text.size();
    }
    carried_ = block.view().substr(cut);
    block.nextLine = carried_.substr(0, carried_.find('\n'));
    block.text.resize(cut);
    return cut > 0;
}

void TextBlocks::readMore(BigVector<char>& text) {
    const std::size_t had = text.size();
    const std::size_t wanted = std::max(blockSize_, had / 2); // A long line is searched only a few times over.
    text.resize(had + wanted);
    const std::size_t count = readUtf8(text.data() + had, wanted);
    text.resize(had + count);
    ended_ = count < wanted;
    unifyLineEnds(text, had == 0 ? 0 : had - 1);
}

std::size_t TextBlocks::readUtf8(char* buffer, std::size_t size) {
    if (!converter_) return source_.read(buffer, size);
    std::size_t count = 0;
    while (true) {
        count += converter_->convert(unconverted_, buffer + count, size - count);
        if (count == size) return count;
        encoded_.resize(blockSize_);
        unconverted_ = {encoded_.data(), source_.read(encoded_.data(), encoded_.size())};
        if (unconverted_.empty()) return count;
    }
}

/// A CR before another line-end character becomes a blank, and a lone one a line end.
void TextBlocks::unifyLineEnds(BigVector<char>& text, std::size_t from) const {
    const std::string_view all(text.data(), text.size());
    for (std::size_t at = all.find('\r', from); at < all.size(); at = all.find('\r', at + 1)) {
        if (at + 1 < all.size()) {
            text[at] = all[at + 1] == '\n' || all[at + 1] == '\r' ? ' ' : '\n';
        } else if (ended_) {
            text[at] = '\n';
        }
    }
}

} // namespace flapscope
