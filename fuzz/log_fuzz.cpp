#include "capture/log_reader.hpp"
#include "capture_fuzz.hpp"

using namespace flapscope;

namespace {

std::optional<Capture> readInBlocks(const std::filesystem::path& path, std::size_t blockSize) {
    try {
        ByteSource source(path);
        return readLog(source, {}, blockSize);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const fuzz::ScratchFile input(".log");
    setThreadCount(1);
    writeWholeFile(input.path(), {reinterpret_cast<const char*>(data), size});
    const auto capture = readInBlocks(input.path(), 1U << 12U);
    if (!capture) return 0;
    const auto split = readInBlocks(input.path(), 1 + size % 97);
    fuzz::require(split && split->frames == capture->frames && split->summary == capture->summary);
    fuzz::useCapture(*capture);

    writeCapture(*capture, input.path());
    const auto written = readInBlocks(input.path(), 1U << 12U);
    fuzz::require(written && written->frames.size() == capture->frames.size() && written->summary.malformed == 0);
    return 0;
}
