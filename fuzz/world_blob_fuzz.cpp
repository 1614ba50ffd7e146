#include "base/error.hpp"
#include "world_fuzz.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    flapscope::WorldParts parts;
    try {
        parts = flapscope::decodeWorld({reinterpret_cast<const char*>(data), size});
    } catch (const flapscope::InputError&) {
        return 0;
    }
    flapscope::fuzz::exerciseWorld(std::move(parts));
    return 0;
}
