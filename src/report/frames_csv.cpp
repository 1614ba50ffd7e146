#include "report/frames_csv.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "report/document.hpp"

namespace flapscope {
namespace {

/// The first eleven are the contract. Their headers leave out "replayed.".
constexpr std::array usualCsvColumns{"frame",
                                     "player_cell",
                                     "replayed.start_cell",
                                     "replayed.branch",
                                     "replayed.collided",
                                     "replayed.eye_x",
                                     "replayed.eye_y",
                                     "replayed.eye_z",
                                     "replayed.viewer_cell",
                                     "input",
                                     "verdict",
                                     "reason",
                                     "replayed.ending",
                                     "finding"};

std::string formatBlock(const std::vector<ColumnInfo>& columns, const Selection& selection, std::size_t begin,
                        std::size_t end, const std::string& rowEnd) {
    const std::size_t rows = end - begin;
    std::vector<double> values(columns.size() * rows);
    for (std::size_t c = 0; c < columns.size(); ++c) columns[c].read(begin, std::span(values).subspan(c * rows, rows));

    std::string text;
    std::vector<std::pair<double, std::string>> latest(columns.size(), {notSaid, ""}); // Most values repeat.
    for (std::size_t i = 0; i < rows; ++i) {
        if (!selection.contains(begin + i)) continue;
        for (std::size_t c = 0; c < columns.size(); ++c) {
            auto& [value, spelling] = latest[c];
            if (std::exchange(value, values[c * rows + i]) != values[c * rows + i]) {
                spelling.clear();
                columns[c].appendText(spelling, value);
            }
            text.append(spelling).push_back(',');
        }
        text += rowEnd;
    }
    return text;
}

} // namespace

void writeFramesCsv(const Study& study, const Selection& selection, const std::vector<std::string>& extraColumns,
                    const std::function<void(std::string_view)>& write) {
    std::vector<ColumnInfo> columns;
    std::vector<std::string> header;
    for (const std::string name : usualCsvColumns) {
        columns.push_back(study.columns()[name]);
        header.push_back(name.substr(name.find('.') + 1));
    }
    for (const std::string& name : extraColumns) {
        const ColumnInfo* column = study.columns().find(name);
        if (column == nullptr) {
            refuse("there is no column '{}'; the nearest name is '{}'", excerpt(name),
                   nearestName(name, study.columns().names()));
        }
        columns.push_back(*column);
        header.push_back(column->name);
        for (std::string& label : columns.back().labels) label = csvText(label);
    }
    header.emplace_back("port");
    write(csvRow(header));

    const std::string rowEnd = csvRow({study.port().label()});
    constexpr std::size_t rowsPerBatch = 16 * rowsPerBlock;
    for (std::size_t first = selection.begin(); first < selection.end(); first += rowsPerBatch) {
        const Selection batch = selection.within(first, first + rowsPerBatch);
        std::vector<std::string> blocks(blockCount(batch.end() - first));
        batch.forBlocks([&](std::size_t begin, std::size_t end) {
            blocks[(begin - first) / rowsPerBlock] = formatBlock(columns, selection, begin, end, rowEnd);
        });
        for (const std::string& block : blocks) write(block);
    }
}

} // namespace flapscope
