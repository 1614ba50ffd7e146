#include "report/figures.hpp"

#include <fmt/format.h>

namespace flapscope {
namespace {

constexpr std::size_t plotColumns = 900;
constexpr int labelWidth = 170;
constexpr int trackHeight = 20;
constexpr int trackPitch = 25;

struct Track {
    std::string label;
    std::string column;
    const char* colour;
    std::function<bool(double)> isFlagged;
    bool showsRate = false; ///< Otherwise any flagged frame fills its column.
};

struct Bin {
    std::uint32_t said = 0;
    std::uint32_t flagged = 0;
};

std::vector<Bin> binsOf(const Summary& summary, const Track& track, std::size_t count) {
    const Selection& selection = summary.selection;
    const ColumnInfo& column = summary.study->columns()[track.column];
    const std::size_t rows = selection.end() - selection.begin();
    std::vector<Bin> bins(column.empty ? 0 : count);
    parallelFor(bins.size(), [&](std::size_t bin) {
        const std::size_t first = selection.begin() + rows * bin / count;
        std::vector<double> values(selection.begin() + rows * (bin + 1) / count - first);
        column.read(first, values);
        Bin counted;
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (!isSaid(values[i]) || !selection.contains(first + i)) continue;
            ++counted.said;
            if (track.isFlagged(values[i])) ++counted.flagged;
        }
        bins[bin] = counted;
    });
    return bins;
}

/// One path of bars; `height(bin)` is in pixels, and neighbours of one height share a rectangle.
template <class Height> std::string bars(const std::vector<Bin>& bins, int bottom, const char* colour, Height height) {
    const double width = static_cast<double>(plotColumns) / static_cast<double>(bins.size());
    std::string path;
    for (std::size_t i = 0; i < bins.size();) {
        const std::size_t start = i;
        const int pixels = height(bins[start]);
        while (i < bins.size() && height(bins[i]) == pixels) ++i;
        if (pixels == 0) continue;
        path += fmt::format("M{:.1f} {}v-{}h{:.1f}v{}z", labelWidth + width * static_cast<double>(start), bottom,
                            pixels, width * static_cast<double>(i - start), pixels);
    }
    return path.empty() ? "" : fmt::format("<path fill=\"var(--{})\" d=\"{}\"/>\n", colour, path);
}

std::vector<Track> tracksOf(const Summary& summary) {
    std::vector<Track> tracks;
    for (const std::string side : {"recorded", "replayed"}) {
        tracks.push_back({"eyeInRoot = n, " + side, side + ".eye_in_root", "other", [](double v) { return v == 0; }});
    }
    for (const std::string side : {"recorded", "replayed"}) {
        tracks.push_back({"collide rate, " + side, side + ".collided", "value", [](double v) { return v == 1; }, true});
    }
    tracks.push_back({"branch is not sweep", "branch", "bad", [](double v) { return v != 0; }});
    if (summary.total.verified() > 0) {
        tracks.push_back(
            {"unverifiable", "verdict", "dim", [](double v) { return v == static_cast<int>(Verdict::Unverifiable); }});
    }
    for (const FindingKind kind : allFindingKinds) {
        if (summary.total.framesWith(kind) == 0) continue;
        tracks.push_back({std::string(nameOf(kind)), "finding", isFault(kind) ? "bad" : "warn",
                          [kind](double v) { return (static_cast<unsigned>(v) & bitOf(kind)) != 0; }});
    }
    return tracks;
}

} // namespace

std::string legend(std::initializer_list<std::pair<const char*, const char*>> entries) {
    std::string html = "<p class=\"legend\">";
    for (const auto& [colour, meaning] : entries)
        html += fmt::format("<i style=\"background:var(--{})\"></i>{}", colour, meaning);
    return html + "</p>\n";
}

std::string timelineFigure(const Summary& summary) {
    const Selection& selection = summary.selection;
    const std::size_t rows = selection.end() - selection.begin();
    if (summary.total.frames == 0) return {};
    std::string body;
    int bottom = 5;
    for (const Track& track : tracksOf(summary)) {
        const std::vector<Bin> bins = binsOf(summary, track, std::min(rows, plotColumns));
        if (std::ranges::all_of(bins, [](Bin bin) { return bin.said == 0; })) continue;
        bottom += trackPitch;
        body += fmt::format("<text x=\"{}\" y=\"{}\" text-anchor=\"end\">{}</text>\n", labelWidth - 8, bottom - 5,
                            track.label);
        body += bars(bins, bottom, "calm", [](Bin bin) { return bin.said > 0 ? 2 : 0; });
        body += bars(bins, bottom, track.colour, [&](Bin bin) {
            if (bin.flagged == 0) return 0;
            return track.showsRate ? std::max(3, static_cast<int>(std::uint64_t{trackHeight} * bin.flagged / bin.said))
                                   : trackHeight;
        });
    }
    constexpr std::size_t ticks = 6;
    for (std::size_t tick = 0; tick <= ticks; ++tick) {
        const char* anchor = tick == 0 ? "start" : (tick == ticks ? "end" : "middle");
        body += fmt::format("<text x=\"{}\" y=\"{}\" text-anchor=\"{}\">{}{}</text>\n",
                            labelWidth + plotColumns * tick / ticks, bottom + 18, anchor, tick == 0 ? "frame " : "",
                            summary.study->frameNumber(selection.begin() + std::min(rows - 1, rows * tick / ticks)));
    }
    return fmt::format("<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"Timeline\">\n{}</svg>\n",
                       labelWidth + plotColumns + 14, bottom + 28, body) +
           legend({{"bad", "fault"},
                   {"warn", "worth a look"},
                   {"other", "eye outside the root"},
                   {"value", "rate"},
                   {"calm", "nothing flagged (a gap is not logged)"}});
}

} // namespace flapscope
