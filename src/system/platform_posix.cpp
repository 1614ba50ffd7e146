#include "base/error.hpp"
#include "base/text.hpp"
#include "system/platform.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

namespace flapscope::platform {
namespace {

// A signal handler may not allocate, so the path waits in a fixed buffer.
std::array<char, 4096> doomedPath{};
std::atomic<bool> doomedPathIsSet{false};

void removeAndDie(int signal) {
    if (doomedPathIsSet) unlink(doomedPath.data());
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

} // namespace

std::vector<std::string> startProcess(int argc, char** argv) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        if (std::signal(signal, removeAndDie) == SIG_IGN) std::signal(signal, SIG_IGN); // As under nohup.
    }
    std::signal(SIGXFSZ, SIG_IGN); // A size quota then fails the write, as a full disk does.
    return {argv + 1, argv + argc};
}

std::FILE* openFile(const std::filesystem::path& path, const char* mode) {
    return std::fopen(path.c_str(), mode);
}

void removeOnInterrupt(const std::filesystem::path& path) {
    doomedPathIsSet = false;
    doomedPath.at(path.native().copy(doomedPath.data(), doomedPath.size() - 1)) = '\0';
    doomedPathIsSet = !path.empty();
}

bool errorStreamIsTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

std::optional<std::filesystem::path> pathFromEnvironment(const char* name) {
    const char* value = std::getenv(name);
    if (value == nullptr || *value == '\0') return std::nullopt;
    return value;
}

std::filesystem::path executablePath() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::optional<std::filesystem::path> settingsFolder() {
    if (auto folder = pathFromEnvironment("XDG_CONFIG_HOME")) return folder;
    if (const auto home = pathFromEnvironment("HOME")) return *home / ".config";
    return std::nullopt;
}

void preferLargePages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
    madvise(start, size, MADV_HUGEPAGE);
#endif
}

MappedFile mapFile(const std::filesystem::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    struct stat status {};
    const bool opened = file >= 0 && fstat(file, &status) == 0;
    const auto size = static_cast<std::size_t>(status.st_size);
    void* start = opened && size > 0 ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0) : nullptr;
    const int error = errno;
    if (file >= 0) close(file);
    if (!opened || start == MAP_FAILED) { // NOLINT(performance-no-int-to-ptr): the macro is (void*)-1.
        refuse("{}: cannot open it: {}", utf8(path), std::generic_category().message(error));
    }
    if (size == 0) return {};
    madvise(start, size, MADV_RANDOM);
    return {{static_cast<const char*>(start), size},
            std::shared_ptr<void>(start, [size](void* p) { munmap(p, size); })};
}

} // namespace flapscope::platform
