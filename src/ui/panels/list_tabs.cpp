#include "ui/panels/list_tabs.hpp"

#include "base/text.hpp"
#include "ui/panels/widgets.hpp"

#include <fmt/format.h>

namespace flapscope::ui {
namespace {

std::string whereThePlayerIs(const Study& study, std::optional<CellId> cell) {
    if (!cell || *cell == CellId::None) return "";
    const std::string name = study.scene().cellName(*cell);
    return fmt::format(" in {}", name.empty() ? fmt::format("{:04X}", lowWord(*cell)) : name);
}

void drawFindingChanges(Navigator& navigator, const Diff& diff) {
    const auto clicked = clickableList(diff.findings.size(), 2, [&](std::size_t i) {
        const FindingChange& change = diff.findings[i];
        const Study& owner = *(change.fixed ? diff.before : diff.after).study;
        const std::string cause = change.causes.empty() ? "" : "By " + joined(change.causes, " or ") + ". ";
        return ListRow{fmt::format("{} {}", change.fixed ? "fixed" : "new", nameOf(change.kind)),
                       change.fixed ? palette::fineText : textColourOf(change.kind),
                       grouped(change.frames) + whereThePlayerIs(owner, change.cell), cause + change.sentence,
                       &owner == &navigator.study() && change.exampleRow == navigator.cursor()};
    });
    if (clicked) navigator.visit(diff.findings[*clicked]);
}

void drawChangedRuns(Navigator& navigator, const Diff& diff) {
    if (diff.runs.empty()) return;
    heading("Frames that changed");
    const auto clicked = clickableList(diff.runs.size(), 1, [&](std::size_t i) {
        const ChangedRun& run = diff.runs[i];
        return ListRow{frameRange(*diff.before.study, run.firstRow, run.lastRow), palette::text,
                       whereThePlayerIs(*diff.before.study, run.cell), run.what,
                       RowRange::between(run.firstRow, run.lastRow).contains(navigator.cursor())};
    });
    if (clicked) navigator.visit(diff.runs[*clicked].firstRow);
}

void drawChangedCells(Navigator& navigator, const Diff& diff) {
    std::vector<const CellComparison*> cells;
    for (const CellComparison& cell : diff.cells) {
        if (!cell.changes.empty()) cells.push_back(&cell);
    }
    if (cells.empty()) return;
    heading("Cells that changed");
    const auto clicked = clickableList(cells.size(), 2, [&](std::size_t i) {
        return ListRow{navigator.study().scene().cellLabel(cells[i]->cell), palette::text, "",
                       joined(cells[i]->changes, "; ")};
    });
    if (clicked) navigator.visitCell(cells[*clicked]->cell);
}

} // namespace

void drawFindingsTab(Navigator& navigator) {
    const Side& side = navigator.side();
    const std::size_t lesser = side.figures->summary.findings.size() - side.faults;
    if (side.faults > 0 && lesser > 0) {
        const FontScope small(Font::Small);
        bool all = !navigator.faultsOnly;
        ImGui::Checkbox(fmt::format("Also the {} worth a look###all", grouped(lesser)).c_str(), &all);
        navigator.faultsOnly = !all;
    }
    const std::span<const Finding> findings = navigator.findings();
    if (side.faults == 0) {
        const bool cleared = side.figures->conclusion.kind == Conclusion::Kind::NotAtFault;
        wrappedText(std::string(cleared ? "No faults." : "No fault was found in what could be checked.") +
                        (lesser > 0 ? " These are worth a look, but occur in a sound capture too." : ""),
                    palette::dimText);
    }
    const Study& study = navigator.study();
    const auto clicked = clickableList(findings.size(), 2, [&](std::size_t i) {
        const Finding& finding = findings[i];
        return ListRow{std::string(nameOf(finding.kind)), textColourOf(finding.kind),
                       frameRange(study, finding.firstRow, finding.lastRow), describe(study, finding),
                       RowRange::between(finding.firstRow, finding.lastRow).contains(navigator.cursor())};
    });
    if (clicked) navigator.visit(findings[*clicked].middleRow());
}

void drawChangesTab(Navigator& navigator) {
    const Diff& diff = *navigator.document().diff;
    wrappedText(diff.headline);
    {
        const FontScope small(Font::Small);
        for (const std::string& note : diff.notes) wrappedText(note, palette::dimText);
        if (!diff.causes.empty()) wrappedText("Accounted for by " + joined(diff.causes, ", ") + ".", palette::dimText);
    }
    drawFindingChanges(navigator, diff);
    ImGui::PushID("places");
    drawChangedRuns(navigator, diff);
    drawChangedCells(navigator, diff);
    ImGui::PopID();
}

void drawBookmarksTab(Session& session) {
    Navigator& navigator = *session.navigator();
    const Scene& scene = navigator.study().scene();
    const std::vector<Bookmark>& marks = session.bookmarks().all();
    const Bookmark* current = session.bookmarks().at(scene, navigator.cursor());
    wrappedText("B sets a bookmark at the cursor, and N goes to the next. They are saved beside the capture.",
                palette::dimText);
    ImGui::BeginDisabled(current == nullptr);
    const bool removes = ImGui::Button("Remove the one at the cursor");
    ImGui::EndDisabled();
    const auto clicked = clickableList(marks.size(), 0, [&](std::size_t i) {
        return ListRow{marks[i].name, marks[i].rowIn(scene) ? palette::bookmark : palette::grey,
                       fmt::format("frame {}", marks[i].frame), "", &marks[i] == current};
    });
    if (const auto row = clicked ? marks[*clicked].rowIn(scene) : std::nullopt) navigator.visit(*row);
    if (removes) session.removeBookmark(static_cast<std::size_t>(current - marks.data()));
}

} // namespace flapscope::ui
