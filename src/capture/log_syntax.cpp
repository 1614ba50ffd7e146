#include "capture/log_syntax.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace flapscope {

std::optional<FoundTag> findTag(std::string_view line) {
    for (std::size_t at = line.starts_with('[') ? 0 : line.find('['); at < line.size(); at = line.find('[', at + 1)) {
        const std::string_view rest = line.substr(at);
        for (std::size_t i = 0; i < tagNames.size(); ++i) {
            const std::string_view name = tagNames[i];
            if (rest.size() < name.size() || rest[name.size() - 1] != ']') continue;
            if (rest.starts_with(name) || equalsIgnoringCase(rest.substr(0, name.size()), name)) {
                return FoundTag{static_cast<Tag>(i), at, at + name.size()};
            }
        }
    }
    return std::nullopt;
}

LogItem ItemScanner::take() {
    const char* const start = at_;
    const char* const afterKey = keyEnd(start);
    const char* const equals = skipBlanks(afterKey);
    if (afterKey == start || equals == end_ || *equals != '=') {
        at_ = wordEnd(start);
        return {{}, {start, at_}, true};
    }
    const std::string_view key(start, afterKey);
    const char* const value = skipBlanks(equals + 1);
    if (value == end_ || (value != equals + 1 && startsKey(value))) {
        at_ = equals + 1;
        return {key, {at_, at_}, false};
    }
    at_ = wordEnd(bracketEnd(value));
    return {key, {value, at_}, value == afterKey + 1 && at_ != value && !sawOpenBracket_};
}

const char* ItemScanner::keyEnd(const char* from) const {
    if (from == end_ || !(isLetter(*from) || *from == '_')) return from;
    return std::find_if_not(from, end_,
                            [](char c) { return isLetter(c) || isDigit(c) || c == '_' || c == '.' || c == '-'; });
}

const char* ItemScanner::skipBlanks(const char* from) const {
    return std::find_if_not(from, end_, isBlank);
}

bool ItemScanner::startsKey(const char* from) const {
    const char* const afterKey = keyEnd(from);
    const char* const equals = skipBlanks(afterKey);
    return afterKey != from && equals != end_ && *equals == '=';
}

/// Punctuation ends a word only before a blank or the next key, because a comma may be a decimal one.
const char* ItemScanner::wordEnd(const char* from) const {
    for (; from != end_ && !isBlank(*from); ++from) {
        if (!separatesItems(*from)) continue;
        const char* const next = keyEnd(from + 1);
        if (next == from + 1 ? next == end_ || isBlank(*next) : next != end_ && *next == '=') break;
    }
    return from;
}

/// Past the bracket or quote that closes the one at `from`; `from` itself if there is no such pair.
const char* ItemScanner::bracketEnd(const char* from) {
    constexpr std::string_view openers = "([{<\"";
    constexpr std::string_view closers = ")]}>\"";
    const auto* const opener = std::ranges::find(openers, *from);
    if (opener == openers.end() || sawOpenBracket_) return from;
    const char closer = closers[static_cast<std::size_t>(opener - openers.begin())];
    int depth = 1;
    for (const char* at = from + 1; at != end_; ++at) {
        if (*at == closer) {
            if (--depth == 0) return at + 1;
        } else if (*at == *opener) {
            ++depth;
        }
    }
    sawOpenBracket_ = true;
    return from;
}

} // namespace flapscope
