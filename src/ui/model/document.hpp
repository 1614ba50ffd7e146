#pragma once

#include "analysis/conclusion.hpp"
#include "analysis/diff.hpp"
#include "app/pipeline.hpp"
#include "ui/model/palette.hpp"
#include "ui/model/pyramid.hpp"

namespace flapscope::ui {

/// The titles of the tracks that a capture opens with. Any column's name is a track's title too.
std::vector<std::string> usualTracks();

/// All that decides what the window has loaded.
struct Recipe {
    std::vector<std::filesystem::path> captures; ///< One, or two to compare.
    SceneOptions scene;
    StudyOptions study;
    Versus versus;
    std::string where;
    std::vector<std::string> tracks = usualTracks();
    unsigned revision = 0; ///< Raised to read the files again.
};

/// The figures of some frames, and the answer that they give.
struct Figures {
    Summary summary;
    Conclusion conclusion;

    explicit Figures(Summary figures) : summary(std::move(figures)), conclusion(conclude(summary)) {}
};

/// One study, under the filter.
struct Side {
    std::shared_ptr<const Study> study;
    std::shared_ptr<const Figures> figures;
    std::size_t faults = 0; ///< How many of the findings, which are ranked, are faults.
    /// Where stepping through the findings stops, and through the faults alone, in order.
    std::vector<Row> findingStops;
    std::vector<Row> faultStops;

    [[nodiscard]] const Selection& filter() const { return figures->summary.selection; }
};

struct Lane {
    std::string label; ///< Such as "recorded" or "after"; empty for a track's only lane.
    Colour colour = palette::dimText;
    std::shared_ptr<const Pyramid> pyramid;
    const Study* study = nullptr; ///< Null for a lane that is no column of a study.
};

struct Track {
    std::string title;
    std::vector<Lane> lanes;
    bool filled = false; ///< The first lane is a length that the others are measured against.
};

/// What a recipe loads as. It never changes, so threads can share it.
struct Document {
    Recipe recipe;
    std::vector<Side> sides; ///< One, or before and after.
    std::shared_ptr<const Diff> diff;
    std::vector<Track> tracks;
    std::vector<Lane> overview; ///< Each side's findings.

    [[nodiscard]] bool compares() const { return sides.size() == 2; }
    [[nodiscard]] std::size_t rows() const { return std::max(sides.front().study->size(), sides.back().study->size()); }
    /// "before" and "after", or for one capture "recorded" and "replayed".
    [[nodiscard]] std::string_view roleName(std::size_t index) const;
    /// A capture's file name, with its folder only if the other has the same one.
    [[nodiscard]] std::string fileName(std::size_t side) const;
    /// "walk.log", or "before.log vs after.log".
    [[nodiscard]] std::string name() const;
    /// The recipe with one side's port replaced, and the other's as it is.
    [[nodiscard]] Recipe withPort(std::size_t side, const NamedPort& port) const;
};

/// Takes from `previous`, which may be null, whatever the recipe has not changed.
std::shared_ptr<const Document> loadDocument(const Recipe& recipe, const Document* previous,
                                             const Progress& progress = {});

} // namespace flapscope::ui
