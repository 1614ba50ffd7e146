#include "capture/resolve_frames.hpp"

#include "capture/camera_sweeps.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace flapscope {
namespace {

/// The camera sweeps the bottom of its sphere. Adding the radius in whole printed places keeps the digits that a log
/// of the centre would have had.
Vec3 centreAbove(Vec3 bottom, std::uint8_t decimals) {
    double scale = 10;
    for (int place = 1; place < std::min<int>(decimals, 9); ++place) scale *= 10;
    return {bottom.x, bottom.y, static_cast<float>(std::round((double{bottom.z} + 0.3) * scale) / scale)};
}

class ResolveReader {
public:
    ResolveReader(const LogLines& lines, LoggedKeys& keys) : lines_(lines), keys_(keys) {
        for (LoggedKey& key : keys.all) {
            if (key.rule.hasKind() && key.summary.takenFor.empty() && key.summary.remark.empty())
                key.drop("not needed");
        }
        sweeps_.reserve(lines[Tag::Resolve].rows);
        sources_.reserve(lines[Tag::Resolve].rows);
        bool followsResolve = false;
        lines.forEachProbeLine([&](const ProbeLine& line) {
            if (line.tag == Tag::Swept && followsResolve && !line.malformed) attach(line.row);
            followsResolve = line.tag == Tag::Resolve && !line.malformed && add(line);
            return true;
        });
        // The positions are in `sweeps_` now; of their columns only the decimals are still needed.
        for (LoggedKey& key : keys.all) {
            if (key.rule.hasKind() && key.rule.kind == ValueKind::Point) key.column.bytes = BigVector<std::uint8_t>();
        }
    }

    FrameTable frames(std::uint64_t& otherSweeps) {
        const std::vector<CameraSweep> cameras = findCameraSweeps(sweeps_);
        otherSweeps += sweeps_.size() - cameras.size();
        FrameTable table(cameras.size());
        for (std::size_t row = 0; row < cameras.size(); ++row) fill(table, row, cameras[row]);
        for (Column& column : table.columns()) tidy(column);
        lines_.checkProportion(lines_.tableSize(table.size()));
        spreadOtherKeys(cameras);
        keys_.addOtherColumns(table);
        keys_.notes.push_back(fmt::format("{} of {} were taken for the camera's: those of the player's entity that "
                                          "are not grounded and do not start where its body last ended. Positions "
                                          "were raised by the sphere's radius, 0.3 m.",
                                          grouped(cameras.size()), counted(sweeps_.size(), "[resolve] sweep")));
        if (incomplete_ > 0) {
            keys_.warnings.push_back(fmt::format("{}:{}: skipped {} without one of ent, in, tgt, out and groundedIn",
                                                 keys_.name, firstIncomplete_, counted(incomplete_, "[resolve] line")));
        }
        return table;
    }

private:
    struct Source {
        std::uint64_t line;
        Row resolve;
        Row swept = RowMap::nowhere;
    };

    const Column& take(Tag tag, std::string_view id, std::string_view takenFor, std::string_view remark = {}) {
        LoggedKey* key = keys_.find(tag, id);
        if (key == nullptr) return missing_;
        key->summary.takenFor = takenFor;
        key->summary.remark = remark;
        return key->column;
    }

    bool add(const ProbeLine& line) {
        const auto entity = entity_.get<std::uint32_t>(line.row);
        const auto from = from_.get<Vec3>(line.row);
        const auto target = target_.get<Vec3>(line.row);
        const auto reached = reached_.get<Vec3>(line.row);
        const auto grounded = grounded_.get<bool>(line.row);
        if (!entity || !from || !target || !reached || !grounded) {
            if (incomplete_++ == 0) firstIncomplete_ = line.number;
            return false;
        }
        sweeps_.push_back({*entity, *from, *target, *reached, *grounded});
        sources_.push_back({line.number, line.row});
        return true;
    }

    void attach(Row swept) {
        Source& source = sources_.back();
        const auto start = sweptStart_.get<CellId>(swept);
        if (sweptEntity_.get<std::uint32_t>(swept) != sweeps_.back().entity) return;
        if (!start || start == start_.get<CellId>(source.resolve)) source.swept = swept;
    }

    [[nodiscard]] std::optional<CellId> acceptedCell(const Source& source) const {
        return source.swept == RowMap::nowhere ? std::nullopt : accepted_.get<CellId>(source.swept);
    }

    void fill(FrameTable& table, std::size_t row, const CameraSweep& camera) const {
        const Source& source = sources_[camera.index];
        const auto set = [&]<class T>(Field<T> field, const std::optional<T>& value) {
            if (value) table.set(field, row, *value);
        };
        const auto setCentre = [&](Field<Vec3> field, Vec3 bottom, const Column& logged) {
            Column& column = table.use(field);
            column.set(row, centreAbove(bottom, logged.decimalsAt(source.resolve)));
            column.decimals = logged.decimals;
            if (logged.decimalsByRow.empty()) return;
            column.decimalsByRow.resize(table.size(), logged.decimals);
            column.decimalsByRow[row] = logged.decimalsAt(source.resolve);
        };
        const MoverSweep& sweep = sweeps_[camera.index];
        const auto ok = ok_.get<bool>(source.resolve);
        const auto hit = hit_.get<bool>(source.resolve);
        table.set(field::line, row, source.line);
        table.set(field::frame, row, row);
        setCentre(field::pivot, sweep.from, from_);
        setCentre(field::sought, sweep.target, target_);
        set(field::start, start_.get<CellId>(source.resolve));
        set(field::cell, playerCell(camera));
        set(field::ok, ok);
        set(field::collided, hit);
        if (ok == false) return; // The fallbacks run after the line is printed.
        setCentre(field::eye, sweep.reached, reached_);
        // After a hit, the last cell checked may be one that the eye never reached.
        const auto accepted = acceptedCell(source);
        set(field::viewerCell, accepted || hit != false ? accepted : checked_.get<CellId>(source.resolve));
    }

    /// Indoors the sweep starts in the cell of the pivot, which on stairs is not the player's.
    [[nodiscard]] std::optional<CellId> playerCell(const CameraSweep& camera) const {
        const auto start = start_.get<CellId>(sources_[camera.index].resolve);
        if (!start || !isIndoor(*start) || !camera.body) return start;
        const Source& body = sources_[*camera.body];
        const auto accepted = acceptedCell(body);
        const auto cell = accepted ? accepted : checked_.get<CellId>(body.resolve);
        return cell && isIndoor(*cell) ? cell : start;
    }

    void spreadOtherKeys(const std::vector<CameraSweep>& cameras) {
        RowMap resolveMap{BigVector<Row>(lines_[Tag::Resolve].rows, RowMap::nowhere)};
        RowMap sweptMap{BigVector<Row>(lines_[Tag::Swept].rows, RowMap::nowhere)};
        for (Row row = 0; row < cameras.size(); ++row) {
            const Source& source = sources_[cameras[row].index];
            resolveMap.frameOf[source.resolve] = row;
            if (source.swept != RowMap::nowhere) sweptMap.frameOf[source.swept] = row;
        }
        for (LoggedKey& key : keys_.all) {
            if (key.rule.source != KeyRule::Source::Unknown) continue;
            const RowMap& map = key.tag == Tag::Resolve ? resolveMap : sweptMap;
            key.column = spreadOverFrames(std::move(key.column), map, cameras.size());
        }
    }

    const LogLines& lines_;
    LoggedKeys& keys_;
    const Column missing_{};
    const Column& entity_ = take(Tag::Resolve, "ent", "", "tells the player from other movers");
    const Column& from_ = take(Tag::Resolve, "in", "pivot", "raised by 0.3 m");
    const Column& start_ = take(Tag::Resolve, "cell", "start", "with the player's own sweeps, gives cell too");
    const Column& target_ = take(Tag::Resolve, "tgt", "sought", "raised by 0.3 m");
    const Column& reached_ = take(Tag::Resolve, "out", "eye", "raised by 0.3 m");
    const Column& checked_ = take(Tag::Resolve, secondCellKey, "viewerCell", "only for hit=no without [cell-swept]");
    const Column& ok_ = take(Tag::Resolve, "ok", "ok");
    const Column& grounded_ = take(Tag::Resolve, "groundedin", "", "tells the camera from the body");
    const Column& hit_ = take(Tag::Resolve, "hit", "collided");
    const Column& sweptEntity_ = take(Tag::Swept, "ent", "", "pairs the line with its [resolve]");
    const Column& sweptStart_ = take(Tag::Swept, "incell", "", "pairs the line with its [resolve]");
    const Column& accepted_ = take(Tag::Swept, "curcell", "viewerCell");

    BigVector<MoverSweep> sweeps_;
    BigVector<Source> sources_;
    std::uint64_t incomplete_ = 0;
    std::uint64_t firstIncomplete_ = 0;
};

} // namespace

FrameTable framesFromResolveLines(const LogLines& lines, LoggedKeys& keys, std::uint64_t& otherSweeps) {
    return ResolveReader(lines, keys).frames(otherSweeps);
}

} // namespace flapscope
