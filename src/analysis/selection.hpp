#pragma once

#include "analysis/study.hpp"

namespace flapscope {

/// Some of a study's frames: a range of rows, and within it those that pass a filter. Cheap to copy.
class Selection {
public:
    Selection() = default;
    /// The frames for which `where` is true; all of them if it is empty.
    explicit Selection(const Study& study, std::string_view where = {});

    [[nodiscard]] Selection within(std::size_t begin, std::size_t end) const;
    [[nodiscard]] bool contains(std::size_t row) const {
        return row >= begin_ && row < end_ && (!passes_ || (*passes_)[row] != 0);
    }
    [[nodiscard]] std::size_t begin() const { return begin_; }
    [[nodiscard]] std::size_t end() const { return end_; }
    [[nodiscard]] const std::string& where() const { return where_; }
    [[nodiscard]] std::vector<Row> rows() const;

    /// Runs task(begin, end) over blocks of the range, in parallel.
    void forBlocks(const std::function<void(std::size_t, std::size_t)>& task) const;

private:
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
    std::string where_;
    std::shared_ptr<const BigVector<std::uint8_t>> passes_;
};

/// The first selected row with this frame number. Throws InputError if there is none.
std::size_t rowOfFrame(const Study& study, const Selection& selection, std::uint64_t frame);

} // namespace flapscope
