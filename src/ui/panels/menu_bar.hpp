#pragma once

#include "ui/model/commands.hpp"
#include "ui/model/session.hpp"
#include "ui/model/settings.hpp"
#include "ui/panels/dialogs.hpp"

namespace flapscope::ui {

/// The menus, and at their right the progress of background work and the inputs' warnings.
struct MenuBar {
    Session& session;
    Settings& settings;
    Dialogs& dialogs;
    std::vector<Command>& asked;

    void draw(const std::optional<Worker::Status>& progress, bool isDemo);
    /// What the window shows while nothing is open.
    void drawWelcome();

    void askToOpen();
    void askToExport(Export what);

private:
    void offer(Command command, bool enabled = true);
    void drawFileMenu();
    void drawCompareMenu();
    void drawViewMenu();
    void drawRecent();
    void drawStatus(const std::optional<Worker::Status>& progress);
    void askForWorld();
    [[nodiscard]] std::filesystem::path usualFolder() const;
};

} // namespace flapscope::ui
