#include "capture/log_writer.hpp"

#include "capture/log_lines.hpp"
#include "capture/value_text.hpp"

#include <algorithm>

namespace flapscope {
namespace {

/// Quotes the text that `out` ends in, from `start`, unless it would be read back as it stands.
void quoteIfNeeded(std::string& out, std::size_t start) {
    const std::string text = out.substr(start);
    const std::string item = "k=" + text + " k=";
    const LogItem read = ItemScanner(item).take();
    if (read.standsAlone && read.value == text && !text.starts_with('"') && !meansNotLogged(text) && !findTag(text) &&
        inferValue(text).kind == ValueKind::Text) {
        return;
    }
    // The dialect has no escapes.
    const auto written = out.begin() + static_cast<std::ptrdiff_t>(start);
    std::replace(written, out.end(), '"', '\'');
    if (findTag(text)) std::replace(written, out.end(), '[', '(');
    out.insert(start, 1, '"');
    out += '"';
}

bool showsDigits(const Column& column, std::size_t row) {
    std::string text;
    if (column.has(row)) appendValue(text, column, row);
    return std::ranges::any_of(text, isDigit);
}

/// A reader takes 1.25 beside 1.2345 for 1.2500, unless padding or an exponent shows that the last place is meant.
/// So a coarser value, which `out` ends in from `start`, gets an exponent if neither it nor the row before shows that.
void markCoarseValue(std::string& out, std::size_t start, const Column& column, std::size_t row) {
    const std::uint8_t decimals = column.decimalsAt(row);
    const std::size_t lastDigit = out.find_last_of("0123456789");
    if (decimals == column.decimals || lastDigit == std::string::npos || lastDigit < start) return;
    if (decimals >= 2 && (out[lastDigit] == '0' || out.find("0,", start) != std::string::npos)) return;
    if (row > 0 && column.decimalsAt(row - 1) == decimals && showsDigits(column, row - 1)) return;
    out.insert(lastDigit + 1, "e0");
}

void appendLine(std::string& out, const FrameTable& frames, std::size_t row) {
    // Without a cut, a reader would join two frames of one number.
    const bool needsCut = row > 0 && frames.get(field::frame, row) == frames.get(field::frame, row - 1);
    out += nameOf(Tag::Sweep);
    for (std::size_t index = field::frame.index; index < frames.columns().size(); ++index) {
        const Column& column = frames.columns()[index];
        if (index == field::cut.index && needsCut && frames.column(field::frame).has(row)) {
            out += " cut=Y";
        } else if (column.has(row)) {
            out.append(1, ' ').append(column.name).append(1, '=');
            const std::size_t start = out.size();
            appendValue(out, column, row);
            if (column.kind == ValueKind::Text) quoteIfNeeded(out, start);
            if (hasDecimals(column.kind)) markCoarseValue(out, start, column, row);
        }
    }
}

} // namespace

std::string fullDialectLine(const FrameTable& frames, std::size_t row) {
    std::string line;
    appendLine(line, frames, row);
    return line;
}

void writeLog(const Capture& capture, Output& output) {
    if (!capture.origin.empty()) output.write(std::string(originPrefix) + printable(capture.origin) + '\n');
    const std::size_t rows = capture.frames.size();
    std::vector<std::string> blocks(static_cast<std::size_t>(threadCount()) * 2);
    for (std::size_t first = 0; first < rows; first += blocks.size() * rowsPerBlock) {
        parallelFor(blocks.size(), [&](std::size_t block) {
            const std::size_t begin = first + block * rowsPerBlock;
            blocks[block].clear();
            for (std::size_t row = begin; row < std::min(rows, begin + rowsPerBlock); ++row) {
                appendLine(blocks[block], capture.frames, row);
                blocks[block] += '\n';
            }
        });
        for (const std::string& block : blocks) output.write(block);
    }
}

} // namespace flapscope
