#include "capture/log_damage.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace flapscope {
namespace {

const char* startOf(const LogItem& item) {
    return item.key.empty() ? item.value.data() : item.key.data();
}

/// The last item. One whose bracket is still open takes the rest of the line, spaces and all.
std::optional<LogItem> lastItem(std::string_view items) {
    std::optional<LogItem> last;
    ItemScanner scanner(items);
    while (const auto item = scanner.next()) {
        if (item->key.empty() && scanner.sawOpenBracket() && last) {
            last->value = {last->value.data(), item->value.data() + item->value.size()};
        } else {
            last = item;
        }
    }
    return last;
}

bool isTerrainMode(std::string_view text) {
    return std::ranges::any_of(std::array{"Planes", "Skip", "Scissor"},
                               [text](const char* mode) { return equalsIgnoringCase(text, mode); });
}

/// Any two words make a text, so only a word that is known can show a wrap.
bool isRecognisable(const KeyRule& rule, std::string_view value) {
    if (meansNotLogged(value)) return true;
    const auto parsed = rule.parse(value);
    if (!parsed) return false;
    return parsed->kind != ValueKind::Text || isTerrainMode(value) || parseFlag(value);
}

/// Reads the last item again with the next line joined on. It was wrapped if that makes it longer and sound, and what
/// is left of that line is more items rather than prose.
bool goesOnInNextLine(Tag tag, std::string_view item, std::string_view nextLine, const KeyRules& rules) {
    const std::string whole = fmt::format("{}{}", item, nextLine);
    ItemScanner scanner(whole);
    const LogItem joinedItem = scanner.take();
    if (joinedItem.key.empty() || whole.size() - scanner.rest().size() <= item.size()) return false;
    const KeyRule rule = rules.find(tag, keyId(joinedItem.key));
    if (joinedItem.key.size() >= item.size() && !rule.hasKind()) return false; // Only a word, then a key=value.
    if (!isRecognisable(rule, joinedItem.value)) return false;
    const auto following = scanner.next();
    if (!following || !following->key.empty()) return true;
    const std::size_t equals = item.find('=');
    const bool wasSound = equals != std::string_view::npos && isRecognisable(rule, item.substr(equals + 1));
    // The next line may itself end in the middle of a key.
    return !wasSound || (!scanner.advance() && rules.startsAKey(tag, keyId(following->value)));
}

/// Whether the next line begins with an item of ours that this line lacks.
bool losesWholeItems(Tag tag, std::string_view items, std::string_view nextLine, const KeyRules& rules) {
    const auto first = ItemScanner(nextLine).next();
    if (!first || first->key.empty()) return false;
    const KeyRule rule = rules.find(tag, keyId(first->key));
    if (!rule.hasKind() || rule.field == field::time.index || rule.field == field::frame.index) return false;
    if (!parseValue(first->value, rule.kind)) return false;
    for (ItemScanner scanner(items); const auto item = scanner.next();) {
        if (equalsIgnoringCase(item->key, first->key)) return tag == Tag::Resolve;
    }
    return true;
}

bool looksShortened(std::string_view text, const KeyColumn& key) {
    const auto value = key.rule.parse(text);
    if (!value || text.empty()) return true;
    const auto beginsWithText = [text](const std::string& label) { return label.starts_with(text); };
    switch (key.values.kind) {
    case ValueKind::Text:
        return !key.codes.contains(std::string(text)) && std::ranges::any_of(key.values.labels, beginsWithText);
    case ValueKind::Cell: return text.size() < 8; // Even "0" may be the start of 0xA9B40174.
    case ValueKind::Length:
    case ValueKind::Number:
        return value->kind != key.values.kind ||
               (key.stretches.size() == 1 && value->precision.decimals < key.stretches[0].precision.decimals);
    default: return value->kind != key.values.kind;
    }
}

} // namespace

std::optional<Wrap> findWrap(Tag tag, std::string_view items, std::string_view nextLine, const KeyRules& rules) {
    nextLine = withoutTrailingBlanks(nextLine.substr(0, logLimit::probeLineSize));
    items = withoutTrailingBlanks(items);
    if (nextLine.empty()) return std::nullopt;
    if (const auto last = lastItem(items)) {
        const auto start = static_cast<std::size_t>(startOf(*last) - items.data());
        if (goesOnInNextLine(tag, items.substr(start), nextLine, rules)) {
            return Wrap{fmt::format("{} is wrapped onto the next line; it and what follows are skipped",
                                    excerpt(items.substr(start))),
                        start};
        }
    }
    if (!losesWholeItems(tag, items, nextLine, rules)) return std::nullopt;
    return Wrap{fmt::format("the line is wrapped; its rest is skipped: {}", excerpt(nextLine)), items.size()};
}

bool isCutOff(std::string_view items, const TagLines& earlier) {
    const auto last = lastItem(withoutTrailingBlanks(items));
    if (!last) return !earlier.keys.empty();
    if (last->key.empty()) {
        const std::string word = keyId(last->value);
        if (std::ranges::any_of(earlier.keys, [&](const KeyColumn& key) { return key.id.starts_with(word); })) {
            return true;
        }
        // A bare word ends the line only where lines do not end in a key.
        return !earlier.keys.empty() && !earlier.endsInBareWord;
    }
    const std::string id = keyId(last->key);
    bool seen = false;
    for (const KeyColumn& key : earlier.keys) {
        if (key.id != id) continue;
        seen = true;
        if (key.endsALine && (meansNotLogged(last->value) || !looksShortened(last->value, key))) return false;
    }
    return seen;
}

} // namespace flapscope
