#pragma once

#include "ui/model/bookmarks.hpp"
#include "ui/model/document.hpp"
#include "ui/model/playback.hpp"

namespace flapscope::ui {

enum class Direction : std::uint8_t { Back, Forward };

/// Where the user is in a document: the side, the frame, the zoom and the selected range.
class Navigator {
public:
    /// Starts at the top finding, with everything in view.
    explicit Navigator(std::shared_ptr<const Document> document);
    /// For the same capture under another port or filter, or grown longer. The place is kept.
    void carryOver(std::shared_ptr<const Document> document, bool stickToEnd);

    [[nodiscard]] const Document& document() const { return *document_; }
    [[nodiscard]] const std::shared_ptr<const Document>& sharedDocument() const { return document_; }
    [[nodiscard]] std::size_t sideIndex() const { return side_; }
    [[nodiscard]] const Side& side() const { return document_->sides[side_]; }
    [[nodiscard]] const Study& study() const { return *side().study; }
    [[nodiscard]] std::size_t cursor() const { return cursor_; }
    [[nodiscard]] const std::optional<RowRange>& selection() const { return selection_; }
    [[nodiscard]] RowRange selectionOrAll() const { return selection_.value_or(RowRange{0, study().size()}); }
    /// Counts the calls of visit(), after each of which the 3D view turns to the frame.
    [[nodiscard]] std::size_t visits() const { return visits_; }
    /// The findings that the list shows and that visitFinding() goes to, ranked.
    [[nodiscard]] std::span<const Finding> findings() const;

    void chooseSide(std::size_t side);
    void select(std::optional<RowRange> range);
    void seek(std::size_t row);
    /// Seeks to a frame that is worth a look, and pauses there.
    void visit(std::size_t row);
    void visit(const FindingChange& change);

    /// These pass over frames that fail the filter.
    void step(Direction direction, std::size_t frames);
    void seekEnd(Direction direction);
    void togglePlay();
    void play(double seconds);

    /// These wrap round, and return false if there is nothing to go to.
    bool visitFinding(Direction direction);
    bool visitDifference(Direction direction);
    bool visitBookmark(const Bookmarks& bookmarks, Direction direction);
    /// The start of the player's next stay in a cell, within the selection.
    bool visitCell(CellId cell);

    /// Shows the selection, or everything if there is none or it is shown already.
    void fit();

    TimeAxis axis;
    Playback playback;
    bool faultsOnly = true; ///< Has no effect where there are no faults.

private:
    [[nodiscard]] bool skipsLesserFindings() const { return faultsOnly && side().faults > 0; }
    [[nodiscard]] std::optional<std::size_t> passingFrom(std::size_t row, Direction direction) const;
    bool visitNext(std::span<const Row> stops, Direction direction);

    std::shared_ptr<const Document> document_;
    std::size_t side_ = 0;
    std::size_t cursor_ = 0;
    std::optional<RowRange> selection_;
    std::size_t visits_ = 0;
};

} // namespace flapscope::ui
