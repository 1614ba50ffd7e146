#include "report/metric_tables.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace flapscope {

std::string rateText(std::uint64_t count, std::uint64_t total) {
    return fmt::format("{} ({}/{})", percent(count, total), grouped(count), grouped(total));
}

Document::Entry countsEntry(const ColumnInfo& metric, const Counts& counts) {
    const std::uint64_t total = counts.total();
    if (total == 0) return "-";
    if (metric.type == ColumnType::Flag) {
        return {rateText(counts.yes(), total), static_cast<double>(counts.yes()) / static_cast<double>(total)};
    }
    constexpr std::size_t mostShown = 4;
    auto values = counts.commonestFirst();
    if (metric.type == ColumnType::Choice) std::ranges::sort(values);
    std::vector<std::string> parts;
    for (const auto& [value, count] : std::span(values).first(std::min(values.size(), mostShown))) {
        parts.push_back(fmt::format("{} {}", excerpt(metric.labels[value], 40), grouped(count)));
    }
    if (values.size() > mostShown) parts.push_back(fmt::format("{} more", values.size() - mostShown));
    return joined(parts, ", ");
}

Document::Section metricsSection(std::string heading, const std::vector<MetricSide>& sides) {
    Document::Section section{std::move(heading), {""}, std::string(sides.size() + 1, 'l')};
    std::vector<std::string> names;
    for (const ColumnInfo* metric : sides.front().summary->metrics) {
        const std::string name = metric->name.substr(metric->name.find('.') + 1);
        if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    for (const MetricSide& side : sides) section.header.push_back(side.heading);
    for (const std::string& name : names) {
        std::vector<Document::Entry> row{name == "eye_in_root" ? "eyeInRoot" : name};
        for (const auto& [title, summary, prefix] : sides) {
            const ColumnInfo* metric = summary->study->columns().find(prefix + name);
            row.push_back(metric != nullptr ? countsEntry(*metric, summary->counts(summary->total, metric->name))
                                            : "-");
        }
        if (std::any_of(row.begin() + 1, row.end(), [](const auto& entry) { return entry.text != "-"; })) {
            section.rows.push_back(std::move(row));
        }
    }
    return section;
}

MetricSide subjectSide(std::string heading, const Summary& summary) {
    return {std::move(heading), &summary,
            summary.study->options().subject == Subject::Replayed ? "replayed." : "recorded."};
}

std::string cellText(const Study& study, std::optional<CellId> cell) {
    return cell ? study.scene().cellLabel(*cell) : "-";
}

} // namespace flapscope
