#include "support/files.hpp"

#include "base/text.hpp"
#include "system/files.hpp"

#include <random>

namespace flapscope::test {
namespace fs = std::filesystem;

fs::path sourcePath(std::string_view relative) {
    return pathFromUtf8(FLAPSCOPE_SOURCE_DIR) / relative;
}

fs::path sharedPath(std::string_view relative) {
    return sourcePath("../shared") / relative;
}

TempFolder::TempFolder() : path_(fs::temp_directory_path() / fmt::format("flapscope-{:08x}", std::random_device{}())) {
    fs::create_directories(path_);
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path TempFolder::write(std::string_view name, std::string_view bytes) {
    fs::path file = path_ / pathFromUtf8(name);
    fs::create_directories(file.parent_path());
    writeWholeFile(file, bytes);
    return file;
}

} // namespace flapscope::test
