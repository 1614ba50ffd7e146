#include "base/bytes.hpp"
#include "capture/flapz.hpp"
#include "capture_fuzz.hpp"

using namespace flapscope;

namespace {

/// Checksums would stop nearly every change to a real file at the door. So an input that is not one is taken for the
/// unpacked chunks of one, with "CHUNK" between them.
std::string packed(std::string_view chunks) {
    constexpr std::string_view separator = "CHUNK";
    ByteWriter file;
    file.append(flapzMagic);
    file.u32(flapzVersion);
    while (!chunks.empty()) {
        const std::string_view content = chunks.substr(0, chunks.find(separator));
        chunks.remove_prefix(std::min(chunks.size(), content.size() + separator.size()));
        std::string frame(ZSTD_compressBound(content.size()), '\0');
        frame.resize(ZSTD_compress(frame.data(), frame.size(), content.data(), content.size(), 1));
        file.text(frame);
    }
    return file.bytes();
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const fuzz::ScratchFile input(".flapz");
    setThreadCount(1);
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    writeWholeFile(input.path(), startsFlapz(bytes) ? std::string(bytes) : packed(bytes));
    std::optional<Capture> capture;
    try {
        capture = readCapture(input.path());
    } catch (const InputError&) {
        return 0;
    }
    fuzz::useCapture(*capture);
    return 0;
}
