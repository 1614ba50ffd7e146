#include "ui/model/document.hpp"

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
    const auto sceneOf = [&](const std::filesystem::path& path, const Scene* lender) {
        if (previous != nullptr && readsAlike(recipe, previous->recipe)) {
            if (previous->recipe.captures.front() == path) return previous->sides.front().study->sharedScene();
            if (previous->recipe.captures.back() == path) return previous->sides.back().study->sharedScene();
        }
        return openScene(path, recipe.scene, progress, lender);
    };
    const auto first = sceneOf(recipe.captures.front(), nullptr);
    const auto second = recipe.captures.size() > 1 ? sceneOf(recipe.captures.back(), first.get()) : nullptr;
    if (!second && !recipe.versus.isGiven()) return {std::make_shared<Study>(first, recipe.study, progress)};
    const StudyPair pair = studyPair(first, second, recipe.study, recipe.versus, progress);
    return {pair.before, pair.after};
}

std::vector<Row> stopsAt(std::span<const Finding> findings) {
    std::vector<Row> rows;
    rows.reserve(findings.size());
    for (const Finding& finding : findings) rows.push_back(finding.middleRow());
    std::ranges::sort(rows);
    return rows;
}

Side sideOf(std::shared_ptr<const Study> study, Summary summary) {
    auto figures = std::make_shared<Figures>(std::move(summary));
    const std::span<const Finding> findings = figures->summary.findings;
    const auto faults = static_cast<std::size_t>(std::ranges::count_if(findings, isFault, &Finding::kind));
    return {std::move(study), std::move(figures), faults, stopsAt(findings), stopsAt(findings.first(faults))};
}

} // namespace

std::string_view Document::roleName(std::size_t index) const {
    constexpr std::array<std::string_view, 4> names{"recorded", "replayed", "before", "after"};
    return names[index + (compares() ? 2 : 0)];
}

std::string Document::name() const {
    const std::string& first = sides.front().study->scene().capture.name;
    return recipe.captures.size() == 1 ? first : first + " vs " + sides.back().study->scene().capture.name;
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
