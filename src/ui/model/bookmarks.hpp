#pragma once

#include "analysis/study.hpp"

namespace flapscope::ui {

/// Held by frame number, so that it stays right when the log grows or is trimmed.
struct Bookmark {
    std::size_t run = 1;
    std::uint64_t frame = 0;
    std::string name;

    /// Empty if the capture has no such frame.
    [[nodiscard]] std::optional<std::size_t> rowIn(const Scene& scene) const;
};

/// A capture's bookmarks, in order. Each change is saved beside it, in CAPTURE.bookmarks.json.
class Bookmarks {
public:
    /// Those of a pipe last only as long as the window.
    explicit Bookmarks(const std::filesystem::path& capture = {});

    [[nodiscard]] const std::vector<Bookmark>& all() const { return marks_; }
    [[nodiscard]] const Bookmark* at(const Scene& scene, std::size_t row) const;
    /// Why the file could not be read. It is then left as it is.
    [[nodiscard]] const std::string& problem() const { return problem_; }

    /// These throw InputError if the change cannot be saved, but keep it.
    void set(const Scene& scene, std::size_t row, std::string_view name);
    void remove(std::size_t index);

private:
    void save();

    std::filesystem::path file_;
    std::vector<Bookmark> marks_;
    std::string problem_;
};

} // namespace flapscope::ui
