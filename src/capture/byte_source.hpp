#pragma once

#include "base/error.hpp"
#include "system/files.hpp"

#include <zstd.h>

namespace flapscope {

/// The bytes of a file or of standard input, unpacked if they are a zstd stream.
class ByteSource {
public:
    /// Bytes, after unpacking.
    static constexpr std::uint64_t maxSize = std::uint64_t{8} << 30U;

    explicit ByteSource(const std::filesystem::path& path);

    /// The first few bytes. Only valid before the first read().
    [[nodiscard]] std::string_view start() const { return start_; }
    /// Returns less than `size` only at the end.
    std::size_t read(char* buffer, std::size_t size);

    [[nodiscard]] const std::string& name() const { return file_.name(); }
    [[nodiscard]] bool isPacked() const { return unpacker_ != nullptr; }
    /// After the last read: the zstd stream stopped before its end.
    [[nodiscard]] bool endedEarly() const { return midFrame_; }
    /// 0 for a pipe.
    [[nodiscard]] double fractionRead() const;
    /// Known only for a plain file.
    [[nodiscard]] std::optional<std::uint64_t> size() const { return isPacked() ? std::nullopt : file_.size(); }

private:
    std::size_t unpack(char* buffer, std::size_t size);

    InputFile file_;
    std::string start_;
    std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> unpacker_{nullptr, ZSTD_freeDCtx};
    std::string packed_;
    std::size_t packedUsed_ = 0;
    bool midFrame_ = false;
    std::uint64_t total_ = 0;
};

/// Puts the file's name before the refusals of code that does not know it.
template <class Action> auto namingFile(const std::string& name, Action action) {
    try {
        return action();
    } catch (const InputError& error) {
        refuse("{}: {}", name, error.what());
    }
}

} // namespace flapscope
