#include "ui/model/folder_listing.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace flapscope::ui {

FolderListing FolderListing::of(const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    FolderListing listing;
    std::error_code error;
    listing.folder = fs::weakly_canonical(folder.empty() ? "." : folder, error);
    for (fs::directory_iterator at(listing.folder, error); !error && at != fs::directory_iterator();
         at.increment(error)) {
        std::error_code ignored;
        const std::string name = printable(utf8(at->path().filename()));
        if (!name.starts_with('.')) listing.entries.push_back({at->path(), name, at->is_directory(ignored)});
    }
    if (error) listing.problem = printable(error.message());
    std::ranges::sort(listing.entries, {}, [](const Entry& entry) {
        return std::tuple(!entry.isFolder, lowerCase(entry.name), entry.name);
    });
    if (listing.folder.has_relative_path())
        listing.entries.insert(listing.entries.begin(), {listing.folder.parent_path(), "..", true});
    return listing;
}

} // namespace flapscope::ui
