#include "capture/flapz_description.hpp"

#include "base/bytes.hpp"
#include "capture/log_lines.hpp"

#include <algorithm>
#include <set>

namespace flapscope {
namespace {

using Storage = FlapzDescription::Storage;

/// As many as a log can give.
constexpr std::size_t mostColumns = field::count + flapTags.size() * logLimit::keysPerTag;

void writeTexts(ByteWriter& out, const std::vector<std::string>& texts) {
    out.u32(texts.size());
    for (const std::string& text : texts) out.text(text);
}

void writeSummary(ByteWriter& out, const ReadSummary& summary) {
    for (const std::uint64_t count : {summary.lines, summary.ignored, summary.malformed, summary.otherSweeps})
        out.u64(count);
    out.u32(summary.tags.size());
    for (const ReadSummary::Tag& tag : summary.tags) {
        out.text(tag.tag);
        out.u64(tag.lines);
        out.u32(tag.keys.size());
        for (const ReadSummary::Key& key : tag.keys) {
            out.text(key.key);
            out.text(key.takenFor);
            out.write(key.kind);
            out.u64(key.lines);
            out.u8(key.decimals);
            out.text(key.remark);
        }
    }
    writeTexts(out, summary.notes);
    writeTexts(out, summary.warnings);
}

std::size_t readCountUpTo(ByteReader& in, std::size_t limit, std::string_view what) {
    const std::size_t count = in.count(sizeof(std::uint32_t));
    if (count > limit) refuse("it has more than the limit of {} {}", grouped(limit), what);
    return count;
}

std::vector<std::string> readTexts(ByteReader& in) {
    std::vector<std::string> texts(readCountUpTo(in, logLimit::textsPerKey, "texts in one list"));
    for (std::string& text : texts) text = printable(in.text());
    return texts;
}

template <class Enum> Enum readEnum(ByteReader& in, Enum last) {
    const std::uint8_t number = in.u8();
    if (number > static_cast<std::uint8_t>(last)) refuse("a column is of an unknown kind, {}", number);
    return static_cast<Enum>(number);
}

ReadSummary readSummary(ByteReader& in) {
    ReadSummary summary;
    for (std::uint64_t* count : {&summary.lines, &summary.ignored, &summary.malformed, &summary.otherSweeps})
        *count = in.u64();
    summary.tags.resize(readCountUpTo(in, tagNames.size(), "tags"));
    for (ReadSummary::Tag& tag : summary.tags) {
        tag.tag = printable(in.text());
        tag.lines = in.u64();
        tag.keys.resize(readCountUpTo(in, mostColumns, "keys"));
        for (ReadSummary::Key& key : tag.keys) {
            key.key = printable(in.text());
            key.takenFor = printable(in.text());
            key.kind = readEnum(in, ValueKind::Text);
            key.lines = in.u64();
            key.decimals = in.u8();
            key.remark = printable(in.text());
        }
    }
    summary.notes = readTexts(in);
    summary.warnings = readTexts(in);
    return summary;
}

bool isIdentifier(std::string_view name) {
    const auto fits = [](char c) { return isLetter(c) || isDigit(c) || c == '_'; };
    return !name.empty() && !isDigit(name[0]) && std::ranges::all_of(name, fits);
}

void readColumns(ByteReader& in, FlapzDescription& description) {
    std::vector<Column>& columns = description.capture.frames.columns();
    const std::size_t count = readCountUpTo(in, mostColumns, "columns");
    if (count < field::count) refuse("it has too few columns");
    std::set<std::string> names;
    for (std::size_t index = 0; index < count; ++index) {
        Column column{std::string(in.text())};
        column.kind = readEnum(in, ValueKind::Text);
        column.decimals = in.u8();
        description.storage.push_back(readEnum(in, Storage::ValuesAndDecimals));
        column.labels = readTexts(in);
        const bool isSound = index < field::count
                                 ? column.name == columns[index].name && column.kind == columns[index].kind
                                 : isIdentifier(column.name);
        if (!isSound || !names.insert(lowerCase(column.name)).second) {
            refuse("column {} cannot be \"{}\"", index, excerpt(column.name));
        }
        if (index >= field::count) columns.emplace_back();
        columns[index] = std::move(column);
    }
}

} // namespace

std::string describeCapture(const Capture& capture) {
    ByteWriter out;
    out.text(capture.name);
    out.text(capture.origin);
    out.text(capture.geometry);
    writeSummary(out, capture.summary);
    out.u64(capture.frames.size());
    out.u32(capture.frames.columns().size());
    for (const Column& column : capture.frames.columns()) {
        out.text(column.name);
        out.write(column.kind);
        out.u8(column.decimals);
        const Storage storage = column.decimalsByRow.empty() ? Storage::Values : Storage::ValuesAndDecimals;
        out.write(column.isUsed() ? storage : Storage::Unused);
        writeTexts(out, column.labels);
    }
    return out.bytes();
}

FlapzDescription readDescription(std::string_view bytes) {
    ByteReader in(bytes);
    FlapzDescription description;
    description.capture.name = printable(in.text());
    description.capture.origin = printable(in.text());
    description.capture.geometry = in.text();
    description.capture.summary = readSummary(in);
    description.frames = in.u64();
    if (description.frames == 0) refuse("it holds no frames");
    if (description.frames > logLimit::probeLines) {
        refuse("it has more than the limit of {} frames", grouped(logLimit::probeLines));
    }
    readColumns(in, description);
    return description;
}

} // namespace flapscope
