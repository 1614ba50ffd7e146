#include "ui/panels/track_painter.hpp"

#include "base/text.hpp"
#include "ui/model/stripes.hpp"

#include <fmt/format.h>

namespace flapscope::ui {
namespace {

bool isGraph(const Track& track) {
    return isNumeric(track.lanes.front().pyramid->column().type);
}

std::string bandLabel(const Lane& lane, double value, float room) {
    const ColumnInfo& column = lane.pyramid->column();
    if (column.type != ColumnType::Cell) return column.text(value);
    const auto cell = static_cast<CellId>(static_cast<std::uint32_t>(value));
    if (cell == CellId::None) return "void";
    std::string number = fmt::format("{:04X}", lowWord(cell));
    const std::string name = lane.study->scene().cellName(cell);
    for (const std::string& label : {name.empty() ? hexId(cell) : fmt::format("{} {}", number, name), name}) {
        if (!label.empty() && textWidth(label) <= room) return label;
    }
    return number;
}

void labelStripe(const Lane& lane, const Stripe& stripe, const Rect& rect) {
    const float room = rect.size().x - ems(0.5F);
    if (!isSaid(stripe.value) || room < ems(2) || rect.size().y < ems(0.9F)) return;
    const std::string label = bandLabel(lane, stripe.value, room);
    if (textWidth(label) > room) return;
    const Colour ink = stripe.colour == palette::notable ? palette::backdrop : palette::text;
    drawText(rect.low + Point(ems(0.25F), (rect.size().y - ems(1)) / 2 - 0.25F), ink, label);
}

/// The values that the height of a graph spans.
struct GraphScale {
    double low = std::numeric_limits<double>::max();
    double high = std::numeric_limits<double>::lowest();

    void add(double value) {
        if (!(std::abs(value) < std::numeric_limits<float>::max())) return;
        low = std::min(low, value);
        high = std::max(high, value);
    }
    [[nodiscard]] float yOf(double value, float top, float bottom) const {
        const double share = high > low ? std::clamp((value - low) / (high - low), 0.0, 1.0) : 0.5;
        return std::round(bottom - (bottom - top) * static_cast<float>(share));
    }
};

void paintCurve(const std::vector<Stripe>& stripes, const Plot& plot, const GraphScale& scale, const Rect& area,
                float thickness) {
    const float top = area.low.y + 2;
    const float bottom = area.high.y - 2;
    const Stripe* last = nullptr;
    for (const Stripe& stripe : stripes) {
        const float upper = scale.yOf(stripe.high, top, bottom);
        const float lower = scale.yOf(stripe.low, top, bottom);
        const float above = std::floor(thickness / 2);
        const Rect rect = plot.rectOf(stripe.rows, upper - above, lower + thickness - above, 1);
        fillRect(rect, stripe.colour);
        if (last != nullptr && last->rows.end == stripe.rows.begin) {
            const float from = std::min(lower, scale.yOf(last->low, top, bottom));
            const float to = std::max(upper, scale.yOf(last->high, top, bottom));
            if (to - from > 1) fillRect({{rect.low.x, from}, {rect.low.x + 1, to}}, stripe.colour);
        }
        last = &stripe;
    }
}

std::string paintGraph(const Track& track, const Plot& plot, const Rect& area) {
    std::vector<std::vector<Stripe>> lanes;
    GraphScale scale;
    for (const Lane& lane : track.lanes) {
        for (const Stripe& stripe : lanes.emplace_back(stripesOf(*lane.pyramid, plot.buckets(), lane.colour))) {
            scale.add(stripe.low);
            scale.add(stripe.high);
        }
    }
    if (scale.low > scale.high) return "not logged";
    if (track.filled) scale.add(0);
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        if (i > 0 || !track.filled) {
            // Where two curves agree, the wider one shows on both sides of the other.
            paintCurve(lanes[i], plot, scale, area, i + 1 < lanes.size() ? 3 : 1);
            continue;
        }
        for (const Stripe& stripe : lanes[i]) {
            const float y = scale.yOf(stripe.high, area.low.y + 2, area.high.y - 2);
            fillRect(plot.rectOf(stripe.rows, y, area.high.y, 1), stripe.colour);
        }
    }
    return fmt::format("{:.4g} to {:.4g} {}", std::round(scale.low * 100) / 100, std::round(scale.high * 100) / 100,
                       track.lanes.front().pyramid->column().unit);
}

} // namespace

float Plot::xOf(double row) const {
    return std::round(left + width * static_cast<float>(std::clamp(axis->placeOf(row), -1.0, 2.0)));
}

Rect Plot::rectOf(RowRange rows, float top, float bottom, float least) const {
    const float from = std::max(left, std::min(xOf(static_cast<double>(rows.begin)), right() - least));
    const float to = std::max(from + least, std::min(xOf(static_cast<double>(rows.end)), right()));
    return {{from, top}, {to, bottom}};
}

float heightOfTrack(const Track& track) {
    if (isGraph(track)) return ems(2.3F);
    const ColumnType type = track.lanes.front().pyramid->column().type;
    const bool labelled = type == ColumnType::Cell || type == ColumnType::Text;
    return std::max(ems(1.05F), static_cast<float>(track.lanes.size()) * ems(labelled ? 1.0F : 0.54F));
}

void paintLane(const Lane& lane, const Plot& plot, float top, float bottom) {
    const std::vector<Stripe> stripes = stripesOf(*lane.pyramid, plot.buckets(), lane.colour);
    const auto paint = [&](const Stripe& stripe) {
        const float y = std::round(bottom - (bottom - top) * static_cast<float>(stripe.high));
        const Rect rect = plot.rectOf(stripe.rows, y, bottom, stripe.urgent ? 2 : 1);
        fillRect(rect, stripe.colour);
        labelStripe(lane, stripe, rect);
    };
    // The worst goes on top, where widening makes neighbours overlap.
    const auto layerOf = [](const Stripe& stripe) {
        return stripe.colour == palette::fault ? 2 : (stripe.urgent ? 1 : 0);
    };
    for (int layer = 0; layer < 3; ++layer) {
        for (const Stripe& stripe : stripes) {
            if (layerOf(stripe) == layer) paint(stripe);
        }
    }
    if (lane.pyramid->column().empty && bottom - top >= ems(0.9F))
        drawText({plot.left + ems(0.25F), (top + bottom - ems(1)) / 2}, palette::grey, "not logged");
}

std::string paintTrack(const Track& track, const Plot& plot, float top, float bottom) {
    const Rect area{{plot.left, top}, {plot.right(), bottom}};
    fillRect(area, palette::backdrop);
    const std::size_t skipped = track.filled ? 1 : 0;
    const float pitch = (bottom - top + 1) / static_cast<float>(std::max<std::size_t>(track.lanes.size() - skipped, 1));
    for (std::size_t i = skipped; i < track.lanes.size(); ++i) {
        const Lane& lane = track.lanes[i];
        const float laneTop = std::round(top + pitch * static_cast<float>(i - skipped));
        const float laneBottom = std::round(top + pitch * static_cast<float>(i - skipped + 1)) - 1;
        if (!lane.label.empty())
            fillRect({{plot.left - ems(0.5F), laneTop}, {plot.left - ems(0.25F), laneBottom}}, lane.colour);
        if (!isGraph(track)) paintLane(lane, plot, laneTop, laneBottom);
    }
    return isGraph(track) ? paintGraph(track, plot, area) : "";
}

void describeTrackAt(const Track& track, const Plot& plot, const Study& study, std::size_t row) {
    const std::size_t size = plot.buckets().size;
    const Buckets bucket{row / size * size, size, 1};
    if (bucket.first < study.size())
        plainText(frameRange(study, bucket.first, std::min(bucket.first + size, study.size()) - 1), palette::dimText);
    for (const Lane& lane : track.lanes) {
        const ColumnInfo& column = lane.pyramid->column();
        const Digest digest = lane.pyramid->digests(bucket).front();
        const bool oneCell = column.type == ColumnType::Cell && digest.low == digest.high;
        const std::string value = oneCell
                                      ? lane.study->scene().cellLabel(CellId{static_cast<std::uint32_t>(digest.low)})
                                      : digestText(column, digest);
        const bool ofSide = lane.colour == palette::sides[0] || lane.colour == palette::sides[1];
        plainText((lane.label.empty() ? track.title : lane.label) + ":", ofSide ? lane.colour : palette::dimText);
        ImGui::SameLine();
        plainText(value);
    }
}

} // namespace flapscope::ui
