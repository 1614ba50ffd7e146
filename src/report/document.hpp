#pragma once

#include "analysis/conclusion.hpp"
#include "report/render.hpp"

namespace flapscope {

/// What text, Markdown and HTML have in common. All strings are plain text, escaped by the renderer, but `figure`.
struct Document {
    enum class Tone : std::uint8_t { Good, Bad, Unsure };

    struct Entry {
        std::string text;
        double bar = notSaid; ///< 0..1, drawn behind the text in HTML.

        Entry(std::string plain = {}, double share = notSaid) : text(std::move(plain)), bar(share) {}
        Entry(const char* plain) : text(plain) {}
    };
    struct Section {
        std::string heading;
        std::vector<std::string> header{};
        std::string alignment{}; ///< 'l' or 'r' for each column.
        std::vector<std::vector<Entry>> rows{};
        std::vector<std::string> remarks{}; ///< After the table.
        std::string figure{};               ///< Markup, for HTML only.
    };

    std::string title;
    std::string headline;
    Tone tone = Tone::Unsure;
    std::vector<std::string> notes;
    std::vector<Section> sections;
};

Document::Tone toneOf(Conclusion::Kind answer);

/// For text, Markdown or HTML.
std::string renderDocument(const Document& document, Format format);

/// How many rows of a list to show: text has to fit a screen, and Markdown a pull request.
std::size_t rowLimit(Format format, std::size_t inText);

std::string escapeHtml(std::string_view text);
/// Quoted where needed, and never something that a spreadsheet would run as a formula.
std::string csvText(std::string_view text);
std::string csvRow(const std::vector<std::string>& fields);

} // namespace flapscope
