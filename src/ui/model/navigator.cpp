#include "ui/model/navigator.hpp"

namespace flapscope::ui {
namespace {

/// The first of the sorted `stops` beyond `from`, wrapping round.
template <class Stop> Stop stopBeyond(std::span<const Stop> stops, const Stop& from, Direction direction) {
    if (direction == Direction::Forward) {
        const auto next = std::ranges::upper_bound(stops, from);
        return next == stops.end() ? stops.front() : *next;
    }
    const auto next = std::ranges::lower_bound(stops, from);
    return next == stops.begin() ? stops.back() : *(next - 1);
}

} // namespace

Navigator::Navigator(std::shared_ptr<const Document> document)
    : axis(document->rows()), document_(std::move(document)) {
    playback.frameRate = frameRateOf(study().frames());
    if (side().faults == 0 && document_->sides.back().faults > 0) side_ = document_->sides.size() - 1;
    visit(findings().empty() ? passingFrom(0, Direction::Forward).value_or(0) : findings().front().middleRow());
}

void Navigator::carryOver(std::shared_ptr<const Document> document, bool stickToEnd) {
    const bool atEnd = cursor_ + 1 == study().size();
    const std::size_t rowsBefore = document_->rows();
    document_ = std::move(document);
    axis.resize(document_->rows());
    chooseSide(side_);
    if (!stickToEnd || !atEnd || document_->rows() == rowsBefore) return;
    cursor_ = study().size() - 1;
    if (axis.rowAt(1) < cursor_) axis.centreOn(static_cast<double>(cursor_));
}

std::span<const Finding> Navigator::findings() const {
    const std::span<const Finding> all = side().figures->summary.findings;
    return skipsLesserFindings() ? all.first(side().faults) : all;
}

void Navigator::chooseSide(std::size_t side) {
    side_ = std::min(side, document_->sides.size() - 1);
    cursor_ = std::min(cursor_, study().size() - 1);
    select(selection_);
}

void Navigator::select(std::optional<RowRange> range) {
    if (range) range->end = std::min(range->end, study().size());
    selection_ = range && range->begin < range->end ? range : std::nullopt;
}

void Navigator::seek(std::size_t row) {
    cursor_ = std::min(row, study().size() - 1);
    axis.reveal(cursor_);
}

void Navigator::visit(std::size_t row) {
    playback.playing = false;
    seek(row);
    ++visits_;
}

void Navigator::visit(const FindingChange& change) {
    chooseSide(change.fixed ? 0 : 1);
    visit(change.exampleRow);
}

std::optional<std::size_t> Navigator::passingFrom(std::size_t row, Direction direction) const {
    const Selection& filter = side().filter();
    // Going back past row 0 wraps to a huge number, which ends the loop too.
    for (; row < filter.end(); direction == Direction::Forward ? ++row : --row) {
        if (filter.contains(row)) return row;
    }
    return std::nullopt;
}

void Navigator::step(Direction direction, std::size_t frames) {
    playback.playing = false;
    for (; frames > 0; --frames) {
        const auto next = passingFrom(direction == Direction::Forward ? cursor_ + 1 : cursor_ - 1, direction);
        if (!next) return;
        seek(*next);
    }
}

void Navigator::seekEnd(Direction direction) {
    const bool last = direction == Direction::Forward;
    seek(passingFrom(last ? study().size() - 1 : 0, last ? Direction::Back : Direction::Forward).value_or(cursor_));
}

void Navigator::togglePlay() {
    playback.playing = !playback.playing;
    const RowRange range = selectionOrAll();
    const bool nothingAhead = passingFrom(cursor_ + 1, Direction::Forward).value_or(range.end) >= range.end;
    if (playback.playing && nothingAhead) seek(range.begin);
}

void Navigator::play(double seconds) {
    if (!playback.playing) return;
    const RowRange range = selectionOrAll();
    auto row = passingFrom(playback.advance(cursor_, range, seconds), Direction::Forward);
    if (playback.loop && !(row && range.contains(*row))) row = passingFrom(range.begin, Direction::Forward);
    if (!row || !range.contains(*row)) {
        playback.playing = false;
        row = passingFrom(range.end - 1, Direction::Back);
    }
    if (row && range.contains(*row)) seek(*row);
}

bool Navigator::visitNext(std::span<const Row> stops, Direction direction) {
    if (!stops.empty()) visit(stopBeyond(stops, static_cast<Row>(cursor_), direction));
    return !stops.empty();
}

bool Navigator::visitFinding(Direction direction) {
    return visitNext(skipsLesserFindings() ? side().faultStops : side().findingStops, direction);
}

bool Navigator::visitDifference(Direction direction) {
    const Diff* diff = document_->diff.get();
    if (diff == nullptr) return false;
    if (diff->mode == Diff::Mode::Frames) {
        std::vector<Row> stops;
        stops.reserve(diff->runs.size());
        for (const ChangedRun& run : diff->runs) stops.push_back(run.firstRow);
        return visitNext(stops, direction);
    }
    using Stop = std::pair<std::size_t, std::size_t>; // Row and side.
    std::vector<Stop> stops;
    for (const FindingChange& change : diff->findings) stops.emplace_back(change.exampleRow, change.fixed ? 0 : 1);
    if (stops.empty()) return false;
    std::ranges::sort(stops);
    const Stop next = stopBeyond<Stop>(stops, {cursor_, side_}, direction);
    chooseSide(next.second);
    visit(next.first);
    return true;
}

bool Navigator::visitBookmark(const Bookmarks& bookmarks, Direction direction) {
    std::vector<Row> stops;
    for (const Bookmark& mark : bookmarks.all()) {
        if (const auto row = mark.rowIn(study().scene())) stops.push_back(static_cast<Row>(*row));
    }
    return visitNext(stops, direction);
}

bool Navigator::visitCell(CellId cell) {
    const RowRange range = selectionOrAll();
    const auto isThere = [&](std::size_t row) {
        return study().frames().get(field::cell, row) == cell && side().filter().contains(row);
    };
    std::size_t row = range.contains(cursor_) ? cursor_ : range.end - 1;
    for (std::size_t left = range.size(); left > 0; --left) {
        row = row + 1 == range.end ? range.begin : row + 1;
        if (!isThere(row) || (row > range.begin && isThere(row - 1))) continue;
        visit(row);
        return true;
    }
    return false;
}

void Navigator::fit() {
    const auto before = std::pair(axis.first(), axis.span());
    if (selection_) axis.show(*selection_);
    if (before == std::pair(axis.first(), axis.span())) axis.showAll();
}

} // namespace flapscope::ui
