#include "system/files.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "system/platform.hpp"

#include <cerrno>
#include <random>
#include <system_error>

namespace flapscope {
namespace fs = std::filesystem;
namespace {

std::string lastError() {
    return std::generic_category().message(errno);
}

int closeUnlessStandard(std::FILE* file) {
    return file == stdin || file == stdout ? 0 : std::fclose(file);
}

} // namespace

InputFile::InputFile(const fs::path& path)
    : name_(path == "-" ? "standard input" : printable(utf8(path))), file_(nullptr, closeUnlessStandard) {
    if (path == "-") {
        file_.reset(stdin);
        return;
    }
    std::error_code error;
    if (fs::is_directory(path, error)) refuse("{}: this is a folder, where a file was expected", name_);
    file_.reset(platform::openFile(path, "rb"));
    if (!file_) refuse("{}: cannot open it: {}", name_, lastError());
    const std::uint64_t size = fs::file_size(path, error);
    if (!error) size_ = size;
}

std::size_t InputFile::read(char* buffer, std::size_t size) {
    const std::size_t count = std::fread(buffer, 1, size, file_.get());
    if (std::ferror(file_.get()) != 0) refuse("{}: cannot read it: {}", name_, lastError());
    position_ += count;
    return count;
}

std::string readWholeFile(const fs::path& path, std::size_t limit) {
    InputFile file(path);
    const std::uint64_t size = file.size().value_or(limit);
    if (size > limit) refuse("{}: it is larger than the limit of {} MB", file.name(), limit >> 20U);
    std::string bytes(size, '\0');
    bytes.resize(file.read(bytes.data(), bytes.size()));
    return bytes;
}

Output::Output(const fs::path& path) : target_(path) {
    if (path.empty() || path == "-") {
        file_ = stdout;
        return;
    }
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!fs::exists(status) || fs::is_regular_file(status)) {
        if (fs::exists(status)) target_ = fs::canonical(path); // Write through a link; do not replace it.
        partial_ = target_;
        partial_ += fmt::format(".{:08x}.partial", std::random_device{}());
        platform::removeOnInterrupt(partial_);
    }
    file_ = platform::openFile(partial_.empty() ? target_ : partial_, "wb");
    if (file_ == nullptr) fail();
}

Output::~Output() {
    if (file_ != nullptr) closeUnlessStandard(file_);
    if (partial_.empty()) return;
    std::error_code ignored;
    fs::remove(partial_, ignored);
    platform::removeOnInterrupt({});
}

void Output::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail();
}

void Output::commit() {
    if (std::fflush(file_) != 0) fail();
    if (partial_.empty()) return;
    if (std::fclose(std::exchange(file_, nullptr)) != 0) fail();
    std::error_code error;
    fs::rename(partial_, target_, error);
    if (error) refuse("{}: cannot write it: {}", utf8(target_), error.message());
}

void Output::fail() const {
    const std::string reason = lastError();
    refuse("{}: cannot write it: {}", file_ == stdout ? "standard output" : utf8(target_), reason);
}

void writeWholeFile(const fs::path& path, std::string_view bytes) {
    Output output(path);
    output.write(bytes);
    output.commit();
}

} // namespace flapscope
