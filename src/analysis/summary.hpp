#pragma once

#include "analysis/findings.hpp"

#include <map>

namespace flapscope {

/// How many frames gave each value of a column. A frame that does not say is not counted.
struct Counts {
    std::map<std::uint32_t, std::uint64_t> byValue;

    [[nodiscard]] std::uint64_t of(std::uint32_t value) const;
    [[nodiscard]] std::uint64_t total() const;
    /// Each value with its count.
    [[nodiscard]] std::vector<std::pair<std::uint32_t, std::uint64_t>> commonestFirst() const;
    [[nodiscard]] std::uint64_t yes() const { return of(1); }
    [[nodiscard]] std::uint64_t no() const { return of(0); }
};

/// The figures of a set of frames.
struct Tally {
    std::uint64_t frames = 0;
    std::vector<Counts> metrics; ///< In the order of Summary::metrics.
    std::array<std::uint64_t, reasons.size()> byReason{};
    /// Frames with each kind of finding, and frames in which it could be looked for.
    std::array<std::uint64_t, findingKindCount> found{};
    std::array<std::uint64_t, findingKindCount> checked{};
    std::uint64_t faulty = 0;   ///< Frames with any fault.
    std::uint64_t sound = 0;    ///< Frames checked against the geometry and free of faults.
    std::uint64_t standIns = 0; ///< Frames whose replayed eye was checked, because they log none.

    void add(const Tally& other);
    [[nodiscard]] std::uint64_t count(Verdict verdict) const;
    /// Empty if no frame could be checked, so that this is not taken for a clean result.
    [[nodiscard]] std::optional<std::uint64_t> faults() const {
        return faulty + sound > 0 ? std::optional(faulty) : std::nullopt;
    }
    [[nodiscard]] std::uint64_t unchecked() const { return frames - faulty - sound; }
    [[nodiscard]] std::uint64_t verified() const { return count(Verdict::Agrees) + count(Verdict::Diverges); }
    [[nodiscard]] std::uint64_t framesWith(FindingKind kind) const { return found[static_cast<std::size_t>(kind)]; }
    [[nodiscard]] std::uint64_t framesCheckedFor(FindingKind kind) const {
        return checked[static_cast<std::size_t>(kind)];
    }
};

/// The values of a report. It points into its study.
struct Summary {
    const Study* study = nullptr;
    Selection selection;
    std::vector<const ColumnInfo*> metrics; ///< The columns that are counted, named recorded.* or replayed.*.
    Tally total;
    std::map<CellId, Tally> cells;            ///< By the player's cell.
    std::map<Missing, std::uint64_t> missing; ///< Frames that needed each thing.
    std::vector<Finding> findings;

    /// For a counted column's name, such as "recorded.collided".
    [[nodiscard]] const Counts& counts(const Tally& tally, std::string_view metric) const;
    /// Most frames first.
    [[nodiscard]] std::vector<CellId> busiestCells() const;
};

Summary summarize(const Study& study, const Selection& selection);

} // namespace flapscope
