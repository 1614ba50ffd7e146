#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace flapscope::ui {

/// What the file picker shows of one folder.
struct FolderListing {
    struct Entry {
        std::filesystem::path path;
        std::string name; ///< Printable.
        bool isFolder = false;
    };

    std::filesystem::path folder;
    std::vector<Entry> entries; ///< The parent, the folders, then the files; hidden ones are left out.
    std::string problem;

    static FolderListing of(const std::filesystem::path& folder);
};

} // namespace flapscope::ui
