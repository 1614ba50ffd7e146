#include "capture/frame_table.hpp"

namespace flapscope {

FrameTable::FrameTable(std::size_t rows)
    : rows_(rows), columns_{{"line", ValueKind::Count},      {"frame", ValueKind::Count},
                            {"t", ValueKind::Number},        {"cell", ValueKind::Cell},
                            {"player", ValueKind::Point},    {"pivot", ValueKind::Point},
                            {"sought", ValueKind::Point},    {"start", ValueKind::Cell},
                            {"ok", ValueKind::Flag},         {"branch", ValueKind::Branch},
                            {"collided", ValueKind::Flag},   {"eye", ValueKind::Point},
                            {"viewerCell", ValueKind::Cell}, {"desiredBack", ValueKind::Length},
                            {"eyeBack", ValueKind::Length},  {"pulledIn", ValueKind::Length},
                            {"root", ValueKind::Cell},       {"eyeInRoot", ValueKind::Flag},
                            {"terrain", ValueKind::Text},    {"cut", ValueKind::Flag}} {}

FrameTable FrameTable::select(std::span<const Row> rows) const {
    const auto gather = [rows](const BigVector<std::uint8_t>& from, std::size_t width) {
        BigVector<std::uint8_t> to(from.empty() ? 0 : rows.size() * width);
        for (std::size_t i = 0; i < rows.size() && !from.empty(); ++i) {
            std::memcpy(&to[i * width], &from[rows[i] * width], width);
        }
        return to;
    };
    FrameTable result(rows.size());
    result.columns_.clear();
    for (const Column& column : columns_) {
        result.columns_.push_back({column.name, column.kind, gather(column.bytes, widthOf(column.kind)), column.labels,
                                   column.decimals, gather(column.decimalsByRow, 1)});
    }
    return result;
}

} // namespace flapscope
