#include "capture/log_keys.hpp"

#include "base/error.hpp"

#include <algorithm>

namespace flapscope {
namespace {

struct Synonym {
    std::string_view id;
    std::size_t field;
};

/// None of these is known to have been printed: they come from the client's tests and its other probes.
constexpr std::array<Synonym, 12> synonyms{{{"tick", field::frame.index},
                                            {"time", field::time.index},
                                            {"playercell", field::cell.index},
                                            {"feet", field::player.index},
                                            {"desiredeye", field::sought.index},
                                            {"desired", field::sought.index},
                                            {"in", field::sought.index},
                                            {"startcell", field::start.index},
                                            {"out", field::eye.index},
                                            {"endcell", field::viewerCell.index},
                                            {"collnormvalid", field::collided.index},
                                            {"collnorm", field::collided.index}}};

constexpr std::string_view ignoreWord = "ignore";

} // namespace

std::optional<LogValue> KeyRule::parse(std::string_view text) const {
    if (!hasKind()) return inferValue(text);
    const auto value = parseValue(text, kind);
    return value || isStrict() ? value : inferValue(text);
}

std::string columnName(std::string_view key) {
    std::string name(key);
    std::ranges::replace(name, '.', '_');
    std::ranges::replace(name, '-', '_');
    return name;
}

std::string keyId(std::string_view key) {
    return lowerCase(columnName(key));
}

KeyRules::KeyRules(const std::vector<std::string>& keyMap) {
    using Source = KeyRule::Source;
    const FrameTable table;
    for (std::size_t index = field::frame.index; index < field::count; ++index) {
        flap_[keyId(table.columns()[index].name)] = {Source::Known, table.columns()[index].kind, index};
    }
    int rank = 0;
    for (const auto& [id, index] : synonyms) {
        flap_[std::string(id)] = {Source::Guessed, table.columns()[index].kind, index, ++rank};
    }
    for (const std::string& option : keyMap) addMapping(option);

    const auto add = [this](ValueKind kind, std::initializer_list<std::string_view> ids) {
        for (const std::string_view id : ids) resolve_[std::string(id)] = {Source::Known, kind};
    };
    add(ValueKind::Cell, {"ent", "cell", secondCellKey, "incell", "curcell", "checkcell"});
    add(ValueKind::Point, {"in", "tgt", "out", "curpos", "checkpos"});
    add(ValueKind::Flag, {"ok", "groundedin", "hit"});
}

void KeyRules::addMapping(std::string_view option) {
    const auto item = ItemScanner(option).next();
    if (!item || item->key.empty() || item->value.empty() || !option.ends_with(item->value)) {
        refuse("--map {}: expected THEIRS=OURS, such as camPos=eye", excerpt(option));
    }
    const std::string theirs = keyId(item->key);
    const FrameTable table;
    KeyRule rule{KeyRule::Source::Ignored};
    std::vector<std::string> ours;
    for (std::size_t index = field::frame.index; index < field::count; ++index) {
        const Column& column = table.columns()[index];
        ours.push_back(column.name);
        if (equalsIgnoringCase(column.name, item->value)) rule = {KeyRule::Source::Mapped, column.kind, index};
    }
    if (!rule.hasKind() && !equalsIgnoringCase(item->value, ignoreWord)) {
        refuse("--map {}: {} is not one of our keys (did you mean {}?). They are {}; or use {}", excerpt(option),
               excerpt(item->value), nearestName(item->value, ours), joined(ours, ", "), ignoreWord);
    }
    if (!mapped_.emplace(theirs, excerpt(option)).second && flap_[theirs].field != rule.field) {
        refuse("--map {}: that key is already mapped by --map {}", excerpt(option), mapped_[theirs]);
    }
    flap_[theirs] = rule;
}

KeyRule KeyRules::find(Tag tag, const std::string& id) const {
    const auto found = rulesOf(tag).find(id);
    return found == rulesOf(tag).end() ? KeyRule{} : found->second;
}

bool KeyRules::startsAKey(Tag tag, const std::string& start) const {
    const auto found = rulesOf(tag).lower_bound(start);
    return found != rulesOf(tag).end() && found->first.starts_with(start);
}

} // namespace flapscope
