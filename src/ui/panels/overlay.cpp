#include "ui/panels/overlay.hpp"

#include "replay/recorded.hpp"

namespace flapscope::ui {
namespace {

/// Draws things of the world on the window.
class WorldPen {
public:
    WorldPen(const Lens& lens, const Rect& view, std::vector<Rect> covered)
        : lens_(lens), view_(view), list_(*ImGui::GetWindowDrawList()), unit_(ImGui::GetFontSize() / 13),
          taken_(std::move(covered)) {}

    void line(Vec3 from, Vec3 to, Colour colour, float thickness) {
        if (const auto ends = lens_.project(from, to))
            list_.AddLine(onWindow(ends->first), onWindow(ends->second), colour, thickness * unit_);
    }

    void dashes(Vec3 from, Vec3 to, Colour colour) {
        const int count = std::clamp(static_cast<int>(glm::distance(from, to) / 0.12F), 1, 60);
        const Vec3 step = (to - from) / static_cast<float>(count);
        for (int i = 0; i < count; ++i) {
            const Vec3 start = from + step * static_cast<float>(i);
            line(start, start + step * 0.55F, colour, 1.2F);
        }
    }

    void dot(Vec3 at, Colour colour, float radius) {
        const auto pixel = lens_.project(at);
        if (!pixel) return;
        list_.AddCircleFilled(onWindow(*pixel), (radius + 1.5F) * unit_, palette::backdrop);
        list_.AddCircleFilled(onWindow(*pixel), radius * unit_, colour);
    }

    /// A circle in the plane of two unit vectors.
    void ring(Vec3 centre, Vec3 u, Vec3 v, float radius, Colour colour) {
        std::array<Vec3, 32> points{};
        for (std::size_t i = 0; i < points.size(); ++i) {
            const float angle = static_cast<float>(i) * 2 * std::numbers::pi_v<float> / points.size();
            points[i] = centre + (u * std::cos(angle) + v * std::sin(angle)) * radius;
        }
        polygon(points, colour, 0, 1);
    }

    /// The viewer's sphere, to scale. `inset` is in pixels, for a sphere that would hide another.
    void sphere(Vec3 centre, Colour colour, float fill, float inset = 0) {
        const auto pixel = lens_.project(centre);
        if (!pixel || glm::distance(centre, lens_.position()) < viewerRadius * 2) return;
        const float radius = std::max(radiusAt(centre) - inset * unit_, 2.0F);
        list_.AddCircleFilled(onWindow(*pixel), radius, withAlpha(colour, fill), 40);
        list_.AddCircle(onWindow(*pixel), radius, colour, 40, (fill > 0 ? 1.8F : 1.0F) * unit_);
        if (fill == 0 || inset > 0) return;
        ring(centre, {1, 0, 0}, {0, 1, 0}, viewerRadius, withAlpha(colour, 0.45F));
        ring(centre, {1, 0, 0}, {0, 0, 1}, viewerRadius, withAlpha(colour, 0.25F));
    }

    void polygon(std::span<const Vec3> corners, Colour colour, float fill, float thickness) {
        const std::vector<Pixel> pixels = lens_.project(corners);
        if (pixels.size() < 3) return;
        const auto trace = [&] {
            for (const Pixel pixel : pixels) list_.PathLineTo(onWindow(pixel));
        };
        if (fill > 0) {
            trace();
            list_.PathFillConvex(withAlpha(colour, fill));
        }
        trace();
        strokePath(list_, colour, thickness * unit_, true);
    }

    /// Brighter towards its end.
    void trail(std::span<const Vec3> points, Colour colour) {
        for (std::size_t i = 1; i < points.size(); ++i) {
            const float age = static_cast<float>(i) / static_cast<float>(points.size());
            line(points[i - 1], points[i], withAlpha(colour, 0.15F + 0.4F * age), 1.2F);
        }
    }

    /// Keeps labels off a sphere.
    void reserve(Vec3 centre) {
        if (const auto pixel = lens_.project(centre))
            taken_.push_back({view_.low + *pixel - radiusAt(centre), view_.low + *pixel + radiusAt(centre)});
    }

    /// Beside a point or a sphere, in the first place that is free. It is left out if none is.
    void label(Vec3 at, bool ofSphere, Colour colour, std::string_view text) {
        const auto pixel = lens_.project(at);
        if (!pixel) return;
        const Point size(textWidth(text) + ems(0.5F), ems(1.15F));
        const Point away = size / 2.0F + (ofSphere ? radiusAt(at) : 3 * unit_) + 4 * unit_;
        for (const Point side : {Point(0, -1), {1, 0}, {-1, 0}, {0, 1}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}) {
            const Point low = glm::round(view_.low + *pixel + side * away - size / 2.0F);
            const Rect rect{low, low + size};
            if (!view_.contains(rect.low) || !view_.contains(rect.high)) continue;
            if (std::ranges::any_of(taken_, [&](const Rect& other) { return other.overlaps(rect); })) continue;
            fillRect(rect, withAlpha(palette::backdrop, 0.75F), 3);
            drawText(low + Point(ems(0.25F), 1), colour, text);
            taken_.push_back(rect);
            return;
        }
    }

private:
    [[nodiscard]] ImVec2 onWindow(Pixel pixel) const { return toImGui(view_.low + pixel); }
    [[nodiscard]] float radiusAt(Vec3 centre) const {
        return std::max(viewerRadius * lens_.pixelsPerMetre(centre), 3 * unit_);
    }

    const Lens& lens_;
    Rect view_;
    ImDrawList& list_;
    float unit_;
    std::vector<Rect> taken_;
};

void paintContact(WorldPen& pen, const Contact& contact) {
    pen.polygon(contact.outline, palette::contact, 0.1F, 1.5F);
    if (!contact.normal) return;
    const Vec3 touch = contact.after - *contact.normal * viewerRadius;
    pen.line(touch, touch + *contact.normal * 0.6F, palette::contact, 2);
    pen.dot(touch, palette::contact, 3);
}

void paintPlayer(WorldPen& pen, const Shot& shot) {
    if (shot.feet) pen.ring(*shot.feet, {1, 0, 0}, {0, 1, 0}, 0.3F, palette::text);
    if (shot.feet && shot.pivot) pen.line(*shot.feet, *shot.pivot, withAlpha(palette::text, 0.75F), 2.5F);
    if (shot.pivot && shot.sought) pen.dashes(*shot.pivot, *shot.sought, palette::text);
}

void paintSweepStep(WorldPen& pen, const SweepTrace& trace, std::size_t shown) {
    constexpr std::size_t mostEarlier = 40;
    for (std::size_t i = shown - std::min(shown, mostEarlier); i < shown; ++i) {
        pen.sphere(trace.steps[i].end, withAlpha(palette::sky, 0.35F), 0);
    }
    const SweepTrace::TracedStep& step = trace.steps[shown];
    pen.line(trace.steps.front().from, step.end, palette::sky, 2.2F);
    if (step.end != step.aim) pen.sphere(step.aim, palette::contact, 0);
    for (const Contact& contact : step.contacts) paintContact(pen, contact);
    pen.sphere(step.end, palette::sky, 0.25F);
    pen.reserve(step.end);
    pen.label(step.end, true, palette::sky, "step " + std::to_string(shown + 1));
}

void paintEyes(WorldPen& pen, const Shot& shot) {
    std::vector<std::string> labels;
    for (const Shot::Eye& eye : shot.eyes) {
        const auto twin = std::ranges::find_if(
            shot.eyes, [&](const Shot::Eye& other) { return glm::distance(other.at, eye.at) < 4 * portTolerance; });
        const bool first = &*twin == &eye;
        labels.push_back(first ? eye.label : "");
        if (!first) labels[static_cast<std::size_t>(twin - shot.eyes.begin())] += ", " + eye.label;
        if (eye.pivot) pen.line(*eye.pivot, eye.at, eye.colour, &eye == shot.eyes.data() ? 3.0F : 1.2F);
        pen.sphere(eye.at, eye.colour, first ? 0.22F : 0.01F, first ? 0 : 3);
        pen.reserve(eye.at);
    }
    if (shot.wall && shot.throughWall && !shot.eyes.empty())
        pen.line(shot.wall->point, shot.eyes.front().at, palette::fault, 3.4F);
    if (shot.wall) pen.dot(shot.wall->point, palette::fault, 4);
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (!labels[i].empty()) pen.label(shot.eyes[i].at, true, shot.eyes[i].colour, labels[i]);
    }
    if (shot.wall)
        pen.label(shot.wall->point, false, palette::faultText, shot.throughWall ? "crosses here" : "too close");
}

} // namespace

void paintOverlay(const Stage& stage, const Rect& view, const Face* face, std::vector<Rect> covered) {
    const FontScope small(Font::Small);
    WorldPen pen(stage.lens(), view, std::move(covered));
    const Shot& shot = stage.shot();
    if (face != nullptr) pen.polygon(face->vertices, withAlpha(palette::white, 0.7F), 0.05F, 1.2F);
    if (const Face* wall = shot.wall ? stage.scenery().faceOf(*shot.wall) : nullptr)
        pen.polygon(wall->vertices, palette::fault, 0.16F, 1.8F);
    if (stage.layers.trail) {
        pen.trail(shot.feetTrail, palette::text);
        pen.trail(shot.eyeTrail, shot.eyes.empty() ? palette::dimText : shot.eyes.front().colour);
    }
    if (const Contact* stopper = shot.run && !stage.step() ? shot.run->trace.stopper() : nullptr)
        paintContact(pen, *stopper);
    paintPlayer(pen, shot);
    if (stage.step()) {
        paintSweepStep(pen, shot.run->trace, *stage.step());
    } else {
        paintEyes(pen, shot);
    }
    for (const auto& [point, name] : {std::pair(shot.pivot, "pivot"), {shot.sought, "sought"}}) {
        if (!point) continue;
        pen.dot(*point, palette::white, 3.5F);
        pen.label(*point, false, palette::text, name);
    }
}

} // namespace flapscope::ui
