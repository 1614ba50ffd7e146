#include "capture/flapz.hpp"

#include "base/text.hpp"
#include "capture/flapz_columns.hpp"
#include "capture/flapz_description.hpp"

#include <algorithm>

namespace flapscope {
namespace {

constexpr std::size_t framesPerChunk = 4096;
constexpr int compressionLevel = 6;

constexpr std::size_t megabyte = std::size_t{1} << 20U;
constexpr std::size_t maxFileSize = 1024 * megabyte;
/// What a file may unpack to is an allowance plus this many times its size. Real captures reach about 30.
constexpr std::uint64_t maxExpansion = 1000;
constexpr std::uint64_t descriptionAllowance = 16 * megabyte;
constexpr std::uint64_t tableAllowance = 512 * megabyte;

void checkExpansion(std::string_view what, std::uint64_t size, std::uint64_t allowance, std::uint64_t packedSize) {
    const std::uint64_t limit = std::min<std::uint64_t>(allowance + maxExpansion * packedSize, 16 * allowance);
    if (size > limit) {
        refuse("its {} would unpack to {} MB, past the limit of {} MB", what, size / megabyte, limit / megabyte);
    }
}

std::size_t checkedZstd(std::size_t result) {
    if (ZSTD_isError(result) != 0) refuse("{}", ZSTD_getErrorName(result));
    return result;
}

std::string packChunk(std::string_view content) {
    const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context) throw std::bad_alloc();
    checkedZstd(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, compressionLevel));
    checkedZstd(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1));
    std::string packed(ZSTD_compressBound(content.size()), '\0');
    packed.resize(
        checkedZstd(ZSTD_compress2(context.get(), packed.data(), packed.size(), content.data(), content.size())));
    ByteWriter chunk;
    chunk.text(packed);
    return chunk.bytes();
}

std::uint64_t unpackedSize(std::string_view chunk) {
    const std::uint64_t size = ZSTD_getFrameContentSize(chunk.data(), chunk.size());
    if (size == ZSTD_CONTENTSIZE_UNKNOWN || size == ZSTD_CONTENTSIZE_ERROR) refuse("a chunk has no sound header");
    return size;
}

/// The caller has checked unpackedSize().
std::string unpackChunk(std::string_view chunk) {
    std::string content(unpackedSize(chunk), '\0');
    content.resize(checkedZstd(ZSTD_decompress(content.data(), content.size(), chunk.data(), chunk.size())));
    return content;
}

std::string readToEnd(ByteSource& source) {
    std::string bytes;
    for (std::size_t wanted = source.size().value_or(megabyte) + 1;; wanted = bytes.size()) {
        const std::size_t had = bytes.size();
        if (source.size().value_or(had) >= maxFileSize) {
            refuse("{}: it is larger than the limit of {} MB", source.name(), maxFileSize / megabyte);
        }
        bytes.resize(std::min(had + wanted, maxFileSize));
        const std::size_t room = bytes.size() - had;
        bytes.resize(had + source.read(bytes.data() + had, room));
        if (room == 0 || bytes.size() < had + room) return bytes;
    }
}

FlapzDescription readFront(ByteReader& in, const std::string& name) {
    constexpr std::size_t headerSize = flapzMagic.size() + sizeof flapzVersion;
    if (in.remaining() < headerSize || in.take(flapzMagic.size()) != flapzMagic) {
        refuse("{}: this .flapz is cut off, or was changed by a transfer in text mode", name);
    }
    const std::uint32_t version = in.u32();
    if (version > flapzVersion) {
        refuse("{}: it is a .flapz of version {}, and this flapscope reads only version {}; get a newer flapscope",
               name, version, flapzVersion);
    }
    try {
        if (version == 0) refuse("there is no version 0");
        const std::string_view chunk = in.text();
        checkExpansion("description", unpackedSize(chunk), descriptionAllowance, chunk.size());
        return readDescription(unpackChunk(chunk));
    } catch (const InputError& error) {
        refuse("{}: this .flapz is damaged: {}", name, error.what());
    }
}

/// Stops at the first that is cut off.
std::vector<std::string_view> listChunks(ByteReader& in, std::uint64_t frames) {
    std::vector<std::string_view> chunks;
    while (chunks.size() * framesPerChunk < frames && in.remaining() >= sizeof(std::uint32_t)) {
        const std::size_t size = in.u32();
        if (size == 0 || size > in.remaining()) break;
        chunks.push_back(in.take(size));
    }
    return chunks;
}

std::uint64_t bytesPerFrame(const FlapzDescription& description) {
    std::uint64_t size = 0;
    for (std::size_t index = 0; index < description.storage.size(); ++index) {
        if (description.storage[index] == FlapzDescription::Storage::Unused) continue;
        size += widthOf(description.capture.frames.columns()[index].kind) + 1;
    }
    return size;
}

/// Leaves the bytes of new rows unset.
void setRowCount(FlapzDescription& description, std::size_t rows) {
    FrameTable table(rows);
    table.columns() = std::move(description.capture.frames.columns());
    for (std::size_t index = 0; index < description.storage.size(); ++index) {
        Column& column = table.columns()[index];
        const FlapzDescription::Storage storage = description.storage[index];
        if (storage != FlapzDescription::Storage::Unused) column.bytes.resize(rows * widthOf(column.kind));
        if (storage == FlapzDescription::Storage::ValuesAndDecimals) column.decimalsByRow.resize(rows);
    }
    description.capture.frames = std::move(table);
}

void unpackFrames(std::string_view chunk, std::size_t begin, FrameTable& table) {
    const std::size_t end = std::min(table.size(), begin + framesPerChunk);
    if (unpackedSize(chunk) > table.columns().size() * mostPackedSize(end - begin)) refuse("a chunk is too large");
    const std::string content = unpackChunk(chunk);
    ByteReader in(content);
    if (in.u64() != begin) refuse("a chunk is out of place");
    for (Column& column : table.columns()) {
        if (column.isUsed()) unpackRows(in, column, begin, end);
    }
    if (in.remaining() != 0) refuse("a chunk holds more than its frames");
}

/// Everything else counts on each frame having these two.
void numberEveryFrame(FrameTable& table) {
    for (std::size_t row = 0; row < table.size(); ++row) {
        if (!table.get(field::line, row)) table.set(field::line, row, row + 1);
        if (!table.get(field::frame, row)) table.set(field::frame, row, row);
    }
}

} // namespace

Capture readFlapz(ByteSource& source, const Progress& progress) {
    const std::string bytes = readToEnd(source);
    ByteReader in(bytes);
    FlapzDescription description = readFront(in, source.name());
    const std::vector<std::string_view> chunks = listChunks(in, description.frames);
    const auto framesIn = [&](std::size_t count) {
        return std::min<std::uint64_t>(description.frames, count * framesPerChunk);
    };
    namingFile(source.name(), [&] {
        checkExpansion("frames", framesIn(chunks.size()) * bytesPerFrame(description), tableAllowance, bytes.size());
    });
    setRowCount(description, framesIn(chunks.size()));

    Capture& capture = description.capture;
    std::vector<std::string> damage(chunks.size());
    parallelFor(chunks.size(), [&](std::size_t index) {
        if (progress) progress("read", static_cast<double>(index) / static_cast<double>(chunks.size()));
        try {
            unpackFrames(chunks[index], index * framesPerChunk, capture.frames);
        } catch (const InputError& error) {
            damage[index] = error.what();
        }
    });
    const auto damaged = std::ranges::find_if_not(damage, &std::string::empty);
    const std::size_t intact = framesIn(static_cast<std::size_t>(damaged - damage.begin()));
    if (intact < description.frames) {
        const std::string what = damaged == damage.end() ? "cut off" : fmt::format("damaged ({})", *damaged);
        if (intact == 0) refuse("{}: this .flapz is {} before its first frame", source.name(), what);
        setRowCount(description, intact);
        capture.summary.warnings.push_back(fmt::format("{}: this .flapz is {}; only the first {} of its {} were read",
                                                       source.name(), what, grouped(intact),
                                                       counted(description.frames, "frame")));
    } else if (in.remaining() > 0) {
        capture.summary.warnings.push_back(
            fmt::format("{}: skipped {} after the end of the capture", source.name(), counted(in.remaining(), "byte")));
    }
    numberEveryFrame(capture.frames);
    if (capture.name.empty()) capture.name = source.name();
    return std::move(capture);
}

void writeFlapz(const Capture& capture, Output& output) {
    const FrameTable& table = capture.frames;
    std::vector<std::string> chunks((table.size() + framesPerChunk - 1) / framesPerChunk);
    parallelFor(chunks.size(), [&](std::size_t index) {
        const std::size_t begin = index * framesPerChunk;
        ByteWriter content;
        content.u64(begin);
        for (const Column& column : table.columns()) {
            if (column.isUsed()) packRows(content, column, begin, std::min(table.size(), begin + framesPerChunk));
        }
        chunks[index] = packChunk(content.bytes());
    });
    ByteWriter front;
    front.append(flapzMagic);
    front.u32(flapzVersion);
    front.append(packChunk(describeCapture(capture)));
    output.write(front.bytes());
    for (const std::string& chunk : chunks) output.write(chunk);
}

} // namespace flapscope
