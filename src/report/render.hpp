#pragma once

#include "analysis/assertion.hpp"
#include "analysis/diff.hpp"
#include "analysis/explanation.hpp"
#include "analysis/inspection.hpp"

namespace flapscope {

enum class Format : std::uint8_t { Text, Markdown, Json, Csv, Html };
/// Also the usual file extensions, but for text.
constexpr std::array<std::string_view, 5> formatNames{"text", "md", "json", "csv", "html"};

/// By a file's extension; text for any that is not known.
Format formatOfFile(const std::filesystem::path& path);

std::string renderReport(const Summary& summary, Format format, const std::vector<AssertionResult>& assertions = {});
std::string renderDiff(const Diff& diff, Format format);
/// Text or JSON.
std::string renderExplanation(const Explanation& explanation, Format format);
std::string renderInspection(const Inspection& inspection, Format format);

struct ScanReport {
    Summary summary;
    std::size_t cells = 0;
    std::size_t places = 0;
    float spacing = 0;
    std::optional<Diff> diff; ///< Against a second port.
};
std::string renderScan(const ScanReport& scan, Format format);

} // namespace flapscope
