#pragma once

#include "report/document.hpp"

namespace flapscope {

/// "2.00% (8/400)"
std::string rateText(std::uint64_t count, std::uint64_t total);
/// A flag's rate with its counts, or a choice's counts; "-" if no frame says.
Document::Entry countsEntry(const ColumnInfo& metric, const Counts& counts);

/// One column of a table of metrics: a summary's recorded or replayed side.
struct MetricSide {
    std::string heading;
    const Summary* summary;
    std::string prefix; ///< "recorded." or "replayed."
};
/// A row for each metric that some side can say.
Document::Section metricsSection(std::string heading, const std::vector<MetricSide>& sides);

/// The side whose eye the study is about.
MetricSide subjectSide(std::string heading, const Summary& summary);

std::string cellText(const Study& study, std::optional<CellId> cell);

} // namespace flapscope
