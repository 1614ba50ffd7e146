#include "analysis/assertion.hpp"
#include "base/error.hpp"

using namespace flapscope;

namespace {

std::shared_ptr<const Scene> smallScene() {
    FrameTable frames(2);
    frames.use(field::terrain).labels = {"Planes"};
    frames.set(field::terrain, 0, TextCode{0});
    frames.set(field::cell, 0, CellId{0x44550100});
    frames.set(field::eye, 0, Vec3{1, 2, 3});
    frames.set(field::collided, 1, true);
    return std::make_shared<Scene>(Capture{{}, "fuzz", frames, {}, {}, {}}, nullptr);
}

template <class Action> void allowingRefusal(Action action) {
    try {
        action();
    } catch (const InputError&) {
        return;
    }
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    setThreadCount(1);
    static const Study study(smallScene(), {});
    static const Summary summary = summarize(study, Selection(study));
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    allowingRefusal([&] { const Selection selection(study, text); });
    allowingRefusal([&] { checkAssertion(summary, text); });
    return 0;
}
