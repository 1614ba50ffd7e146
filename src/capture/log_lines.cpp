#include "capture/log_lines.hpp"

#include "base/error.hpp"

#include <algorithm>

namespace flapscope {
namespace {

/// Growing a large array by doubling would copy it and touch twice the memory, so aim for the final size at once.
template <class T> T* extendTo(BigVector<T>& items, std::size_t size, double growth) {
    const std::size_t had = items.size();
    if (size > items.capacity()) {
        items.reserve(static_cast<std::size_t>(static_cast<double>(size) * std::clamp(growth * 1.05, 1.5, 512.0)));
    }
    items.resize(size);
    return items.data() + had;
}

void recode(KeyColumn& into, Row firstRow, const KeyColumn& from, Row rows) {
    constexpr auto notLogged = static_cast<TextCode>(~std::uint32_t{0});
    std::vector<TextCode> codes;
    for (const std::string& label : from.values.labels) codes.push_back(into.codeOf(label).value_or(notLogged));
    for (Row row = 0; row < rows; ++row) {
        const auto code = from.values.get<TextCode>(row);
        if (!code) continue;
        const TextCode renamed = codes[static_cast<std::size_t>(*code)];
        into.values.set(firstRow + row, renamed);
        into.textsLost += renamed == notLogged ? 1 : 0;
    }
}

void appendColumn(KeyColumn& into, Row firstRow, const KeyColumn& from, Row rows, double growth) {
    const std::size_t width = widthOf(from.values.kind);
    into.values.resize(firstRow);
    std::memcpy(extendTo(into.values.bytes, (firstRow + rows) * width, growth), from.values.bytes.data(), rows * width);
    if (from.values.kind == ValueKind::Text) recode(into, firstRow, from, rows);
    for (const auto& stretch : from.stretches) into.notePrecision(firstRow + stretch.first, stretch.precision);
    into.count += from.count;
    into.endsALine = into.endsALine || from.endsALine;
}

void appendTag(Tag tag, TagLines& into, const TagLines& from, double growth) {
    for (const KeyColumn& key : from.keys) {
        auto same = std::ranges::find_if(into.keys, [&](const KeyColumn& other) {
            return other.id == key.id && other.values.kind == key.values.kind;
        });
        if (same == into.keys.end()) {
            if (into.keys.size() == logLimit::keysPerTag) refuseTooManyKeys(tag);
            same = into.keys.insert(same, {key.id, key.rule, {key.values.name, key.values.kind}});
        }
        // A rare key says nothing about how large its column will be.
        appendColumn(*same, into.rows, key, from.rows, key.count * 8 >= from.rows ? growth : 1.0);
    }
    into.rows += from.rows;
    into.endsInBareWord = into.endsInBareWord || from.endsInBareWord;
}

} // namespace

std::optional<TextCode> KeyColumn::codeOf(const std::string& label) {
    if (const auto known = codes.find(label); known != codes.end()) return known->second;
    if (values.labels.size() == logLimit::textsPerKey) return std::nullopt;
    values.labels.push_back(label);
    return codes[label] = static_cast<TextCode>(values.labels.size() - 1);
}

void LogLines::append(const LogLines& block, double growth) {
    for (const Problem& problem : block.problems) {
        if (problems.size() < logLimit::problemsShown) problems.push_back({lines + problem.line, problem.message});
    }
    if (origin.empty()) origin = block.origin;
    bytes += block.bytes;
    lines += block.lines;
    ignored += block.ignored;
    malformed += block.malformed;
    wideLines += block.wideLines;
    playerRecords += block.playerRecords;
    if (lines > logLimit::lines) refuse("it has more than the limit of {} lines", grouped(logLimit::lines));
    std::ranges::copy(block.marks, extendTo(marks, marks.size() + block.marks.size(), growth));
    if (marks.size() - ignored > logLimit::probeLines) {
        refuse("it has more than the limit of {} probe lines", grouped(logLimit::probeLines));
    }
    for (std::size_t i = 0; i < tags.size(); ++i) appendTag(static_cast<Tag>(i), tags[i], block.tags[i], growth);
    checkProportion(tableSize());
}

std::uint64_t LogLines::tableSize(std::optional<std::size_t> rows) const {
    std::uint64_t size = 0;
    for (const TagLines& tag : tags) {
        for (const KeyColumn& key : tag.keys) size += widthOf(key.values.kind) * rows.value_or(tag.rows);
    }
    return size;
}

void LogLines::checkProportion(std::uint64_t size) const {
    constexpr std::uint64_t allowance = std::uint64_t{256} << 20U;
    constexpr std::uint64_t perByte = 8;
    if (size > allowance + perByte * bytes) {
        refuse("it has too many keys that few of its lines give: their columns would pass the limit of {} MB plus {} "
               "times the size of the log",
               allowance >> 20U, perByte);
    }
}

void refuseTooManyKeys(Tag tag) {
    refuse("its {} lines have more than the limit of {} different keys", nameOf(tag), logLimit::keysPerTag);
}

} // namespace flapscope
