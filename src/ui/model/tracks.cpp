#include "ui/model/tracks.hpp"

namespace flapscope::ui {
namespace {

struct UsualTrack {
    std::string_view title;
    std::string_view column;
    std::string_view against{};
};
constexpr std::array<UsualTrack, 9> usualTrackTable{{
    {"findings", "finding"},
    {"verdict", "verdict"},
    {"eyeInRoot", "eye_in_root"},
    {"collide rate", "collided"},
    {"branch", "branch"},
    {"boom", "eye_back", "desired_back"},
    {"player cell", "player_cell"},
    {"start cell", "start_cell"},
    {"viewer cell", "viewer_cell"},
}};

ColumnInfo filterColumn(const Selection& filter) {
    const auto read = [filter](std::size_t first, std::span<double> values) {
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = filter.contains(first + i) ? 1 : 0;
    };
    return {"filter", ColumnType::Flag, "", "the frame passes the filter", {}, read};
}

ColumnInfo changedColumn(const std::shared_ptr<const Diff>& diff) {
    const auto read = [diff](std::size_t first, std::span<double> values) {
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = diff->hasChangeAt(first + i) ? 1 : 0;
    };
    return {"changed", ColumnType::Flag, "", "the two sides were found to differ", {}, read};
}

class TrackBuilder {
public:
    TrackBuilder(const Document& document, const Document* previous, const Progress& progress)
        : document_(document), progress_(progress) {
        if (previous == nullptr) return;
        for (const Track& track : previous->tracks) built_.insert(built_.end(), track.lanes.begin(), track.lanes.end());
    }

    /// One lane for each side of a comparison; otherwise recorded and replayed, where a column has both.
    std::vector<Lane> lanesOf(std::string_view name) {
        std::vector<Lane> lanes;
        const Study& first = *document_.sides.front().study;
        for (std::size_t role = 0; role < 2; ++role) {
            const Study& study = *document_.sides[document_.compares() ? role : 0].study;
            const bool replayed = document_.compares() ? study.options().subject == Subject::Replayed : role == 1;
            const ColumnInfo* half = study.columns().find((replayed ? "replayed." : "recorded.") + std::string(name));
            const ColumnInfo* column = half != nullptr || !document_.compares() ? half : study.columns().find(name);
            if (column == nullptr || (replayed && study.world() == nullptr)) continue;
            lanes.push_back(
                {std::string(document_.roleName(role)), palette::sides[role], pyramidOf(study, *column), &study});
        }
        const bool shared =
            name == "player_cell" && first.frames().column(field::cell).bytes ==
                                         document_.sides.back().study->frames().column(field::cell).bytes;
        if (!lanes.empty() && !shared) return lanes;
        const ColumnInfo* column = first.columns().find(name);
        if (column == nullptr) return {};
        return {Lane{"", palette::dimText, pyramidOf(first, *column), &first}};
    }

    Track trackTitled(const std::string& title) {
        const auto usual = std::ranges::find(usualTrackTable, title, &UsualTrack::title);
        if (usual == usualTrackTable.end()) return {title, lanesOf(title)};
        Track track{title, lanesOf(usual->column), !usual->against.empty()};
        if (track.filled) {
            const Study& study = *document_.sides.front().study;
            track.lanes.insert(track.lanes.begin(),
                               {"sought", palette::control, pyramidOf(study, study.columns()[usual->against]), &study});
        }
        return track;
    }

    [[nodiscard]] Lane madeUpLane(std::string label, const ColumnInfo& column, std::size_t rows) const {
        return {std::move(label), palette::text, std::make_shared<Pyramid>(column, rows, progress_)};
    }

private:
    std::shared_ptr<const Pyramid> pyramidOf(const Study& study, const ColumnInfo& column) {
        for (const Lane& lane : built_) {
            if (lane.study == &study && lane.pyramid->column().name == column.name) return lane.pyramid;
        }
        built_.push_back({"", 0, std::make_shared<Pyramid>(column, study.size(), progress_), &study});
        return built_.back().pyramid;
    }

    const Document& document_;
    const Progress& progress_;
    std::vector<Lane> built_;
};

} // namespace

std::vector<std::string> usualTracks() {
    std::vector<std::string> titles;
    titles.reserve(usualTrackTable.size());
    for (const UsualTrack& track : usualTrackTable) titles.emplace_back(track.title);
    return titles;
}

bool isHalfOfPair(const ColumnInfo& column) {
    return column.name.starts_with("recorded.") || column.name.starts_with("replayed.");
}

void addTracks(Document& document, const Document* previous, const Progress& progress) {
    TrackBuilder builder(document, previous, progress);
    document.overview = builder.lanesOf("finding");
    if (!document.recipe.where.empty()) {
        Track& track = document.tracks.emplace_back(Track{"filter", {}});
        for (const Side& side : document.sides) {
            const std::string label(document.compares() ? document.roleName(track.lanes.size()) : "");
            track.lanes.push_back(builder.madeUpLane(label, filterColumn(side.filter()), side.study->size()));
        }
    }
    if (document.diff && document.diff->mode == Diff::Mode::Frames) {
        document.tracks.push_back({"changed", {builder.madeUpLane("", changedColumn(document.diff), document.rows())}});
    }
    for (const std::string& title : document.recipe.tracks) {
        Track track = builder.trackTitled(title);
        if (!track.lanes.empty()) document.tracks.push_back(std::move(track));
    }
}

} // namespace flapscope::ui
