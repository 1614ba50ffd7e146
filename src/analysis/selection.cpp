#include "analysis/selection.hpp"

#include "analysis/expression.hpp"
#include "base/error.hpp"

namespace flapscope {

Selection::Selection(const Study& study, std::string_view where) : end_(study.size()), where_(where) {
    if (where.empty()) return;
    const Expression filter(where, Vocabulary::of(study.columns()));
    auto passes = std::make_shared<BigVector<std::uint8_t>>(study.size());
    forRowBlocks(study.size(), [&](std::size_t begin, std::size_t end) {
        std::vector<Truth> truths(end - begin);
        filter.evaluate(begin, truths);
        for (std::size_t row = begin; row < end; ++row) (*passes)[row] = truths[row - begin] == Truth::True ? 1 : 0;
    });
    passes_ = std::move(passes);
}

Selection Selection::within(std::size_t begin, std::size_t end) const {
    Selection narrower = *this;
    narrower.begin_ = std::clamp(begin, begin_, end_);
    narrower.end_ = std::clamp(end, narrower.begin_, end_);
    return narrower;
}

std::vector<Row> Selection::rows() const {
    std::vector<Row> selected;
    for (std::size_t row = begin_; row < end_; ++row) {
        if (contains(row)) selected.push_back(static_cast<Row>(row));
    }
    return selected;
}

void Selection::forBlocks(const std::function<void(std::size_t, std::size_t)>& task) const {
    forRowBlocks(end_ - begin_, [&](std::size_t begin, std::size_t end) { task(begin_ + begin, begin_ + end); });
}

std::size_t rowOfFrame(const Study& study, const Selection& selection, std::uint64_t frame) {
    for (std::size_t row = selection.begin(); row < selection.end(); ++row) {
        if (study.frameNumber(row) == frame && selection.contains(row)) return row;
    }
    refuse("{} has no frame {}{}; it runs from {} to {}", study.scene().capture.name, frame,
           selection.where().empty() ? "" : " that passes --where", study.frameNumber(0),
           study.frameNumber(study.size() - 1));
}

} // namespace flapscope
