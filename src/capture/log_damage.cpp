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

/// Sound, and more than just any word.
bool isRecognisable(const KeyRule& rule, std::string_view value) {
    if (meansNotLogged(value)) return true;
    const auto parsed = rule.parse(value);
    if (!parsed) return false;
    return parsed->kind != ValueKind::Text || isTerrainMode(value) || parseFlag(value);
}

/// Whether the rest of a line is items, of which the last may itself be broken off inside its key.
bool holdsOnlyItems(ItemScanner scanner, Tag tag, const KeyRules& rules) {
    while (const auto item = scanner.next()) {
        if (item->key.empty()) return !scanner.advance() && rules.startsAKey(tag, keyId(item->value));
    }
    return true;
}

/// Whether a number has as many decimals as an earlier one of its line, and so is probably whole.
bool matchesEarlierDecimals(std::string_view earlierItems, std::string_view value) {
    const std::uint8_t decimals = inferValue(value).precision.decimals;
    if (decimals == 0 || decimals == Column::exact) return false;
    for (ItemScanner scanner(earlierItems); const auto item = scanner.next();) {
        if (inferValue(item->value).precision.decimals == decimals) return true;
    }
    return false;
}

/// Reads the last item, which is at `start`, again with the next line joined on. It was wrapped if that makes it
/// longer and sound, and either it was not sound before or what is left of that line is more items rather than prose.
bool goesOnInNextLine(Tag tag, std::string_view items, std::size_t start, std::string_view nextLine,
                      const KeyRules& rules) {
    const std::string_view item = items.substr(start);
    const std::string whole = fmt::format("{}{}", item, nextLine);
    ItemScanner scanner(whole);
    const LogItem joinedItem = scanner.take();
    if (joinedItem.key.empty() || whole.size() - scanner.rest().size() <= item.size()) return false;
    const KeyRule rule = rules.find(tag, keyId(joinedItem.key));
    const std::size_t equals = item.find('=');
    if (equals == std::string_view::npos) return rule.hasKind(); // Broken inside the key.

    const std::string_view value = item.substr(equals + 1);
    const auto following = ItemScanner(scanner).next();
    if (!isRecognisable(rule, joinedItem.value)) {
        // Any two words make a text. Only a key of ours right after them shows that they are one.
        return !rule.hasKind() && std::ranges::all_of(joinedItem.value, isLetter) && following &&
               rules.find(tag, keyId(following->key)).isStrict() && holdsOnlyItems(scanner, tag, rules);
    }
    if (!isRecognisable(rule, value)) return true;
    if (!following) return !matchesEarlierDecimals(items.substr(0, start), value);
    return !following->key.empty() || holdsOnlyItems(scanner, tag, rules);
}

bool hasKey(std::string_view items, std::string_view key) {
    for (ItemScanner scanner(items); const auto item = scanner.next();) {
        if (equalsIgnoringCase(item->key, key)) return true;
    }
    return false;
}

/// Whether the next line is more items, among them an id, a position or a distance of ours that this line lacks. Any
/// line may have a number or a flag, so those count only at its very start.
bool losesWholeItems(Tag tag, std::string_view items, std::string_view nextLine, const KeyRules& rules) {
    ItemScanner next(nextLine);
    if (nextLine.starts_with('=')) next.take();
    if (!holdsOnlyItems(next, tag, rules)) return false;
    for (bool isFirst = true; const auto item = next.next(); isFirst = false) {
        const KeyRule rule = rules.find(tag, keyId(item->key));
        const bool isCommon = rule.kind == ValueKind::Number || rule.kind == ValueKind::Count ||
                              (!isFirst && (rule.kind == ValueKind::Flag || rule.kind == ValueKind::Text));
        if (rule.hasKind() && !isCommon && parseValue(item->value, rule.kind)) {
            return !isFlapTag(tag) || !hasKey(items, item->key);
        }
    }
    return false;
}

bool looksShortened(std::string_view text, const KeyColumn& key) {
    const auto value = key.rule.parse(text);
    if (!value || text.empty()) return true;
    const auto beginsWithText = [text](const std::string& label) { return label.starts_with(text); };
    switch (key.values.kind) {
    case ValueKind::Text:
        return !key.codes.contains(std::string(text)) && std::ranges::any_of(key.values.labels, beginsWithText);
    case ValueKind::Cell: {
        // Even "0" may be the start of 0xA9B40174, and 0190 that of 0190014A unless ids are printed short.
        const CellId before = key.values.get<CellId>(key.values.rows() - 1).value_or(CellId::None);
        return text.size() < (isShortId(before) ? 4U : 8U);
    }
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
    // Most other output begins with a tag of its own, as in "[net]" or "net:".
    if (nextLine.empty() || nextLine.starts_with('[') || nextLine.substr(0, nextLine.find(' ')).ends_with(':'))
        return std::nullopt;
    if (const auto last = lastItem(items)) {
        const auto start = static_cast<std::size_t>(startOf(*last) - items.data());
        if (goesOnInNextLine(tag, items, start, nextLine, rules)) {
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
