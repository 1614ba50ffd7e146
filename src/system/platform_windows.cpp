#include "base/error.hpp"
#include "base/text.hpp"
#include "system/platform.hpp"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include <cstring>
#include <mutex>
#include <system_error>

namespace flapscope::platform {
namespace {

std::mutex doomedMutex;
std::filesystem::path doomedPath;

/// Windows calls this on a thread of its own, and ends the process when it returns FALSE.
BOOL WINAPI removeDoomedFile(DWORD /*event*/) {
    const std::scoped_lock lock(doomedMutex);
    if (!doomedPath.empty()) DeleteFileW(doomedPath.c_str());
    return FALSE;
}

std::wstring widened(const char* ascii) {
    return {ascii, ascii + std::strlen(ascii)};
}

/// Shares everything: the client is still writing its log, and Ctrl-C must be able to delete an open output.
HANDLE openShared(const std::filesystem::path& path, bool writing) {
    return CreateFileW(path.c_str(), writing ? GENERIC_WRITE : GENERIC_READ,
                       FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                       writing ? CREATE_ALWAYS : OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
}

} // namespace

std::vector<std::string> startProcess(int /*argc*/, char** /*argv*/) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleCtrlHandler(removeDoomedFile, TRUE);
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i) arguments.push_back(utf8(wide[i]));
    LocalFree(wide);
    return arguments;
}

std::FILE* openFile(const std::filesystem::path& path, const char* mode) {
    const bool writing = mode[0] == 'w';
    HANDLE handle = openShared(path, writing);
    if (handle == INVALID_HANDLE_VALUE) {
        const DWORD error = GetLastError();
        errno = error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
        return nullptr;
    }
    return _fdopen(_open_osfhandle(reinterpret_cast<intptr_t>(handle), writing ? 0 : _O_RDONLY), mode);
}

void removeOnInterrupt(const std::filesystem::path& path) {
    const std::scoped_lock lock(doomedMutex);
    doomedPath = path;
}

bool errorStreamIsTerminal() {
    return _isatty(_fileno(stderr)) != 0;
}

std::optional<std::filesystem::path> pathFromEnvironment(const char* name) {
    const wchar_t* value = _wgetenv(widened(name).c_str());
    if (value == nullptr || *value == L'\0') return std::nullopt;
    return value;
}

std::filesystem::path executablePath() {
    std::wstring path(32768, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path;
}

std::optional<std::filesystem::path> settingsFolder() {
    return pathFromEnvironment("APPDATA");
}

void preferLargePages(void* /*start*/, std::size_t /*size*/) {} // Windows grants them only with a special privilege.

MappedFile mapFile(const std::filesystem::path& path) {
    HANDLE file = openShared(path, false);
    LARGE_INTEGER size{};
    const bool opened = file != INVALID_HANDLE_VALUE && GetFileSizeEx(file, &size) != 0;
    const bool hasBytes = opened && size.QuadPart > 0;
    HANDLE mapping = hasBytes ? CreateFileMappingW(file, nullptr, PAGE_READONLY, 0, 0, nullptr) : nullptr;
    void* start = mapping != nullptr ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : nullptr;
    const auto error = static_cast<int>(GetLastError());
    if (mapping != nullptr) CloseHandle(mapping); // The view keeps both alive.
    if (file != INVALID_HANDLE_VALUE) CloseHandle(file);
    if (opened && !hasBytes) return {};
    if (start == nullptr) refuse("{}: cannot open it: {}", utf8(path), std::system_category().message(error));
    return {{static_cast<const char*>(start), static_cast<std::size_t>(size.QuadPart)},
            std::shared_ptr<void>(start, [](void* view) { UnmapViewOfFile(view); })};
}

} // namespace flapscope::platform
