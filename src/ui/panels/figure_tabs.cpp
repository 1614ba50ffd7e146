#include "ui/panels/figure_tabs.hpp"

#include "base/text.hpp"
#include "ui/panels/widgets.hpp"

#include <fmt/format.h>

namespace flapscope::ui {
namespace {

/// Says which frames the figures are of. Returns null while they are being counted.
std::shared_ptr<const Figures> drawScope(Session& session) {
    Navigator& navigator = *session.navigator();
    auto figures = session.figures();
    const auto range = navigator.selection();
    std::string scope =
        range ? "Selected " + frameRange(navigator.study(), range->begin, range->end - 1) : "Whole capture";
    if (!navigator.side().filter().where().empty()) scope += ", filtered";
    wrappedText(scope + ": " + (figures ? counted(figures->summary.total.frames, "frame") : "counting…"));
    return figures;
}

void drawRateCell(std::uint64_t yes, std::uint64_t of) {
    ImGui::TableNextColumn();
    if (of == 0) return plainText("-", palette::dimText);
    const bool isWide = ImGui::GetContentRegionAvail().x > ems(11);
    plainText(percent(yes, of));
    const std::string counts = fmt::format("{} of {}", grouped(yes), grouped(of));
    if (isWide) sameLineIfFits(textWidth(counts));
    wrappedText(counts, palette::dimText);
}

/// One row for a flag, and for a choice one for each value that occurs.
void drawMetric(const Summary& summary, const std::string& name, const ColumnInfo& column) {
    std::array<Counts, 2> halves;
    for (const ColumnInfo* metric : summary.metrics) {
        if (metric->name == "recorded." + name) halves[0] = summary.counts(summary.total, metric->name);
        if (metric->name == "replayed." + name) halves[1] = summary.counts(summary.total, metric->name);
    }
    const bool isFlag = column.type == ColumnType::Flag;
    constexpr std::size_t mostValues = 12;
    std::set<std::uint32_t> values;
    for (const Counts& half : halves) {
        for (const auto& [value, count] : half.byValue) {
            if (count > 0 && values.size() < mostValues) values.insert(isFlag ? 1 : value);
        }
    }
    for (const std::uint32_t value : values) {
        ImGui::TableNextColumn();
        wrappedText(isFlag ? name : name + " " + column.text(value));
        hint(column.meaning);
        for (const Counts& half : halves) drawRateCell(half.of(value), half.total());
    }
}

void drawCellRow(const CellRow& row, bool withDivergence) {
    ImGui::TableNextColumn();
    plainText(grouped(row.frames));
    const auto draw = [](Rate rate, bool asCount, Colour alarm) {
        ImGui::TableNextColumn();
        if (rate.of == 0) return plainText("-", palette::dimText);
        plainText(asCount ? grouped(rate.yes) : percent(rate.yes, rate.of), rate.yes > 0 ? alarm : palette::text);
        hint(fmt::format("{} of {}", grouped(rate.yes), counted(rate.of, "frame")));
    };
    draw(row.faults, true, palette::faultText);
    draw(row.eyeInRoot, false, palette::text);
    draw(row.collided, false, palette::text);
    if (withDivergence) draw(row.diverges, true, palette::notable);
}

} // namespace

void drawStatisticsTab(Session& session) {
    const auto figures = drawScope(session);
    if (!figures) return;
    const Summary& summary = figures->summary;
    const FontScope small(Font::Small);
    wrappedText(figures->conclusion.headline, textColourOf(figures->conclusion));
    if (ImGui::BeginTable("metrics", 3, ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchProp)) {
        ImGui::TableSetupColumn("", 0, 0.8F);
        ImGui::TableSetupColumn("recorded", 0, 1);
        ImGui::TableSetupColumn("replayed", 0, 1);
        ImGui::TableHeadersRow();
        std::set<std::string> drawn;
        for (const ColumnInfo* metric : summary.metrics) {
            const std::string name = metric->name.substr(metric->name.find('.') + 1);
            if (drawn.insert(name).second) drawMetric(summary, name, *metric);
        }
        ImGui::EndTable();
    }
    for (const std::string& note : figures->conclusion.notes) wrappedText(note, palette::dimText);
}

void CellsTab::sortIfNeeded(const std::shared_ptr<const Figures>& figures) {
    ImGuiTableSortSpecs* specs = ImGui::TableGetSortSpecs();
    if (specs == nullptr || specs->SpecsCount == 0 || (!specs->SpecsDirty && sorted_.lock() == figures)) return;
    rows_ = cellRowsOf(figures->summary, static_cast<CellOrder>(specs->Specs->ColumnIndex),
                       specs->Specs->SortDirection == ImGuiSortDirection_Descending);
    specs->SpecsDirty = false;
    sorted_ = figures;
}

void CellsTab::draw(Session& session) {
    const auto figures = drawScope(session);
    if (!figures) return;
    Navigator& navigator = *session.navigator();
    const FontScope small(Font::Small);
    const auto whose = [&](const char* metric) {
        return ratesAreReplayed(figures->summary, metric) ? "replayed" : "recorded";
    };
    wrappedText(
        fmt::format("By the player's cell; eyeInRoot as {}, collided as {}.", whose("eye_in_root"), whose("collided")),
        palette::dimText);
    constexpr std::array titles{"cell", "frames", "faults", "in root", "collide", "diverge"}; // As CellOrder.
    const bool withDivergence = figures->summary.total.count(Verdict::Diverges) > 0;
    const std::size_t columns = titles.size() - (withDivergence ? 0 : 1);
    if (!ImGui::BeginTable("cells", static_cast<int>(columns),
                           ImGuiTableFlags_Sortable | ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollX |
                               ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingFixedFit))
        return;
    ImGui::TableSetupScrollFreeze(1, 1);
    for (std::size_t i = 0; i < columns; ++i) {
        const ImGuiTableColumnFlags first = i == 1 ? ImGuiTableColumnFlags_DefaultSort : 0;
        ImGui::TableSetupColumn(titles[i], i == 0 ? 0 : first | ImGuiTableColumnFlags_PreferSortDescending);
    }
    ImGui::TableHeadersRow();
    sortIfNeeded(figures);
    const Study& study = navigator.study();
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows_.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const CellRow& row = rows_[static_cast<std::size_t>(i)];
            ImGui::TableNextColumn();
            ImGui::PushID(i);
            const bool current = study.frames().get(field::cell, navigator.cursor()) == row.cell;
            if (ImGui::Selectable("##cell", current, ImGuiSelectableFlags_SpanAllColumns))
                navigator.visitCell(row.cell);
            ImGui::PopID();
            ImGui::SameLine(0, 0);
            const std::string name = study.scene().cellName(row.cell);
            plainText(name.empty() ? hexId(row.cell).substr(2) : fitted(name, ems(5.2F)));
            hint(study.scene().cellLabel(row.cell));
            drawCellRow(row, withDivergence);
        }
    }
    ImGui::EndTable();
}

} // namespace flapscope::ui
