#include "ui/model/bookmarks.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "system/files.hpp"

#include <nlohmann/json.hpp>

namespace flapscope::ui {
namespace {

constexpr std::size_t largestBookmarkFile = std::size_t{1} << 20U;

using Moment = std::pair<std::size_t, std::uint64_t>; ///< Run and frame number, which never go back together.

Moment momentOf(const Bookmark& mark) {
    return {mark.run, mark.frame};
}
Moment momentAt(const Scene& scene, std::size_t row) {
    return {scene.sequence.runOf(row), scene.sequence.number(row)};
}

} // namespace

std::optional<std::size_t> Bookmark::rowIn(const Scene& scene) const {
    std::size_t low = 0;
    for (std::size_t high = scene.capture.frames.size() - 1; low < high;) {
        const std::size_t middle = low + (high - low) / 2;
        if (momentAt(scene, middle) < momentOf(*this)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return momentAt(scene, low) == momentOf(*this) ? std::optional(low) : std::nullopt;
}

Bookmarks::Bookmarks(const std::filesystem::path& capture) {
    std::error_code ignored;
    if (!is_regular_file(capture, ignored)) return;
    file_ = capture;
    file_ += ".bookmarks.json";
    if (!exists(file_, ignored)) return;
    try {
        const auto document = nlohmann::json::parse(readWholeFile(file_, largestBookmarkFile));
        for (const auto& entry : document.at("bookmarks")) {
            if (!entry.at("frame").is_number_unsigned() || !entry.at("run").is_number_unsigned())
                refuse("a frame or run is not a whole number");
            marks_.push_back({entry.at("run").get<std::size_t>(), entry.at("frame").get<std::uint64_t>(),
                              printable(entry.at("name").get<std::string>())});
        }
    } catch (const std::exception& error) {
        problem_ = fmt::format("{} cannot be read, so bookmarks are not saved: {}", printable(utf8(file_)),
                               excerpt(error.what(), 200));
    }
    std::ranges::stable_sort(marks_, {}, momentOf);
}

const Bookmark* Bookmarks::at(const Scene& scene, std::size_t row) const {
    const auto found = std::ranges::find(marks_, momentAt(scene, row), momentOf);
    return found == marks_.end() ? nullptr : &*found;
}

void Bookmarks::set(const Scene& scene, std::size_t row, std::string_view name) {
    const Moment moment = momentAt(scene, row);
    std::erase_if(marks_, [&](const Bookmark& mark) { return momentOf(mark) == moment; });
    marks_.insert(std::ranges::lower_bound(marks_, moment, {}, momentOf),
                  {moment.first, moment.second, name.empty() ? "bookmark" : excerpt(name, 200)});
    save();
}

void Bookmarks::remove(std::size_t index) {
    marks_.erase(marks_.begin() + static_cast<std::ptrdiff_t>(index));
    save();
}

void Bookmarks::save() {
    if (!problem_.empty()) throw InputError(problem_);
    if (file_.empty()) return;
    nlohmann::json document;
    auto& list = document["bookmarks"] = nlohmann::json::array();
    for (const Bookmark& mark : marks_) list.push_back({{"run", mark.run}, {"frame", mark.frame}, {"name", mark.name}});
    writeWholeFile(file_, document.dump(1) + "\n");
}

} // namespace flapscope::ui
