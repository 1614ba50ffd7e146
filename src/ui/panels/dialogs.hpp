#pragma once

#include "ui/model/folder_listing.hpp"

#include <functional>

namespace flapscope::ui {

/// The modal dialogs, of which one at a time is open.
class Dialogs {
public:
    enum class Wanted : std::uint8_t { File, FileOrFolder, NewFile };
    struct PathQuestion {
        std::string title;
        std::string help;
        Wanted wanted = Wanted::File;
        std::filesystem::path start; ///< A folder, or for a new file the name to suggest.
        std::function<void(const std::filesystem::path&)> then;
    };

    void askForPath(PathQuestion question);
    void askForName(std::string title, std::string name, std::function<void(const std::string&)> then);
    void showKeys();
    void showLines(std::string title, std::vector<std::string> lines);
    void close() { body_ = nullptr; }
    [[nodiscard]] bool isOpen() const { return body_ != nullptr; }
    void draw();

private:
    /// `body` returns true when the dialog is done.
    void begin(std::string title, float widthInEms, std::function<bool()> body);
    /// Returns true on Enter.
    bool drawTextField();
    bool drawPathPicker(const PathQuestion& question);
    /// Returns true if the chosen file was clicked again.
    bool drawFolder();

    std::string title_;
    float width_ = 0;
    std::function<bool()> body_;
    std::string text_;
    bool focusText_ = false;
    FolderListing listing_;
};

} // namespace flapscope::ui
