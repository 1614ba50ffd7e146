#include "analysis/columns.hpp"

#include "base/text.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace flapscope {

void ColumnInfo::appendText(std::string& text, double value) const {
    if (!isSaid(value)) return;
    std::array<char, 32> buffer; // The longest double takes 24.
    char* end = buffer.data();
    switch (type) {
    case ColumnType::Flag: *end++ = value != 0 ? '1' : '0'; break;
    case ColumnType::Choice:
    case ColumnType::Text: text += labels[static_cast<std::size_t>(value)]; break;
    case ColumnType::Cell: end = fmt::format_to(end, FMT_COMPILE("0x{:08X}"), static_cast<std::uint32_t>(value)); break;
    case ColumnType::Float: end = fmt::format_to(end, FMT_COMPILE("{}"), static_cast<float>(value)); break;
    case ColumnType::Integer:
    case ColumnType::Double: end = fmt::format_to(end, FMT_COMPILE("{}"), value); break;
    case ColumnType::LabelSet:
        for (std::size_t bit = 0, written = 0; bit < labels.size(); ++bit) {
            if ((static_cast<unsigned>(value) >> bit & 1U) != 0)
                text.append(written++ > 0 ? "+" : "").append(labels[bit]);
        }
        break;
    }
    text.append(buffer.data(), static_cast<std::size_t>(end - buffer.data()));
}

std::string ColumnInfo::text(double value) const {
    std::string result;
    appendText(result, value);
    return result;
}

std::string foldedName(std::string_view name) {
    std::string folded = lowerCase(name);
    std::erase(folded, '_');
    return folded;
}

const ColumnInfo* Columns::find(std::string_view name) const {
    if (const auto exact = std::ranges::find(columns_, name, &ColumnInfo::name); exact != columns_.end())
        return &*exact;
    const std::string wanted = foldedName(name) == "cell" ? "playercell" : foldedName(name);
    const auto found =
        std::ranges::find(columns_, wanted, [](const ColumnInfo& column) { return foldedName(column.name); });
    return found == columns_.end() ? nullptr : &*found;
}

const ColumnInfo& Columns::operator[](std::string_view name) const {
    const ColumnInfo* column = find(name);
    if (column == nullptr) throw std::logic_error(fmt::format("no column {}", name));
    return *column;
}

std::vector<std::string> Columns::names() const {
    std::vector<std::string> result;
    result.reserve(columns_.size());
    for (const ColumnInfo& column : columns_) result.push_back(column.name);
    return result;
}

} // namespace flapscope
