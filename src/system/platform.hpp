#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Every call that differs between POSIX and Windows.
namespace flapscope::platform {

/// Sets the standard streams to pass bytes unchanged, and returns the arguments after the program's name as UTF-8.
std::vector<std::string> startProcess(int argc, char** argv);

std::FILE* openFile(const std::filesystem::path& path, const char* mode);
/// Names the one file to delete if Ctrl-C or a signal ends the process. An empty path names none.
void removeOnInterrupt(const std::filesystem::path& path);

bool errorStreamIsTerminal();
std::optional<std::filesystem::path> pathFromEnvironment(const char* name);
std::filesystem::path executablePath();
/// Where the user's programs keep their settings.
std::optional<std::filesystem::path> settingsFolder();

/// A hint that a large buffer is about to be filled. Large pages make that several times cheaper.
void preferLargePages(void* start, std::size_t size);

/// A file in read-only memory. Only the pages that are looked at are read from disk.
struct MappedFile {
    std::string_view bytes;
    std::shared_ptr<const void> mapping;
};
MappedFile mapFile(const std::filesystem::path& path);

} // namespace flapscope::platform
