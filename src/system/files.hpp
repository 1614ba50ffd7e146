#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace flapscope {

/// A file, or standard input for "-", read from front to back.
class InputFile {
public:
    explicit InputFile(const std::filesystem::path& path);

    /// Returns less than `size` only at the end.
    std::size_t read(char* buffer, std::size_t size);
    [[nodiscard]] const std::string& name() const { return name_; }
    /// Empty for a pipe.
    [[nodiscard]] std::optional<std::uint64_t> size() const { return size_; }
    [[nodiscard]] std::uint64_t position() const { return position_; }

private:
    std::string name_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
    std::optional<std::uint64_t> size_;
    std::uint64_t position_ = 0;
};

/// Refuses a file of more than `limit` bytes.
std::string readWholeFile(const std::filesystem::path& path, std::size_t limit);

/// Standard output for an empty path or "-". A file appears whole, on commit(), or not at all.
class Output {
public:
    explicit Output(const std::filesystem::path& path);
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output();

    void write(std::string_view bytes);
    void commit();

private:
    [[noreturn]] void fail() const;

    std::filesystem::path target_;
    std::filesystem::path partial_; ///< Empty when writing straight to a stream or device.
    std::FILE* file_ = nullptr;
};

void writeWholeFile(const std::filesystem::path& path, std::string_view bytes);

} // namespace flapscope
