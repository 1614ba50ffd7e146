#include "capture/log_parser.hpp"

#include "capture/capture.hpp"
#include "capture/log_damage.hpp"
#include "capture/plain_values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace flapscope {
namespace {

/// memcmp for the few bytes of an item, without the call.
inline bool sameBytes(const char* a, const char* b, std::size_t size) {
    const auto differ = [a, b](auto word, std::size_t at) {
        auto other = word;
        std::memcpy(&word, a + at, sizeof word);
        std::memcpy(&other, b + at, sizeof word);
        return word != other;
    };
    if (size >= 8) {
        for (std::size_t at = 0; at + 8 < size; at += 8) {
            if (differ(std::uint64_t{}, at)) return false;
        }
        return !differ(std::uint64_t{}, size - 8);
    }
    if (size >= 4) return !differ(std::uint32_t{}, 0) && !differ(std::uint32_t{}, size - 4);
    return a[0] == b[0] && a[size / 2] == b[size / 2] && a[size - 1] == b[size - 1];
}

/// Parses the lines of one tag. A line mostly has the keys of the one before, and many of its values, so each item is
/// first compared with the item that stood in its place.
class TagParser {
public:
    TagParser(Tag tag, LogLines& block, const KeyRules& rules)
        : tag_(tag), block_(block), lines_(block[tag]), rules_(rules) {}

    /// Adds a row. Returns why the line is malformed, if it is; the row then has no values but its frame number.
    std::optional<std::string> addLine(std::string_view text) {
        scan(text);
        std::optional<std::string> problem = anyRejected_ ? findProblem() : std::nullopt;
        if (problem) {
            for (Item& item : std::span(items_).first(itemCount_)) {
                const bool numbersFrame = item.key != nullptr && item.key->rule.kind == ValueKind::Count;
                if (numbersFrame && item.state == State::Parsed && &item != &items_[itemCount_ - 1]) store(item);
            }
        } else {
            storeAll();
        }
        ++lines_.rows;
        return problem;
    }
    void addEmptyLine() { ++lines_.rows; }

private:
    struct Key {
        std::string id;
        KeyRule rule;
        std::array<KeyColumn*, 8> columns{}; ///< By ValueKind.
        Row lastRow = ~Row{0};
    };
    enum class State : std::uint8_t { NoValue, Parsed, Rejected };
    struct Item {
        LogItem text;
        std::string_view whole; ///< Empty unless it can be compared with the next line's.
        Key* key = nullptr;     ///< Null for a bare word.
        State state = State::NoValue;
        bool hasCode = false; ///< A text's code is in `value`.
        LogValue value;
    };

    void scan(std::string_view text) {
        ItemScanner scanner(text);
        anyRejected_ = false;
        for (itemCount_ = 0; scanner.advance(); ++itemCount_) {
            if (itemCount_ == items_.size()) items_.emplace_back();
            Item& item = items_[itemCount_];
            const bool canCompare = !item.whole.empty() && !scanner.sawOpenBracket();
            if (canCompare && (repeats(item, scanner.rest()) || readPlainValue(item, scanner.rest()))) {
                scanner.skipTo(scanner.rest().data() + item.whole.size());
            } else {
                read(item, scanner.take());
            }
        }
    }

    static bool endsAt(std::string_view rest, std::size_t size) {
        return size == rest.size() || (size < rest.size() && rest[size] == ' ');
    }

    static bool repeats(const Item& item, std::string_view rest) {
        const std::size_t size = item.whole.size();
        if (!endsAt(rest, size) || !sameBytes(rest.data(), item.whole.data(), size)) return false;
        // A word would become a key if "=" followed.
        return item.key != nullptr || size + 1 >= rest.size() || (rest[size + 1] != '=' && !isBlank(rest[size + 1]));
    }

    /// The same key with another number, position or cell.
    static bool readPlainValue(Item& item, std::string_view rest) {
        const std::size_t keySize = item.text.key.size() + 1;
        if (item.state != State::Parsed || keySize >= rest.size()) return false;
        if (item.key->rule.hasKind() && item.key->rule.kind != item.value.kind) return false;
        if (!sameBytes(rest.data(), item.whole.data(), keySize)) return false;
        const char* const start = rest.data() + keySize;
        const auto readAs = [&](auto parsed) {
            Precision precision;
            const char* const end = scanPlain(start, rest.data() + rest.size(), parsed, precision);
            if (end == nullptr || !endsAt(rest, static_cast<std::size_t>(end - rest.data()))) return false;
            item.value.store(parsed);
            item.value.precision = precision;
            item.whole = {rest.data(), end};
            return true;
        };
        switch (item.value.kind) {
        case ValueKind::Point: return readAs(Vec3{});
        case ValueKind::Length: return readAs(float{});
        case ValueKind::Number: return readAs(double{});
        case ValueKind::Cell: return readAs(std::uint32_t{});
        default: return false;
        }
    }

    void read(Item& item, const LogItem& text) {
        const bool isBare = text.key.empty() || text.key.size() > logLimit::keySize;
        if (isBare) {
            item.key = nullptr;
        } else if (item.key == nullptr || item.text.key != text.key) {
            item.key = &keyFor(keyId(text.key));
        }
        item.text = text;
        item.whole = {};
        item.state = State::NoValue;
        item.hasCode = false;
        const bool saysNothing =
            isBare || meansNotLogged(text.value) || (text.value.empty() && !item.key->rule.isStrict());
        if (!saysNothing) {
            const auto value = item.key->rule.parse(text.value);
            item.state = value ? State::Parsed : State::Rejected;
            item.value = value.value_or(LogValue{});
            anyRejected_ = anyRejected_ || !value;
        }
        if (text.standsAlone && item.state != State::Rejected) {
            item.whole = {text.key.empty() ? text.value.data() : text.key.data(),
                          text.value.data() + text.value.size()};
        }
    }

    Key& keyFor(const std::string& id) {
        const auto [place, isNew] = keys_.try_emplace(id);
        if (isNew) place->second = {id, rules_.find(tag_, id)};
        return place->second;
    }

    /// Only the first of a repeated key counts, so only that can spoil a line.
    std::optional<std::string> findProblem() const {
        std::vector<const Key*> strictKeysSeen;
        for (const Item& item : std::span(items_).first(itemCount_)) {
            if (item.key == nullptr || !item.key->rule.isStrict()) continue;
            const bool repeated = std::ranges::find(strictKeysSeen, item.key) != strictKeysSeen.end();
            if (!repeated) strictKeysSeen.push_back(item.key);
            if (item.state == State::Rejected && (!repeated || tag_ == Tag::Resolve)) {
                return fmt::format("{}={} {}", item.text.key, excerpt(item.text.value),
                                   whyNotA(item.key->rule.kind, item.text.value));
            }
        }
        return std::nullopt;
    }

    void storeAll() {
        KeyColumn* last = nullptr;
        for (Item& item : std::span(items_).first(itemCount_)) last = item.key == nullptr ? nullptr : store(item);
        if (last != nullptr) {
            last->endsALine = true;
        } else if (itemCount_ > 0 && items_[itemCount_ - 1].key == nullptr) {
            lines_.endsInBareWord = true;
        }
    }

    KeyColumn* store(Item& item) {
        const Row row = lines_.rows;
        Key* key = item.key;
        if (key->lastRow == row && tag_ == Tag::Resolve && key->id == "cell") key = secondCell_;
        if (std::exchange(key->lastRow, row) == row || item.state != State::Parsed) return nullptr;
        KeyColumn*& column = key->columns[static_cast<std::size_t>(item.value.kind)];
        if (column == nullptr) column = &addColumn(*key, item);
        if (item.value.kind == ValueKind::Text && !item.hasCode) encodeText(item, *column);

        const std::size_t width = widthOf(item.value.kind);
        if (column->values.bytes.size() <= row * width) grow(column->values);
        std::uint8_t* const place = column->values.bytes.data() + row * width;
        const std::uint8_t* const bytes = item.value.bytes.data();
        switch (width) { // Constant sizes compile to single moves.
        case 1: std::memcpy(place, bytes, 1); break;
        case 4: std::memcpy(place, bytes, 4); break;
        case 8: std::memcpy(place, bytes, 8); break;
        default: std::memcpy(place, bytes, sizeof(Vec3));
        }
        column->notePrecision(row, item.value.precision);
        ++column->count;
        return column;
    }

    void grow(Column& column) const {
        block_.checkProportion(block_.tableSize());
        column.resize(2 * std::size_t{lines_.rows} + 256);
    }

    KeyColumn& addColumn(const Key& key, const Item& item) {
        if (lines_.keys.size() == logLimit::keysPerTag) refuseTooManyKeys(tag_);
        const std::string name = &key == secondCell_ ? key.id : columnName(item.text.key);
        lines_.keys.push_back({key.id, key.rule, {name, item.value.kind}});
        return lines_.keys.back();
    }

    static void encodeText(Item& item, KeyColumn& column) {
        std::string_view text = item.text.value;
        if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"')) text = text.substr(1, text.size() - 2);
        const auto code = column.codeOf(excerpt(text, logLimit::textSize));
        item.value.store(code.value_or(static_cast<TextCode>(~std::uint32_t{0})));
        item.hasCode = true;
    }

    Tag tag_;
    const LogLines& block_;
    TagLines& lines_;
    const KeyRules& rules_;
    std::unordered_map<std::string, Key> keys_;
    Key* secondCell_ = &keyFor(std::string(secondCellKey));
    std::vector<Item> items_;
    std::size_t itemCount_ = 0;
    bool anyRejected_ = false;
};

/// Whether two lines begin with the same sort of time stamp, so that the second is a line in its own right.
bool bothStamped(std::string_view first, std::string_view second) {
    const auto stampSize = [](std::string_view line) { return line.empty() || !isDigit(line[0]) ? 0 : line.find(' '); };
    return stampSize(first) != 0 && stampSize(first) == stampSize(second);
}

class BlockParser {
public:
    BlockParser(const KeyRules& rules, bool lastIsCut) : rules_(rules), lastIsCut_(lastIsCut) {
        for (std::size_t i = 0; i < tagNames.size(); ++i) {
            parsers_[i].emplace(static_cast<Tag>(i), result_, rules);
        }
    }

    LogLines parse(std::string_view text, std::string_view nextLine) {
        result_.bytes = text.size();
        const auto takeLine = [&] {
            const std::string_view line = text.substr(0, text.find('\n'));
            text.remove_prefix(line.size() + 1);
            return line;
        };
        std::string_view line = takeLine();
        std::optional<FoundTag> tag = findTag(line);
        for (bool more = true; more;) {
            more = !text.empty();
            const std::string_view following = more ? takeLine() : nextLine;
            const std::optional<FoundTag> followingTag = findTag(following);
            ++result_.lines;
            if (tag) {
                addProbes(line, *tag, followingTag || bothStamped(line, following) ? std::string_view() : following);
            } else {
                ignore(line);
            }
            line = following;
            tag = followingTag;
        }
        result_.checkProportion(result_.tableSize());
        for (TagLines& lines : result_.tags) {
            for (KeyColumn& key : lines.keys) key.values.resize(lines.rows);
        }
        return std::move(result_);
    }

private:
    void addProbes(std::string_view line, FoundTag found, std::string_view untaggedNext) {
        for (bool sharesLine = false;; sharesLine = true) {
            line.remove_prefix(found.end);
            const std::optional<FoundTag> another = findTag(line);
            if (!another) return addProbe(found.tag, line, untaggedNext, sharesLine, lastIsCut_);
            addProbe(found.tag, line.substr(0, another->begin), {}, sharesLine, false);
            found = *another;
        }
    }

    void addProbe(Tag tag, std::string_view items, std::string_view untaggedNext, bool sharesLine, bool isCut) {
        TagParser& parser = *parsers_[indexOf(tag)];
        const bool tooLong = items.size() > logLimit::probeLineSize;
        bool malformed = isCut || tooLong;
        if (malformed) {
            parser.addEmptyLine();
            report(tooLong ? fmt::format("the line is longer than the limit of {} KB", logLimit::probeLineSize >> 10U)
                           : std::string(lastLineCutOff));
        } else {
            const auto wrap = untaggedNext.empty() ? std::nullopt : findWrap(tag, items, untaggedNext, rules_);
            const auto problem = parser.addLine(wrap ? items.substr(0, wrap->intactSize) : items);
            malformed = problem.has_value();
            if (problem || wrap) report(problem ? *problem : wrap->message);
        }
        result_.marks.push_back(LineMark::probe(tag, malformed, sharesLine));
    }

    void ignore(std::string_view line) {
        using namespace std::string_view_literals;
        const auto has = [line](std::string_view part) { return line.find(part) != std::string_view::npos; };
        ++result_.ignored;
        result_.marks.push_back(LineMark::ignored());
        if (line.empty()) return;
        if (has("[\0f\0l\0a\0p\0"sv) || has("[\0r\0e\0s\0o\0l\0"sv)) ++result_.wideLines;
        if (line.starts_with('{') && has("\"moverFlags\"")) ++result_.playerRecords;
        if (line.starts_with(originPrefix) && result_.origin.empty()) {
            result_.origin = excerpt(withoutTrailingBlanks(line.substr(originPrefix.size())), logLimit::probeLineSize);
        }
    }

    void report(const std::string& message) {
        ++result_.malformed;
        if (result_.problems.size() < logLimit::problemsShown) result_.problems.push_back({result_.lines, message});
    }

    const KeyRules& rules_;
    bool lastIsCut_;
    LogLines result_;
    std::array<std::optional<TagParser>, tagNames.size()> parsers_;
};

} // namespace

LogLines parseLines(std::string_view text, std::string_view nextLine, const KeyRules& rules, bool lastIsCut) {
    return BlockParser(rules, lastIsCut).parse(text, nextLine);
}

} // namespace flapscope
