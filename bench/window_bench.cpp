// The CPU time that the interface's thread takes to build one frame at 1920x1080. Nothing is sent to OpenGL.

#include "support/files.hpp"
#include "ui/panels/workspace.hpp"

#include <benchmark/benchmark.h>

namespace flapscope::ui {
namespace {

constexpr std::size_t benchRows = 3'180'000;

/// The demo's walk, over and over.
std::filesystem::path writeLongWalk(const std::filesystem::path& folder) {
    Capture capture = readCapture(test::sourcePath("captures/before.log"));
    std::vector<Row> rows(benchRows);
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = static_cast<Row>(i % capture.frames.size());
    capture.frames = capture.frames.select(rows);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        capture.frames.set(field::frame, i, i);
        capture.frames.set(field::time, i, static_cast<double>(i) / 32);
    }
    writeCapture(capture, folder / "long.flapz");
    return folder / "long.flapz";
}

class Bench {
public:
    Bench() {
        ImGui::CreateContext();
        applyTheme(1);
        prepareWithoutRenderer(ImGui::GetIO());
        ImGui::GetIO().DisplaySize = {1920, 1080};
        Recipe recipe;
        recipe.captures = {writeLongWalk(folder_.path())};
        recipe.scene.worlds = {test::sourcePath("captures/cottage")};
        workspace.session().open(recipe);
        finishLoading();
    }

    void drawFrame() {
        ImGui::NewFrame();
        workspace.draw(1.0 / 60);
        ImGui::Render();
    }
    void finishLoading() {
        for (drawFrame(); workspace.isBusy(); drawFrame()) std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }

    Settings settings;
    Workspace workspace{settings, [] {}};

private:
    test::TempFolder folder_;
};

/// Every frame seeks far away, so nothing of the one before can be reused.
void interfaceFrame(benchmark::State& state) {
    static Bench bench;
    Session& session = bench.workspace.session();
    if (session.navigator() == nullptr) return state.SkipWithError(session.message->text.c_str());
    const bool compares = state.range(1) != 0;
    if (compares != session.navigator()->document().compares()) {
        compares ? session.compareWith(presetNamed("rust")) : session.stopComparing();
        bench.finishLoading();
    }
    Navigator& navigator = *session.navigator();
    navigator.axis.show({0, static_cast<std::size_t>(state.range(0))});
    std::size_t row = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        row = (row + 1'000'003) % benchRows;
        navigator.seek(row);
        bench.drawFrame();
        const Vec3 pivot = recordedPivot(navigator.study().frames(), row)->at - navigator.study().offset(row);
        if (bench.workspace.stage().shot().pivot != pivot) return state.SkipWithError("a seek did not show at once");
    }
}

// 9,500 is the most frames in view that are still read row by row.
BENCHMARK(interfaceFrame)
    ->ArgNames({"in_view", "compare"})
    ->ArgsProduct({{8, 1000, 9500, 38'000, 300'000, benchRows}, {0, 1}})
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace flapscope::ui
