#include "base/text.hpp"
#include "report/document.hpp"
#include "report/json.hpp"

#include <fmt/format.h>

namespace flapscope {
namespace {

/// In the order of ValueKind.
constexpr std::array valueKindNames{"flag", "branch", "cell", "length", "position", "number", "count", "text"};

std::uint64_t framesOfKind(const Inspection& inspection, InputKind kind) {
    return inspection.inputs[static_cast<std::size_t>(kind)];
}

Json inspectionJson(const Inspection& inspection) {
    const Scene& scene = *inspection.scene;
    const ReadSummary& read = scene.capture.summary;
    Json json{{"schema", 1},
              {"frames", scene.capture.frames.size()},
              {"runs", scene.sequence.runCount()},
              {"input",
               {{"lines", read.lines},
                {"ignored", read.ignored},
                {"malformed", read.malformed},
                {"other_sweeps", read.otherSweeps}}},
              {"notes", read.notes},
              {"warnings", read.warnings},
              {"tags", Json::object()},
              {"inputs", Json::object()},
              {"lacks", Json::array()},
              {"world", scene.worldSources},
              {"origins", Json::array()},
              {"ports", Json::object()}};
    for (const ReadSummary::Tag& tag : read.tags) {
        Json keys = Json::array();
        for (const ReadSummary::Key& key : tag.keys) {
            keys.push_back({{"key", key.key},
                            {"taken_for", key.takenFor.empty() ? Json() : Json(key.takenFor)},
                            {"kind", valueKindNames.at(static_cast<std::size_t>(key.kind))},
                            {"lines", key.lines},
                            {"decimals", key.decimals == Column::exact ? Json() : Json(key.decimals)},
                            {"remark", key.remark}});
        }
        json["tags"][tag.tag] = {{"lines", tag.lines}, {"keys", std::move(keys)}};
    }
    for (std::size_t i = 0; i < inputKindNames.size(); ++i)
        json["inputs"][std::string(inputKindNames[i])] = inspection.inputs[i];
    for (const auto& [keys, frames] : inspection.lacks) json["lacks"].push_back({{"keys", keys}, {"frames", frames}});
    for (const auto& [first, offset] : scene.origins.spans()) {
        json["origins"].push_back({{"from_frame", scene.sequence.number(first)}, {"offset", {offset.x, offset.y}}});
    }
    for (const PortFit& fit : inspection.fits) {
        json["ports"][fit.port.preset] = {{"agrees", fit.agrees}, {"diverges", fit.diverges}, {"sampled", fit.sampled}};
    }
    json["port"] = inspection.fits.empty() ? Json() : Json(inspection.bestPort);
    return json;
}

Document::Section tagSection(const ReadSummary::Tag& tag) {
    Document::Section section{fmt::format("{}, {}", tag.tag, counted(tag.lines, "line")),
                              {"key", "taken for", "type", "lines", "decimals", ""},
                              "lllrrl"};
    for (const ReadSummary::Key& key : tag.keys) {
        section.rows.push_back({excerpt(key.key, 30), key.takenFor.empty() ? "-" : excerpt(key.takenFor, 30),
                                valueKindNames.at(static_cast<std::size_t>(key.kind)), grouped(key.lines),
                                key.decimals == Column::exact ? "" : std::to_string(key.decimals), key.remark});
    }
    if (tag.keys.empty()) section.remarks.emplace_back("No key=value items.");
    return section;
}

Document::Section originsSection(const Scene& scene) {
    constexpr std::size_t mostShown = 8;
    const auto& spans = scene.origins.spans();
    Document::Section section{"Streaming origin: logged position minus position in the cell's landblock", {}, "ll"};
    for (const auto& [first, offset] : std::span(spans).first(std::min(spans.size(), mostShown))) {
        section.rows.push_back({fmt::format("from frame {}", scene.sequence.number(first)),
                                fmt::format("({:+.0f}, {:+.0f})", offset.x, offset.y)});
    }
    if (spans.size() > mostShown)
        section.remarks.push_back(counted(spans.size() - mostShown, "more change") + "; JSON lists them all.");
    if (!scene.world) section.remarks.emplace_back("Without a world, only outdoor frames can tell.");
    return section;
}

Document::Section fitSection(const Inspection& inspection) {
    if (inspection.fits.empty())
        return {.heading = "Ports", .remarks = {"Give --world to see how well each preset fits."}};
    Document::Section section{"Ports, on a sample of " + counted(inspection.fits.front().sampled, "frame"),
                              {"preset", "agree", "diverge", ""},
                              "lrrl"};
    for (const PortFit& fit : inspection.fits) {
        section.rows.push_back({fit.port.label(), grouped(fit.agrees), grouped(fit.diverges),
                                fit.port.preset == inspection.bestPort ? "auto takes this one" : ""});
    }
    section.remarks.push_back("World: " + joined(inspection.scene->worldSources, "; ") + ".");
    return section;
}

Document inspectionDocument(const Inspection& inspection) {
    const Scene& scene = *inspection.scene;
    const ReadSummary& read = scene.capture.summary;
    const std::uint64_t logged = framesOfKind(inspection, InputKind::Logged);
    const std::uint64_t reconstructed = framesOfKind(inspection, InputKind::Reconstructed);
    Document document;
    document.headline = fmt::format(
        "{} of {} can be re-run: {} logged and {} reconstructed. {} can only be audited, and {} only counted.",
        grouped(logged + reconstructed), counted(scene.capture.frames.size(), "frame"), grouped(logged),
        grouped(reconstructed), grouped(framesOfKind(inspection, InputKind::Audit)),
        grouped(framesOfKind(inspection, InputKind::None)));
    for (const auto& [keys, frames] : inspection.lacks) {
        document.notes.push_back(fmt::format("Logging {} would unlock {}.", keys, counted(frames, "frame")));
    }
    std::string lines = fmt::format("{}: {}, {} without a probe tag, {} malformed", scene.capture.name,
                                    counted(read.lines, "line"), grouped(read.ignored), grouped(read.malformed));
    if (read.otherSweeps > 0)
        lines += fmt::format("; {} left out as not the camera's", counted(read.otherSweeps, "sweep"));
    if (scene.sequence.runCount() > 1)
        lines += fmt::format("; {} of the client", counted(scene.sequence.runCount(), "run"));
    document.notes.push_back(lines + ".");
    if (!scene.capture.origin.empty())
        document.notes.push_back("Its results come from " + scene.capture.origin + ", not from a client.");
    document.notes.insert(document.notes.end(), read.notes.begin(), read.notes.end());
    for (const ReadSummary::Tag& tag : read.tags) document.sections.push_back(tagSection(tag));
    document.sections.push_back(originsSection(scene));
    document.sections.push_back(fitSection(inspection));
    return document;
}

} // namespace

std::string renderInspection(const Inspection& inspection, Format format) {
    if (format == Format::Json) return jsonText(inspectionJson(inspection));
    return renderDocument(inspectionDocument(inspection), Format::Text);
}

} // namespace flapscope
