#include "base/text.hpp"
#include "report/document.hpp"
#include "report/figures.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace flapscope {
namespace {

constexpr float planWidth = 1064;
constexpr float planHeight = 460;
constexpr std::size_t mostPlans = 3;
constexpr std::size_t mostWalkPoints = 4000;
constexpr std::size_t mostMarkers = 600;

/// Whether a cell is drawn on the plan of `block`. The land next door is; a dungeon next door would overlap.
bool isOnPlanOf(LandblockId block, CellId cell) {
    return landblockOf(cell) == block ||
           (isLandCell(cell) && glm::length(blockOffset(landblockOf(cell), block)) < 1.5F * landblockSize);
}

/// One landblock from above, with north up.
class FloorPlan {
public:
    FloorPlan(const Summary& summary, LandblockId block) : summary_(summary), study_(*summary.study), block_(block) {
        const Selection& selection = summary.selection;
        const std::size_t stride = (selection.end() - selection.begin()) / mostWalkPoints + 1;
        for (std::size_t row = selection.begin(); row < selection.end(); row += stride) {
            if (const auto feet = selection.contains(row) ? feetAt(row) : std::nullopt) walk_.push_back(*feet);
        }
        for (const Finding& finding : summary.findings) {
            if (markers_.size() < mostMarkers && feetAt(finding.middleRow())) markers_.push_back(&finding);
        }

        for (const auto& entry : summary.cells) {
            const Cell* cell = study_.world() != nullptr ? study_.world()->find(entry.first) : nullptr;
            if (cell != nullptr && cell->indoor != nullptr && landblockOf(cell->id) == block) bounds_.add(cell->bounds);
        }
        if (bounds_.empty()) { // With no rooms to frame, the whole walk.
            for (const Vec3 point : walk_) bounds_.add(point);
        }
        for (const Finding* finding : markers_) bounds_.add(*feetAt(finding->middleRow()));
        bounds_ = bounds_.padded(2);
        scale_ = std::min(planWidth / bounds_.size().x, planHeight / bounds_.size().y);
    }

    [[nodiscard]] std::string svg() const {
        if (walk_.empty() && markers_.empty()) return {};
        const float metres = std::pow(10.0F, std::floor(std::log10(200 / scale_)));
        return fmt::format(
            "<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"Floor plan\">\n{}{}{}"
            "<text x=\"12\" y=\"22\">Landblock {}, north up</text>\n"
            "<path stroke=\"var(--dim)\" d=\"M12 {}h{:.0f}\"/><text x=\"12\" y=\"{}\">{:g} m</text>\n</svg>\n",
            planWidth, planHeight, rooms(), walk(), markers(), hexId(block_), planHeight - 12, metres * scale_,
            planHeight - 18, metres);
    }

private:
    [[nodiscard]] std::optional<Vec3> feetAt(std::size_t row) const {
        const auto cell = study_.frames().get(field::cell, row);
        const auto feet = recordedFeet(study_.frames(), row);
        if (!cell || !isOnPlanOf(block_, *cell) || !feet || !isSoundPoint(*feet)) return std::nullopt;
        return *feet - study_.offset(row) + blockOffset(landblockOf(*cell), block_);
    }
    [[nodiscard]] Vec3 onPage(Vec3 point) const {
        const Vec3 fromCentre = (point - bounds_.centre()) * scale_;
        return {planWidth / 2 + fromCentre.x, planHeight / 2 - fromCentre.y, 0};
    }
    [[nodiscard]] std::string xy(Vec3 point) const {
        return fmt::format("{:.1f} {:.1f}", onPage(point).x, onPage(point).y);
    }

    [[nodiscard]] std::string rooms() const {
        if (study_.world() == nullptr) return {};
        std::string shapes;
        std::string labels;
        std::vector<Box> taken; // By markers and labels, on the page.
        taken.reserve(markers_.size());
        for (const Finding* finding : markers_) taken.push_back(Box::around(onPage(*feetAt(finding->middleRow())), 7));
        for (const auto& [id, indoor] : study_.world()->parts().cells) {
            const Box& box = study_.world()->find(id)->bounds;
            if (landblockOf(id) != block_ || !box.overlaps(bounds_.padded(3))) continue;
            std::string path;
            for (const unsigned corner : {0U, 1U, 3U, 2U}) {
                path += (path.empty() ? "M" : "L") + xy(indoor.pose.toParent(indoor.shape->bounds.corner(corner)));
            }
            shapes += fmt::format("<path class=\"room\" d=\"{}z\"><title>{}</title></path>\n", path,
                                  escapeHtml(study_.scene().cellLabel(id)));

            const std::string name = fmt::format("{:04X} {}", lowWord(id), study_.scene().cellName(id));
            const Vec3 size{6.5F * static_cast<float>(name.size()), 13, 0};
            if (box.size().x * scale_ < size.x + 6 || box.size().y * scale_ < 20) continue;
            const Box page = Box::spanning(onPage(box.low), onPage(box.high));
            Vec3 corner{page.low.x + 5, page.high.y - 16, 0};
            const auto covers = [&](const Box& other) { return other.overlaps({corner, corner + size}); };
            while (corner.y > page.low.y && std::ranges::any_of(taken, covers)) corner.y -= 14;
            if (corner.y <= page.low.y) continue; // The room's tooltip still names it.
            taken.push_back({corner, corner + size});
            labels +=
                fmt::format("<text x=\"{:.0f}\" y=\"{:.0f}\">{}</text>\n", corner.x, corner.y + 12, escapeHtml(name));
        }
        return shapes + labels;
    }

    [[nodiscard]] std::string walk() const {
        constexpr float longestStride = 3; // Metres; a longer one is a gap in the capture.
        std::string path;
        for (std::size_t i = 0; i < walk_.size(); ++i) {
            if (i > 0 && walk_[i] == walk_[i - 1]) continue;
            path += (i > 0 && glm::distance(walk_[i], walk_[i - 1]) < longestStride ? "L" : "M") + xy(walk_[i]);
        }
        return fmt::format("<path class=\"walk\" d=\"{}\"/>\n", path);
    }

    [[nodiscard]] std::string markers() const {
        std::string circles;
        for (std::size_t i = markers_.size(); i-- > 0;) { // The worst on top.
            const Finding& f = *markers_[i];
            const Vec3 feet = *feetAt(f.middleRow());
            const Vec3 at = onPage(feet);
            const auto eye = study_.studiedEye(f.middleRow()).eye;
            if (f.kind == FindingKind::ThroughWall && eye) {
                const Vec3 boom = eye->at - *recordedFeet(study_.frames(), f.middleRow());
                circles += fmt::format("<path class=\"boom\" d=\"M{}L{}\"/>", xy(feet), xy(feet + boom));
            }
            circles +=
                fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{}\" fill=\"var(--{})\" stroke=\"var(--page)\">"
                            "<title>{}, {}: {}</title></circle>\n",
                            at.x, at.y, isFault(f.kind) ? 7 : 4, isFault(f.kind) ? "bad" : "warn", nameOf(f.kind),
                            frameRange(study_, f.firstRow, f.lastRow), escapeHtml(describe(study_, f)));
        }
        return circles;
    }

    const Summary& summary_;
    const Study& study_;
    LandblockId block_;
    std::vector<Vec3> walk_;
    std::vector<const Finding*> markers_;
    Box bounds_;
    float scale_ = 1; ///< Pixels a metre.
};

} // namespace

std::string floorPlanFigure(const Summary& summary) {
    std::vector<LandblockId> blocks; // Where the most frames are, then where the worst findings are.
    const auto consider = [&blocks](CellId cell) {
        const bool isNew = cell != CellId::None &&
                           std::ranges::none_of(blocks, [cell](LandblockId block) { return isOnPlanOf(block, cell); });
        if (isNew && blocks.size() < mostPlans) blocks.push_back(landblockOf(cell));
    };
    if (!summary.cells.empty()) consider(summary.busiestCells().front());
    for (const Finding& finding : summary.findings) consider(finding.cell.value_or(CellId::None));

    std::string html;
    for (const LandblockId block : blocks) html += FloorPlan(summary, block).svg();
    if (html.empty()) return html;
    return html + legend({{"bad", "the player during a fault (dashed: a boom through a wall)"},
                          {"warn", "worth a look"},
                          {"value", "the walk"}});
}

} // namespace flapscope
