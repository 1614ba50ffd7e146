#include "analysis/diff_places.hpp"

#include "analysis/causes.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace flapscope {
namespace {

constexpr float placeSize = 0.5F;
constexpr float placeAngle = 0.2617994F; ///< 15 degrees.
constexpr float usualPlaceTolerance = 0.05F;
/// A measure has changed in a cell if it moved one way in this many places, and in this share of those that show it.
constexpr std::size_t fewestPlaces = 3;
constexpr double leastShare = 0.25;
/// Where the log has no positions, a place is a whole cell, and rates over this many frames are compared.
constexpr std::uint32_t fewestFrames = 30;
constexpr double leastRateChange = 0.1;

struct PlaceKey {
    CellId cell = CellId::None;
    bool located = false;
    std::array<int, 3> cube{};
    std::array<int, 2> aim{};

    auto operator<=>(const PlaceKey&) const = default;
};

struct Ray {
    Vec3 pivot{0};
    Vec3 direction{0};
    float reach = 0;
};

struct Share {
    std::uint32_t yes = 0;
    std::uint32_t all = 0;

    void add(double value) {
        if (isSaid(value)) ++all;
        if (value == 1) ++yes;
    }
    [[nodiscard]] double rate() const { return all == 0 ? notSaid : static_cast<double>(yes) / all; }
};

/// What one walk showed at one place.
struct Visit {
    std::optional<Ray> shortest;
    std::optional<Ray> longest;
    float rounding = 0;
    Share collided;
    Share eyeInRoot;
    std::array<Share, findingKindCount> kinds{};
    std::array<Row, findingKindCount> examples{};
    /// A frame that this walk's port reproduces, and to which the other walk's port gives another result.
    std::optional<Row> tellsPortsApart;

    [[nodiscard]] const Share& of(FindingKind kind) const { return kinds[static_cast<std::size_t>(kind)]; }
    [[nodiscard]] bool alwaysAgreed() const {
        return of(FindingKind::Diverged).all > 0 && of(FindingKind::Diverged).yes == 0;
    }
};
using Visits = std::map<PlaceKey, Visit>;

int binOf(float value, float size) {
    return static_cast<int>(std::clamp(std::round(value / size), -1e6F, 1e6F));
}

std::optional<Ray> rayOf(const Study& study, std::size_t row, float& rounding) {
    const auto pivot = recordedPivot(study.frames(), row);
    const auto eye = study.studiedEye(row).eye;
    if (!pivot || !eye) return std::nullopt;
    const Vec3 direction = glm::normalize(study.frames().get(field::sought, row).value_or(eye->at) - pivot->at);
    if (!isFinite(direction) || !isFinite(eye->at)) return std::nullopt;
    rounding = pivot->slack() + eye->slack();
    return Ray{pivot->at - study.offset(row), direction, glm::distance(pivot->at, eye->at)};
}

bool tellsPortsApart(const Study& study, std::size_t row, const Port& other, float tolerance) {
    if (study.port().port == other || study.replayed(row) == nullptr) return false;
    const FrameFacts facts = study.facts(row);
    if (verdictOf(study.reason(row)) != Verdict::Agrees || !facts.eye) return false;
    const Judgement judgement = judge(*study.world(), other, facts);
    return verdictOf(judgement.reason) == Verdict::Diverges &&
           (judgement.reason == Reason::OtherCell || glm::distance(judgement.result.eye, facts.eye->at) > tolerance);
}

Visits visitsOf(const Summary& summary, const Port& otherPort, float tolerance) {
    const Study& study = *summary.study;
    const std::string side = study.options().subject == Subject::Replayed ? "replayed." : "recorded.";
    const ColumnInfo& collided = study.columns()[side + "collided"];
    const ColumnInfo& eyeInRoot = study.columns()[side + "eye_in_root"];
    Visits visits;
    auto current = visits.end();
    for (const Row row : summary.selection.rows()) {
        const auto cell = study.frames().get(field::cell, row);
        if (!cell) continue;
        PlaceKey key{*cell};
        float rounding = 0;
        const auto ray = rayOf(study, row, rounding);
        if (ray) {
            const Vec3 d = ray->direction;
            key = {*cell,
                   true,
                   {binOf(ray->pivot.x, placeSize), binOf(ray->pivot.y, placeSize), binOf(ray->pivot.z, placeSize)},
                   {(binOf(std::atan2(d.y, d.x), placeAngle) + 24) % 24,
                    binOf(std::atan2(d.z, std::hypot(d.x, d.y)), placeAngle)}};
        }
        if (current == visits.end() || current->first != key) current = visits.try_emplace(key).first;
        Visit& visit = current->second;
        if (ray && (!visit.shortest || ray->reach < visit.shortest->reach)) visit.shortest = ray;
        if (ray && (!visit.longest || ray->reach > visit.longest->reach)) visit.longest = ray;
        visit.rounding = std::max(visit.rounding, rounding);
        if (!visit.tellsPortsApart && tellsPortsApart(study, row, otherPort, tolerance)) visit.tellsPortsApart = row;
        visit.collided.add(collided.at(row));
        visit.eyeInRoot.add(eyeInRoot.at(row));
        const Marks marks = study.marks(row);
        for (std::size_t kind = 0; kind < findingKindCount; ++kind) {
            if ((marks.checked >> kind & 1U) != 0) visit.kinds[kind].add(marks.found >> kind & 1U);
            if ((marks.found >> kind & 1U) != 0) visit.examples[kind] = row;
        }
    }
    return visits;
}

/// Whether every eye of `free` got beyond where every eye of `held` was stopped. Two rays in one place are not the
/// same ray, and an oblique wall magnifies the gap between them, so that is allowed for.
bool goesFurther(const Visit& free, const Visit& held, float tolerance) {
    if (!free.shortest || !held.longest || held.collided.rate() != 1) return false;
    const Ray& a = *free.shortest;
    const Ray& b = *held.longest;
    const float apart = glm::distance(a.pivot + a.direction * b.reach, b.pivot + b.direction * b.reach);
    return a.reach - b.reach > tolerance + free.rounding + held.rounding + 3 * apart;
}

struct SharedPlace {
    const PlaceKey* key;
    const Visit* before;
    const Visit* after;
    /// One port accounts for both sides here, so any difference lies in the inputs.
    bool samePort;
    bool changed = false;

    /// Each walk did something here that the other's port would not.
    [[nodiscard]] bool showsPortChange() const { return before->tellsPortsApart && after->tellsPortsApart; }
};

/// With a world this is exact, however unlike the two walks are. Adds the earlier walk's evidence to `rows`.
void comparePorts(std::span<SharedPlace> places, CellComparison& cell, std::vector<Row>& rows) {
    const std::size_t known = rows.size();
    for (SharedPlace& place : places) {
        if (!place.showsPortChange()) continue;
        place.changed = true;
        rows.push_back(*place.before->tellsPortsApart);
    }
    if (rows.size() > known)
        cell.changes.push_back("the change of port shows in " + counted(rows.size() - known, "place"));
}

/// `direction(place)` is 1 or -1 where a measure moved, 0 where it did not, and empty where the place does not show it.
template <class Direction>
void compareMeasure(std::span<SharedPlace> places, std::array<const char*, 2> clauses, Direction direction,
                    CellComparison& cell) {
    std::size_t showing = 0;
    std::array<std::vector<SharedPlace*>, 2> moved;
    for (SharedPlace& place : places) {
        const std::optional<int> way = place.key->located ? direction(*place.before, *place.after) : std::nullopt;
        if (way) ++showing;
        if (way && *way != 0 && !place.samePort) moved[*way > 0 ? 0 : 1].push_back(&place);
    }
    for (std::size_t way = 0; way < 2; ++way) {
        const std::size_t count = moved[way].size();
        if (count < fewestPlaces || count <= 4 * moved[1 - way].size() ||
            static_cast<double>(count) < leastShare * static_cast<double>(showing)) {
            continue;
        }
        cell.changes.push_back(fmt::format("{} in {} of {}", clauses[way], count, counted(showing, "place")));
        for (SharedPlace* place : moved[way]) place->changed = true;
    }
}

/// Sets a cell's two rates, and compares them where the log has no positions at all.
void compareRate(std::span<SharedPlace> places, const char* name, Share Visit::*share, std::array<double, 2>& rates,
                 CellComparison& cell) {
    std::array<double, 2> sums{};
    double count = 0;
    for (SharedPlace& place : places) {
        const Share& before = place.before->*share;
        const Share& after = place.after->*share;
        if (before.all == 0 || after.all == 0) continue;
        sums = {sums[0] + before.rate(), sums[1] + after.rate()};
        ++count;
        const bool wholeCell = places.size() == 1 && !place.key->located && cell.onlyBefore + cell.onlyAfter == 0;
        if (wholeCell && std::min(before.all, after.all) >= fewestFrames &&
            std::abs(before.rate() - after.rate()) > leastRateChange) {
            cell.changes.push_back(
                fmt::format("{} went from {} to {} (no positions are logged, so the walk itself may be why)", name,
                            percent(before.yes, before.all), percent(after.yes, after.all)));
            place.changed = true;
        }
    }
    if (count > 0) rates = {sums[0] / count, sums[1] / count};
}

void compareBehaviour(std::span<SharedPlace> places, float tolerance, CellComparison& cell) {
    compareRate(places, "the collide rate", &Visit::collided, cell.collideRate, cell);
    compareRate(places, "eyeInRoot", &Visit::eyeInRoot, cell.eyeInRootRate, cell);
    const auto reach = [tolerance](const Visit& before, const Visit& after) -> std::optional<int> {
        if (before.collided.rate() != 1 && after.collided.rate() != 1) return std::nullopt;
        return goesFurther(after, before, tolerance) ? 1 : (goesFurther(before, after, tolerance) ? -1 : 0);
    };
    const auto inRoot = [](const Visit& before, const Visit& after) -> std::optional<int> {
        const double change = after.eyeInRoot.rate() - before.eyeInRoot.rate();
        const bool otherZoom = before.shortest->reach > after.longest->reach + placeSize ||
                               after.shortest->reach > before.longest->reach + placeSize;
        if (!isSaid(change) || otherZoom) return std::nullopt;
        return static_cast<int>(change); // Only from always to never, or back.
    };
    compareMeasure(places, {"the eye now goes further", "the eye now stops sooner"}, reach, cell);
    for (SharedPlace& place : places) place.samePort = false; // eyeInRoot is the renderer's, which no port explains.
    compareMeasure(places, {"eyeInRoot became Y", "eyeInRoot became n"}, inRoot, cell);
}

/// Whether a walk has this finding within a metre of a place, facing any way.
bool hasFindingNear(const Visits& visits, const PlaceKey& key, FindingKind kind) {
    constexpr int cubes = 2;
    constexpr int least = std::numeric_limits<int>::min();
    for (int dx = -cubes; dx <= cubes; ++dx) {
        auto visit = visits.lower_bound({key.cell, key.located, {key.cube[0] + dx, key.cube[1] - cubes, least}, {}});
        for (; visit != visits.end() && visit->first.cell == key.cell && visit->first.cube[0] == key.cube[0] + dx &&
               visit->first.cube[1] <= key.cube[1] + cubes;
             ++visit) {
            if (visit->second.of(kind).yes > 0) return true;
        }
    }
    return false;
}

void compareFindings(std::span<SharedPlace> places, const Visits& otherVisits, bool fixed, Diff& diff) {
    for (const FindingKind kind : allFindingKinds) {
        if (kind == FindingKind::CellFlap || kind == FindingKind::Jump)
            continue; // These depend on how the player moved.
        FindingChange change{kind, fixed, places.front().key->cell};
        std::uint32_t most = 0;
        for (SharedPlace& place : places) {
            const Visit& owner = fixed ? *place.before : *place.after;
            const Share& other = (fixed ? place.after : place.before)->of(kind);
            // A player who turns at a door frame makes jitter under any port.
            const bool comparable =
                kind == FindingKind::Jitter ? other.all >= fewestFrames && place.showsPortChange() : other.all > 0;
            if (owner.of(kind).yes == 0 || !comparable || place.samePort ||
                hasFindingNear(otherVisits, *place.key, kind)) {
                continue;
            }
            place.changed = true;
            change.frames += owner.of(kind).yes;
            if (owner.of(kind).yes <= most) continue;
            most = owner.of(kind).yes;
            change.exampleRow = owner.examples[static_cast<std::size_t>(kind)];
        }
        if (change.frames > 0) diff.findings.push_back(change);
    }
}

void describePlaces(Diff& diff) {
    std::array<std::size_t, 2> alone{};
    std::array<std::vector<std::string>, 2> cellsAlone;
    for (const CellComparison& cell : diff.cells) {
        alone = {alone[0] + cell.onlyBefore, alone[1] + cell.onlyAfter};
        if (cell.onlyAfter + cell.shared == 0) cellsAlone[0].push_back(diff.before.study->scene().cellLabel(cell.cell));
        if (cell.onlyBefore + cell.shared == 0) cellsAlone[1].push_back(diff.after.study->scene().cellLabel(cell.cell));
    }
    if (diff.compared == 0) {
        diff.headline = "Cannot tell: the two walks have no place in common.";
    } else {
        diff.headline =
            fmt::format("{} of the {} where both walks went.",
                        diff.changed == 0 ? "No difference in any" : "A difference in " + grouped(diff.changed),
                        counted(diff.compared, "place"));
    }
    if (diff.before.study->world() == nullptr || diff.after.study->world() == nullptr) {
        diff.notes.emplace_back(
            "Without a world, only clear-cut changes can be told from the difference between two walks.");
    }
    for (std::size_t side = 0; side < 2; ++side) {
        if (alone[side] == 0) continue;
        const std::size_t cellCount = cellsAlone[side].size();
        cellsAlone[side].resize(std::min<std::size_t>(cellCount, 4));
        const std::string cells = cellCount == 0 ? "" : ", among them all of " + joined(cellsAlone[side], ", ");
        diff.notes.push_back(
            fmt::format("The walks do not overlap in {} where only the {} one went{}{}.", counted(alone[side], "place"),
                        side == 0 ? "earlier" : "later", cells,
                        cellCount > 4 ? fmt::format(" and {} more", counted(cellCount - 4, "cell")) : ""));
    }
}

} // namespace

void comparePlaces(Diff& diff, std::optional<float> tolerance) {
    diff.tolerance = tolerance.value_or(usualPlaceTolerance);
    std::array<Visits, 2> visits;
    const std::array sides{&diff.before, &diff.after};
    parallelFor(2, [&](std::size_t side) {
        visits[side] = visitsOf(*sides[side], sides[1 - side]->study->port().port, diff.tolerance);
    });
    const bool onePort = diff.before.study->port().port == diff.after.study->port().port;

    std::map<CellId, std::pair<CellComparison, std::vector<SharedPlace>>> cells;
    for (const auto& [key, visit] : visits[0]) {
        auto& [cell, shared] = cells[key.cell];
        const auto other = visits[1].find(key);
        if (other == visits[1].end()) {
            ++cell.onlyBefore;
        } else {
            shared.push_back(
                {&key, &visit, &other->second, onePort && visit.alwaysAgreed() && other->second.alwaysAgreed()});
        }
    }
    for (const auto& entry : visits[1]) {
        if (!visits[0].contains(entry.first)) ++cells[entry.first.cell].first.onlyAfter;
    }
    std::vector<Row> evidence;
    for (auto& [id, entry] : cells) {
        auto& [cell, shared] = entry;
        cell.cell = id;
        cell.shared = shared.size();
        if (!shared.empty()) {
            compareFindings(shared, visits[1], true, diff);
            compareFindings(shared, visits[0], false, diff);
            comparePorts(shared, cell, evidence);
            compareBehaviour(shared, diff.tolerance, cell);
        }
        diff.compared += shared.size();
        diff.changed += static_cast<std::uint64_t>(std::ranges::count(shared, true, &SharedPlace::changed));
        diff.cells.push_back(std::move(cell));
    }
    diff.causes = commonestCauses(*diff.before.study, evidence, diff.after.study->port().port);
    describePlaces(diff);
}

} // namespace flapscope
