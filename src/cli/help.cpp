#include "cli/help.hpp"

#include "analysis/columns.hpp"
#include "base/text.hpp"
#include "camera/port.hpp"

#include <fmt/format.h>

namespace flapscope {
namespace {

std::string columnsHelp() {
    const Columns columns = Columns::described();
    std::string text = "Columns, for --where and --columns (* also as recorded.NAME and replayed.NAME):\n";
    for (const ColumnInfo& column : columns.all()) {
        if (column.name.find('.') != std::string::npos || column.name.ends_with("_y") || column.name.ends_with("_z"))
            continue;
        const bool both =
            columns.find("recorded." + column.name) != nullptr && columns.find("replayed." + column.name) != nullptr;
        const std::string name = column.name + (column.name.ends_with("_x") ? ", _y, _z" : "") + (both ? " *" : "");
        text +=
            fmt::format("  {:<19}{}{}\n", name, column.meaning, column.unit.empty() ? "" : " (" + column.unit + ")");
        constexpr std::size_t labelsPerLine = 6;
        for (std::size_t i = 0; i < column.labels.size(); i += labelsPerLine) {
            const auto line = std::span(column.labels).subspan(i, std::min(labelsPerLine, column.labels.size() - i));
            text += fmt::format("  {:<21}{}\n", "", joined({line.begin(), line.end()}, " "));
        }
    }
    return text + "  Any other key of the log is a column too.\n";
}

} // namespace

std::string referenceHelp() {
    std::string text = "flapscope COMMAND --help lists a command's options.\n\nPorts, for --port:\n";
    for (const PortPreset& preset : portPresets()) text += fmt::format("  {:<8}{}\n", preset.name, preset.meaning);
    text += "\nSwitches, for --set:\n";
    for (const PortSwitch& entry : portSwitches()) {
        text += fmt::format("  {}={}\n      {}\n", entry.name, joined({entry.values.begin(), entry.values.end()}, "|"),
                            entry.meaning);
    }
    return text + "\n" + columnsHelp() +
           "\nExamples:\n"
           "  --where 'player_cell == 0174 and replayed.eye_z < 93.95'\n"
           "  --assert 'recorded.eye_in_root.rate >= 0.99' --assert 'faults == 0'\n"
           "\nExit code: 0 fine, 1 an assertion failed or diff found a difference, 2 wrong usage or unreadable input.";
}

} // namespace flapscope
