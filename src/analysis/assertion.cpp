#include "analysis/assertion.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

namespace flapscope {
namespace {

ColumnInfo constant(std::string name, double value, ColumnType type = ColumnType::Double,
                    std::vector<std::string> labels = {}) {
    return {std::move(name), type, "", "", std::move(labels), [value](std::size_t, std::span<double> values) {
                std::ranges::fill(values, value);
            }};
}

double saidIf(bool said, std::uint64_t count) {
    return said ? static_cast<double>(count) : notSaid;
}

using ValueList = std::vector<std::pair<std::string, double>>;

/// The values that exist for all frames and for each cell.
ValueList valuesOf(const Summary& summary, const Tally& tally) {
    ValueList values{{"frames", static_cast<double>(tally.frames)}};
    for (std::size_t i = 0; i < summary.metrics.size(); ++i) {
        const ColumnInfo& metric = *summary.metrics[i];
        const Counts& counts = tally.metrics[i];
        const bool said = counts.total() > 0;
        if (metric.type == ColumnType::Flag) {
            values.emplace_back(metric.name + ".yes", saidIf(said, counts.yes()));
            values.emplace_back(metric.name + ".no", saidIf(said, counts.no()));
            values.emplace_back(metric.name + ".rate", saidIf(said, counts.yes()) / saidIf(said, counts.total()));
        }
        for (std::uint32_t label = 0; label < metric.labels.size(); ++label) {
            values.emplace_back(metric.name + "." + metric.labels[label], saidIf(said, counts.of(label)));
        }
    }
    for (const Verdict verdict : {Verdict::Agrees, Verdict::Diverges, Verdict::Unverifiable}) {
        values.emplace_back(fmt::format("verdict.{}", nameOf(verdict)),
                            saidIf(tally.verified() > 0, tally.count(verdict)));
    }
    for (const FindingKind kind : allFindingKinds) {
        values.emplace_back(fmt::format("findings.{}", nameOf(kind)),
                            saidIf(tally.framesCheckedFor(kind) > 0, tally.framesWith(kind)));
    }
    values.emplace_back("faults", saidIf(tally.faults().has_value(), tally.faulty));
    return values;
}

std::optional<double> lookUp(const ValueList& values, const Summary& summary, const Tally& tally,
                             std::string_view name) {
    const std::string wanted = foldedName(name);
    for (const auto& [known, value] : values) {
        if (foldedName(known) == wanted) return value;
    }
    // A word that the log never used, such as recorded.terrain.Skip, has a count of 0.
    for (std::size_t i = 0; i < summary.metrics.size(); ++i) {
        const ColumnInfo& metric = *summary.metrics[i];
        if (metric.type == ColumnType::Text && wanted.starts_with(foldedName(metric.name) + ".") &&
            !wanted.ends_with(".rate")) {
            return saidIf(tally.metrics[i].total() > 0, 0);
        }
    }
    return std::nullopt;
}

/// "0174.recorded.collided.rate"; a short id stands for that cell in every landblock.
std::optional<double> lookUpInCell(const Summary& summary, std::string_view name) {
    const std::size_t dot = name.find('.');
    const auto id = parseHex(name.substr(0, dot));
    if (!id || dot == std::string_view::npos) return std::nullopt;
    Tally tally;
    tally.metrics.resize(summary.metrics.size());
    for (const auto& [cell, part] : summary.cells) {
        if (raw(cell) == *id || lowWord(cell) == *id) tally.add(part);
    }
    return lookUp(valuesOf(summary, tally), summary, tally, name.substr(dot + 1));
}

} // namespace

AssertionResult checkAssertion(const Summary& summary, std::string_view text) {
    ValueList values = valuesOf(summary, summary.total);
    const ReadSummary& input = summary.study->scene().capture.summary;
    values.emplace_back("input.lines", input.lines);
    values.emplace_back("input.ignored", input.ignored);
    values.emplace_back("input.malformed", input.malformed);

    Vocabulary vocabulary;
    vocabulary.names = {"port"};
    for (const auto& value : values) vocabulary.names.push_back(value.first);
    vocabulary.find = [&](std::string_view name) -> std::optional<ColumnInfo> {
        if (equalsIgnoringCase(name, "port")) {
            return constant("port", 0, ColumnType::Text, {summary.study->port().preset});
        }
        const auto value = name.starts_with("cells.") ? lookUpInCell(summary, name.substr(6))
                                                      : lookUp(values, summary, summary.total, name);
        return value ? std::optional(constant(printable(name), *value)) : std::nullopt;
    };

    const Expression assertion(text, vocabulary);
    Truth truth = Truth::Unknown;
    assertion.evaluate(0, {&truth, 1});
    std::vector<std::string> used;
    for (const ColumnInfo& column : assertion.columns()) {
        if (!isSaid(column.at(0))) {
            const bool aboutVerdicts = column.name.find("verdict.") != std::string::npos;
            return {printable(text), false,
                    aboutVerdicts ? "no frame could be verified" : "the capture does not say " + column.name};
        }
        used.push_back(fmt::format("{} is {}", column.name, column.text(column.at(0))));
    }
    return {printable(text), truth == Truth::True, joined(used, ", ")};
}

} // namespace flapscope
