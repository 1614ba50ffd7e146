#include "capture/byte_source.hpp"

#include "base/bytes.hpp"

#include <algorithm>

namespace flapscope {
namespace {

constexpr std::size_t startSize = 16;

bool startsZstdStream(std::string_view start) {
    if (start.size() < sizeof(std::uint32_t)) return false;
    const std::uint32_t magic = ByteReader(start).u32();
    return magic == ZSTD_MAGICNUMBER || (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

} // namespace

ByteSource::ByteSource(const std::filesystem::path& path) : file_(path), start_(startSize, '\0') {
    start_.resize(file_.read(start_.data(), start_.size()));
    if (!startsZstdStream(start_)) return;
    unpacker_.reset(ZSTD_createDCtx());
    if (!unpacker_) throw std::bad_alloc();
    packed_ = std::exchange(start_, std::string(startSize, '\0'));
    start_.resize(unpack(start_.data(), start_.size()));
}

std::size_t ByteSource::read(char* buffer, std::size_t size) {
    std::size_t count = start_.copy(buffer, size);
    start_.erase(0, count);
    count += isPacked() ? unpack(buffer + count, size - count) : file_.read(buffer + count, size - count);
    total_ += count;
    if (total_ > maxSize) refuse("{}: it holds more than the limit of {} GB", name(), maxSize >> 30U);
    return count;
}

double ByteSource::fractionRead() const {
    const std::uint64_t size = file_.size().value_or(0);
    return size == 0 ? 0.0 : std::min(1.0, static_cast<double>(file_.position()) / static_cast<double>(size));
}

std::size_t ByteSource::unpack(char* buffer, std::size_t size) {
    ZSTD_outBuffer output{buffer, size, 0};
    while (output.pos < size) {
        if (packedUsed_ == packed_.size()) {
            packed_.resize(ZSTD_DStreamInSize());
            packed_.resize(file_.read(packed_.data(), packed_.size()));
            packedUsed_ = 0;
        }
        ZSTD_inBuffer input{packed_.data(), packed_.size(), packedUsed_};
        const std::size_t before = output.pos;
        const std::size_t pending = ZSTD_decompressStream(unpacker_.get(), &output, &input);
        if (ZSTD_isError(pending) != 0) refuse("{}: cannot unpack it: {}", name(), ZSTD_getErrorName(pending));
        if (packed_.empty() && output.pos == before) break;
        packedUsed_ = input.pos;
        midFrame_ = pending != 0;
    }
    return output.pos;
}

} // namespace flapscope
