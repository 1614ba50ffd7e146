#include "capture/logged_keys.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace flapscope {
namespace {

std::string remarkFor(KeyRule::Source source) {
    switch (source) {
    case KeyRule::Source::Mapped: return "by --map";
    case KeyRule::Source::Guessed: return "a guessed synonym";
    case KeyRule::Source::Ignored: return "ignored by --map";
    default: return {};
    }
}

std::string unusedName(const FrameTable& frames, std::string name) {
    const auto isTaken = [&](const Column& column) { return equalsIgnoringCase(column.name, name); };
    while (std::ranges::any_of(frames.columns(), isTaken)) name += '_';
    return name;
}

} // namespace

void LoggedKey::drop(std::string why) {
    rule.source = KeyRule::Source::Ignored;
    column = {column.name, column.kind};
    summary.remark = std::move(why);
}

void LoggedKey::keepApart(std::string why) {
    rule.source = KeyRule::Source::Unknown;
    summary.remark = std::move(why);
}

LoggedKeys::LoggedKeys(LogLines& lines, std::string logName) : name(std::move(logName)) {
    for (std::size_t index = 0; index < lines.tags.size(); ++index) {
        const auto tag = static_cast<Tag>(index);
        for (const KeyColumn& key : lines[tag].keys) {
            if (find(tag, key.id) != nullptr) continue;
            std::vector<KeyColumn*> kinds;
            for (KeyColumn& other : lines[tag].keys) {
                if (other.id == key.id) kinds.push_back(&other);
            }
            add(tag, kinds, lines[tag].rows);
        }
    }
}

void LoggedKeys::add(Tag tag, std::span<KeyColumn* const> kinds, std::size_t rows) {
    const KeyColumn& first = *kinds.front();
    LoggedKey key{tag, first.id, first.rule, {first.values.name}, {first.values.name, {}}};
    key.summary.remark = remarkFor(key.rule.source);
    std::uint64_t fitting = 0;
    for (const KeyColumn* kind : kinds) {
        key.summary.lines += kind->count;
        if (kind->values.kind == key.rule.kind) fitting = kind->count;
        if (kind->textsLost > 0) {
            warn(key, fmt::format("has more than the limit of {} different texts; the rest are skipped",
                                  grouped(logLimit::textsPerKey)));
        }
    }
    if (key.rule.source == KeyRule::Source::Guessed && fitting < key.summary.lines) {
        const std::string field = FrameTable().columns()[key.rule.field].name;
        if (fitting * 2 <= key.summary.lines) {
            key.keepApart(fmt::format("its values do not suit {}", field));
        } else {
            warn(key, fmt::format("was taken for {}; skipped {} of another kind", field,
                                  counted(key.summary.lines - fitting, "value")));
        }
    }
    for (KeyColumn* kind : kinds) {
        if (!key.rule.hasKind() || kind->values.kind == key.rule.kind) overlay(key.column, takeValues(*kind, rows));
    }
    tidy(key.column);
    key.summary.kind = key.column.kind;
    key.summary.decimals = key.column.decimals;
    all.push_back(std::move(key));
}

LoggedKey* LoggedKeys::find(Tag tag, std::string_view id) {
    const auto found = std::ranges::find_if(all, [&](const LoggedKey& key) { return key.tag == tag && key.id == id; });
    return found == all.end() ? nullptr : &*found;
}

void LoggedKeys::warn(const LoggedKey& key, std::string_view what) {
    warnings.push_back(fmt::format("{}: {}= on {} {}", name, key.summary.key, nameOf(key.tag), what));
}

void LoggedKeys::addOtherColumns(FrameTable& frames) {
    const auto isOther = [](const LoggedKey& key) { return key.rule.source == KeyRule::Source::Unknown; };
    for (const LoggedKey& first : all) {
        if (!isOther(first) || !first.summary.takenFor.empty()) continue;
        Column column{unusedName(frames, first.summary.key)};
        std::vector<LoggedKey*> givers;
        for (LoggedKey& key : all) {
            if (isOther(key) && key.id == first.id) givers.push_back(&key);
        }
        for (LoggedKey* key : givers) overlay(column, std::move(key->column));
        settleKind(column);
        for (LoggedKey* key : givers) {
            key->summary.takenFor = column.name;
            key->summary.kind = column.kind;
        }
        tidy(column);
        if (column.isUsed()) frames.columns().push_back(std::move(column));
    }
}

} // namespace flapscope
