#include "support/oracle.hpp"

#include "base/text.hpp"
#include "system/files.hpp"

#include <sstream>

namespace flapscope::test {

bool OracleRow::has(std::string_view tag) const {
    return ("+" + tags + "+").find("+" + std::string(tag) + "+") != std::string::npos;
}

std::vector<OracleRow> readOracle(const std::filesystem::path& csv) {
    std::istringstream lines(readWholeFile(csv, std::size_t{1} << 26U));
    std::vector<OracleRow> rows;
    std::string line;
    std::getline(lines, line);
    while (std::getline(lines, line)) {
        std::vector<std::string> fields;
        std::istringstream items(line);
        for (std::string field; std::getline(items, field, ',');) fields.push_back(field);
        const auto cell = [&](std::size_t column) { return CellId{parseHex(fields.at(column)).value()}; };
        const auto number = [&](std::size_t column) { return parseNumber(fields.at(column)).value(); };
        const auto point = [&](std::size_t x) { return Vec3{number(x), number(x + 1), number(x + 2)}; };
        rows.push_back({fields.at(0), fields.at(16), ViewerInput::fromFeet(cell(1), point(2), point(5)), cell(8),
                        fields.at(9), fields.at(10) == "1", point(11), cell(14)});
    }
    return rows;
}

} // namespace flapscope::test
