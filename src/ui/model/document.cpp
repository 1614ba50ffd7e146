#include "ui/model/document.hpp"

#include "base/text.hpp"
#include "ui/model/tracks.hpp"

namespace flapscope::ui {
namespace {

bool readsAlike(const Recipe& a, const Recipe& b) {
    return a.revision == b.revision && a.scene.worlds == b.scene.worlds && a.scene.keyMap == b.scene.keyMap;
}

bool replaysAlike(const Recipe& a, const Recipe& b) {
    const auto choices = [](const Recipe& r) {
        return std::tie(r.captures, r.study.port, r.study.settings, r.study.closedLoop, r.study.framesPerSecond,
                        r.study.subject, r.versus.port, r.versus.settings);
    };
    return readsAlike(a, b) && choices(a) == choices(b);
}

std::vector<std::shared_ptr<const Study>> studiesFor(const Recipe& recipe, const Document* previous,
                                                     const Progress& progress) {
    std::vector<std::shared_ptr<const Study>> studies;
    if (previous != nullptr && replaysAlike(recipe, previous->recipe)) {
        for (const Side& side : previous->sides) studies.push_back(side.study);
        return studies;
    }
    const auto sceneOf = [&](const std::filesystem::path& path) {
        if (previous != nullptr && readsAlike(recipe, previous->recipe)) {
            if (previous->recipe.captures.front() == path) return previous->sides.front().study->sharedScene();
            if (previous->recipe.captures.back() == path) return previous->sides.back().study->sharedScene();
        }
        return openScene(path, recipe.scene, progress);
    };
    const auto first = sceneOf(recipe.captures.front());
    const auto second = recipe.captures.size() > 1 ? sceneOf(recipe.captures.back()) : nullptr;
    if (!second && !recipe.versus.isGiven()) return {std::make_shared<Study>(first, recipe.study, progress)};
    const StudyPair pair = studyPair(first, second, recipe.study, recipe.versus, progress);
    return {pair.before, pair.after};
}

/// One mishap often shows as several kinds of finding at once. Only the highest ranked of them is a stop.
std::vector<Row> stopsAt(std::span<const Finding> ranked, std::size_t frames) {
    std::vector<Row> rows;
    std::vector<bool> covered(frames);
    for (const Finding& finding : ranked) {
        const auto first = covered.begin() + finding.firstRow;
        const auto end = covered.begin() + finding.lastRow + 1;
        if (std::find(first, end, true) == end) rows.push_back(finding.middleRow());
        std::fill(first, end, true);
    }
    std::ranges::sort(rows);
    return rows;
}

Side sideOf(std::shared_ptr<const Study> study, Summary summary) {
    auto figures = std::make_shared<Figures>(std::move(summary));
    const std::span<const Finding> findings = figures->summary.findings;
    const auto faults = static_cast<std::size_t>(std::ranges::count_if(findings, isFault, &Finding::kind));
    const std::size_t frames = study->size();
    return {std::move(study), std::move(figures), faults, stopsAt(findings, frames),
            stopsAt(findings.first(faults), frames)};
}

} // namespace

std::string_view Document::roleName(std::size_t index) const {
    constexpr std::array<std::string_view, 4> names{"recorded", "replayed", "before", "after"};
    return names[index + (compares() ? 2 : 0)];
}

std::string Document::fileName(std::size_t side) const {
    const auto& paths = recipe.captures;
    const std::filesystem::path& path = side == 0 ? paths.front() : paths.back();
    if (path == "-") return sides[side].study->scene().capture.name;
    const bool ambiguous = paths.size() > 1 && paths[0].filename() == paths[1].filename();
    return printable(utf8(ambiguous ? path.parent_path().filename() / path.filename() : path.filename()));
}

std::string Document::name() const {
    return recipe.captures.size() == 1 ? fileName(0) : fileName(0) + " vs " + fileName(1);
}

Recipe Document::withPort(std::size_t side, const NamedPort& port) const {
    Recipe changed = recipe;
    const NamedPort& before = side == 0 ? port : sides.front().study->port();
    changed.study.port = before.preset;
    changed.study.settings = before.settings();
    if (compares()) {
        // The later side inherits the earlier one's settings, so any that it should not have are set back.
        const NamedPort& after = side == 1 ? port : sides.back().study->port();
        changed.versus = {after.preset,
                          settingsBetween(NamedPort::of(after.preset, before.settings()).port, after.port)};
    }
    return changed;
}

std::shared_ptr<const Document> loadDocument(const Recipe& recipe, const Document* previous, const Progress& progress) {
    auto document = std::make_shared<Document>();
    document->recipe = recipe;
    const auto studies = studiesFor(recipe, previous, progress);
    if (progress) progress("figures", 0);
    if (previous != nullptr && studies[0] == previous->sides[0].study && recipe.where == previous->recipe.where) {
        document->sides = previous->sides;
        document->diff = previous->diff;
    } else if (studies.size() == 2) {
        document->diff = std::make_shared<Diff>(diffStudies(*studies[0], *studies[1], {recipe.where, std::nullopt}));
        document->sides = {sideOf(studies[0], document->diff->before), sideOf(studies[1], document->diff->after)};
    } else {
        document->sides = {sideOf(studies[0], summarize(*studies[0], Selection(*studies[0], recipe.where)))};
    }
    addTracks(*document, previous, progress);
    return document;
}

} // namespace flapscope::ui
