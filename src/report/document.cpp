#include "report/document.hpp"

#include "base/text.hpp"
#include "report/html_style.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace flapscope {
namespace {

constexpr std::size_t textWidth = 116;

std::size_t columnsTaken(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }));
}

/// For text that starts in column `start`, and whose later lines start in column `indent`.
std::string wrapped(std::string_view text, std::size_t start, std::size_t indent) {
    std::string result;
    while (true) {
        const std::size_t room = std::max(textWidth - std::min(start, textWidth), std::size_t{40});
        const std::size_t space = text.size() <= room ? std::string_view::npos : text.rfind(' ', room);
        if (space == std::string_view::npos || space == 0) return result.append(text);
        result.append(text.substr(0, space)).append("\n").append(indent, ' ');
        text.remove_prefix(space + 1);
        start = indent;
    }
}

std::string textTable(const Document::Section& section) {
    std::vector<std::vector<Document::Entry>> rows = section.rows;
    if (!section.header.empty() && !rows.empty())
        rows.emplace(rows.begin(), section.header.begin(), section.header.end());
    std::vector<std::size_t> widths(section.alignment.size());
    for (const auto& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], columnsTaken(row[i].text));
    }
    std::string text;
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            line += "  ";
            const std::string padding(widths[i] - columnsTaken(row[i].text), ' ');
            if (section.alignment[i] == 'r') {
                line += padding + row[i].text;
            } else if (i + 1 < row.size()) {
                line += row[i].text + padding;
            } else {
                line += wrapped(row[i].text, columnsTaken(line), columnsTaken(line));
            }
        }
        text += line.erase(line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

std::string asText(const Document& document) {
    std::string text = wrapped(document.headline, 0, 2) + "\n";
    for (const std::string& note : document.notes) text += wrapped(note, 0, 2) + "\n";
    for (const Document::Section& section : document.sections) {
        if (section.rows.empty() && section.remarks.empty()) continue;
        text += "\n" + wrapped(section.heading, 0, 2) + "\n" + textTable(section);
        for (const std::string& remark : section.remarks) text += "  " + wrapped(remark, 2, 4) + "\n";
    }
    return text;
}

std::string escapeMarkdown(std::string_view text) {
    const auto isWordAt = [text](std::size_t i) { return i < text.size() && (isLetter(text[i]) || isDigit(text[i])); };
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        const bool emphasis = c == '_' && !(isWordAt(i - 1) && isWordAt(i + 1));
        const bool autolink =
            text.substr(i).starts_with("://") || (c == '.' && i >= 3 && text.substr(i - 3, 3) == "www");
        if (c == '<' || c == '>' || c == '&') {
            result += escapeHtml({&c, 1});
            continue;
        }
        if (emphasis || autolink || std::string_view("\\`*[]|#~$@!").find(c) != std::string_view::npos) result += '\\';
        result += c;
    }
    return result;
}

std::string asMarkdown(const Document& document) {
    std::string text =
        fmt::format("# {}\n\n**{}**\n", escapeMarkdown(document.title), escapeMarkdown(document.headline));
    if (!document.notes.empty()) text += "\n";
    for (const std::string& note : document.notes) text += "- " + escapeMarkdown(note) + "\n";
    for (const Document::Section& section : document.sections) {
        if (section.rows.empty() && section.remarks.empty()) continue;
        text += "\n## " + escapeMarkdown(section.heading) + "\n";
        if (!section.rows.empty()) {
            text += "\n|";
            for (std::size_t i = 0; i < section.alignment.size(); ++i) {
                text += " " + (section.header.empty() ? "" : escapeMarkdown(section.header[i])) + " |";
            }
            text += "\n|";
            for (const char side : section.alignment) text += side == 'r' ? "---:|" : "---|";
            text += "\n";
        }
        for (const auto& row : section.rows) {
            for (const Document::Entry& entry : row) text += "| " + escapeMarkdown(entry.text) + " ";
            text += "|\n";
        }
        for (const std::string& remark : section.remarks) text += "\n" + escapeMarkdown(remark) + "\n";
    }
    return text;
}

std::string htmlTable(const Document::Section& section) {
    std::string html = "<div class=\"scroll\"><table>\n<tr>";
    for (std::size_t i = 0; i < section.header.size(); ++i) {
        html += fmt::format("<th class=\"{}\">{}</th>", section.alignment[i], escapeHtml(section.header[i]));
    }
    html += "</tr>\n";
    for (const auto& row : section.rows) {
        html += "<tr>";
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string bar =
                isSaid(row[i].bar) ? fmt::format(" bar\" style=\"--share:{:.1f}%", 100 * row[i].bar) : "";
            html += fmt::format("<td class=\"{}{}\">{}</td>", section.alignment[i], bar, escapeHtml(row[i].text));
        }
        html += "</tr>\n";
    }
    return html + "</table></div>\n";
}

std::string asHtml(const Document& document) {
    constexpr std::array tones{"good", "bad", "unsure"};
    std::string html =
        fmt::format("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                    "<meta name=\"viewport\" content=\"width=device-width, "
                    "initial-scale=1\">\n<title>{0}</title>\n<style>{1}</style>\n"
                    "</head>\n<body>\n<h1>{0}</h1>\n<div class=\"answer {2}\"><p><strong>{3}</strong></p>\n",
                    escapeHtml(document.title), htmlStyle, tones[static_cast<std::size_t>(document.tone)],
                    escapeHtml(document.headline));
    for (const std::string& note : document.notes) html += "<p>" + escapeHtml(note) + "</p>\n";
    html += "</div>\n";
    for (const Document::Section& section : document.sections) {
        if (section.rows.empty() && section.remarks.empty() && section.figure.empty()) continue;
        html += "<h2>" + escapeHtml(section.heading) + "</h2>\n" + section.figure;
        if (!section.rows.empty()) html += htmlTable(section);
        for (const std::string& remark : section.remarks)
            html += "<p class=\"remark\">" + escapeHtml(remark) + "</p>\n";
    }
    return html + "</body>\n</html>\n";
}

} // namespace

Format formatOfFile(const std::filesystem::path& path) {
    const std::string extension = lowerCase(utf8(path.extension()));
    const auto* found = std::ranges::find(formatNames, extension.substr(extension.empty() ? 0 : 1));
    return found == formatNames.end() ? Format::Text : static_cast<Format>(found - formatNames.begin());
}

Document::Tone toneOf(Conclusion::Kind answer) {
    if (answer == Conclusion::Kind::CannotTell) return Document::Tone::Unsure;
    return answer == Conclusion::Kind::AtFault ? Document::Tone::Bad : Document::Tone::Good;
}

std::string renderDocument(const Document& document, Format format) {
    if (format == Format::Html) return asHtml(document);
    return format == Format::Markdown ? asMarkdown(document) : asText(document);
}

std::size_t rowLimit(Format format, std::size_t inText) {
    if (format == Format::Text) return inText;
    return format == Format::Markdown ? 30 : 100;
}

std::string escapeHtml(std::string_view text) {
    std::string result;
    for (const char c : text) {
        switch (c) {
        case '&': result += "&amp;"; break;
        case '<': result += "&lt;"; break;
        case '>': result += "&gt;"; break;
        case '"': result += "&quot;"; break;
        default: result += c;
        }
    }
    return result;
}

std::string csvText(std::string_view text) {
    const std::size_t first = text.find_first_not_of(' ');
    const bool formula = first != std::string_view::npos &&
                         std::string_view("=+-@").find(text[first]) != std::string_view::npos && !parseNumber(text);
    std::string field = formula ? "'" : "";
    // A semicolon separates fields where the decimal mark is a comma.
    const bool quoted = text.find_first_of(",;\"") != std::string_view::npos;
    for (const char c : text) field.append(c == '"' ? 2 : 1, c);
    return quoted ? '"' + field + '"' : field;
}

std::string csvRow(const std::vector<std::string>& fields) {
    std::vector<std::string> escaped(fields.size());
    std::ranges::transform(fields, escaped.begin(), csvText);
    return joined(escaped, ",") + "\n";
}

} // namespace flapscope
