#pragma once

#include "ui/model/exports.hpp"
#include "ui/model/navigator.hpp"
#include "ui/model/worker.hpp"

namespace flapscope::ui {

/// What is open, and the background work on it. All calls come from the interface's thread.
class Session {
public:
    struct Message {
        std::string text;
        bool isError = false;
    };
    static constexpr double followInterval = 0.5; ///< Seconds between looks at a followed file.

    /// `wake` is called from any thread when update() has something to do.
    explicit Session(const std::function<void()>& wake);

    /// Starts at `frame`, or else at the top finding. What is open stays until this has loaded.
    void open(Recipe recipe, std::optional<std::uint64_t> frame = std::nullopt);
    /// Loads another recipe for the same capture, and keeps the place in it.
    void revise(Recipe recipe);
    void reload();
    void cancelLoading();
    /// Opens one or two captures in the present world. Folders, .json and .dat files replace that world.
    void openPaths(const std::vector<std::filesystem::path>& paths);
    void compareWith(const std::filesystem::path& capture);
    /// Compares the side in view with its replay under another port.
    void compareWith(const PortPreset& preset);
    void stopComparing();
    void toggleTrack(const std::string& title);
    /// Returns what is wrong with the expression, if anything.
    std::string setFilter(const std::string& where);
    void exportTo(Export what, const std::filesystem::path& path);
    void setBookmark(std::string_view name);
    void removeBookmark(std::size_t index);

    /// Takes in finished work, plays on by `seconds`, and looks whether a followed file has changed.
    void update(double seconds);

    /// The latest that was asked for, which may still be loading.
    [[nodiscard]] const Recipe& recipe() const { return recipe_; }
    /// Null while nothing is open.
    Navigator* navigator() { return navigator_ ? &*navigator_ : nullptr; }
    [[nodiscard]] const Bookmarks& bookmarks() const;
    /// Of the selected range, or of all that passes the filter. Null while they are being worked out.
    [[nodiscard]] std::shared_ptr<const Figures> figures() const;
    [[nodiscard]] std::vector<std::string> warnings() const;
    /// Since they were read.
    [[nodiscard]] bool filesHaveChanged() const { return fileSizes() != loadedSizes_; }
    [[nodiscard]] bool isLoading() const { return loader_.busy(); }
    [[nodiscard]] bool isBusy() const { return loader_.busy() || counter_.busy() || exporter_.busy(); }
    /// Of loading or exporting.
    [[nodiscard]] std::optional<Worker::Status> progress() const;
    /// Names the capture, the frame, the port and the selection.
    [[nodiscard]] std::string title() const;

    bool follow = false;
    std::optional<Message> message;

private:
    /// What rangeFigures_ are of. They point into this study.
    struct Counted {
        std::shared_ptr<const Study> study;
        std::shared_ptr<const Figures> whole;
        std::optional<RowRange> range;

        bool operator==(const Counted&) const = default;
    };

    [[nodiscard]] Recipe recipeOfSide() const;
    void startLoading();
    void accept(const std::shared_ptr<const Document>& document);
    void startAt(std::uint64_t frame);
    void showError(const std::string& text);
    void changeBookmarks(const std::function<void(Bookmarks&)>& change);
    void countSelection();
    [[nodiscard]] Counted wantedCount() const;
    [[nodiscard]] std::vector<std::uintmax_t> fileSizes() const;

    Recipe recipe_;
    bool opening_ = false; ///< The recipe is of another capture than the one shown.
    std::optional<std::uint64_t> startFrame_;
    std::vector<std::uintmax_t> loadedSizes_;
    double sinceLook_ = 0;

    std::optional<Navigator> navigator_;
    std::vector<Bookmarks> bookmarks_; ///< One for each capture.
    Counted counted_;
    std::shared_ptr<const Figures> rangeFigures_;

    Worker loader_;
    Worker counter_;
    Worker exporter_;
};

} // namespace flapscope::ui
