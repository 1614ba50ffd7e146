#include "ui/window.hpp"

#include "base/error.hpp"
#include "system/platform.hpp"
#include "ui/desktop/desktop_window.hpp"

#include <chrono>

namespace flapscope {
namespace {

/// ImGui lays some things out from the sizes that they had a frame or two before.
constexpr int framesToSettle = 4;

void openRequest(ui::Workspace& workspace, const WindowRequest& request) {
    workspace.session().follow = request.follow;
    workspace.session().open({request.captures, request.scene, request.study, request.versus, request.where},
                             request.frame);
    if (request.isDemo) workspace.markAsDemo();
}

void takeScreenshot(const WindowRequest& request) {
    ui::Settings settings;
    ui::DesktopWindow window({request.size.value_or(settings.size), false, false});
    ui::Workspace workspace(settings, ui::DesktopWindow::wake);
    openRequest(workspace, request);
    for (int settled = 0; settled < framesToSettle; settled = workspace.isBusy() ? 0 : settled + 1) {
        ui::DesktopWindow::wait(workspace.isBusy() ? 1.0 : 0.0);
        window.drawFrame(workspace, 0, 1);
        const auto& message = workspace.session().message;
        if (message && message->isError) throw InputError(message->text);
    }
    window.savePng(request.screenshot);
}

/// How long the loop may sleep; empty for as long as nothing happens.
std::optional<double> allowedSleep(ui::Workspace& workspace) {
    if (workspace.isBusy()) return 0.1; // For the progress bar.
    return workspace.session().follow ? std::optional(ui::Session::followInterval) : std::nullopt;
}

void runUntilClosed(ui::DesktopWindow& window, ui::Workspace& workspace, const ui::Settings& settings) {
    using Clock = std::chrono::steady_clock;
    constexpr double shortestFrame = 1.0 / 120; // For displays that do not hold a frame until their refresh.
    const auto secondsSince = [](Clock::time_point then) {
        return std::chrono::duration<double>(Clock::now() - then).count();
    };
    Clock::time_point lastFrame = Clock::now();
    int framesOwed = framesToSettle;
    while (!window.isClosing() && !workspace.wantsToQuit()) {
        if (workspace.isMoving() || window.hasInputWaiting()) framesOwed = framesToSettle;
        if (framesOwed > 0) {
            --framesOwed;
            ui::DesktopWindow::wait(shortestFrame - secondsSince(lastFrame));
        } else if (ui::DesktopWindow::wait(allowedSleep(workspace))) {
            framesOwed = framesToSettle - 1;
        } else if (!workspace.isBusy() && !workspace.session().filesHaveChanged()) {
            continue;
        }
        const double seconds = secondsSince(lastFrame);
        lastFrame = Clock::now();
        window.drawFrame(workspace, seconds, settings.textScale);
    }
}

} // namespace

std::string whyNoWindow() {
    try {
        const ui::DesktopWindow probe({ui::Settings::smallestSize, false, false});
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

void runWindow(const WindowRequest& request) {
    if (!request.screenshot.empty()) return takeScreenshot(request);
    const auto folder = platform::settingsFolder();
    const std::filesystem::path file = folder.value_or("") / "flapscope" / "window.json";
    ui::Settings settings = folder ? ui::Settings::load(file) : ui::Settings{};
    ui::DesktopWindow window({request.size.value_or(settings.size), !request.size, true});
    ui::Workspace workspace(settings, ui::DesktopWindow::wake);
    openRequest(workspace, request);
    runUntilClosed(window, workspace, settings);
    settings.size = window.size();
    try {
        if (folder) settings.save(file);
    } catch (const InputError& error) {
        fmt::print(stderr, "flapscope: warning: the window's layout is not remembered: {}\n", error.what());
    }
}

} // namespace flapscope
