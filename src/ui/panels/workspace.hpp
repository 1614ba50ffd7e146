#pragma once

#include "ui/panels/figure_tabs.hpp"
#include "ui/panels/menu_bar.hpp"
#include "ui/panels/timeline_panel.hpp"
#include "ui/panels/view_panel.hpp"

namespace flapscope::ui {

/// The whole interface. It needs an ImGui context, but no window and no OpenGL.
class Workspace {
public:
    /// `wake` is called from any thread when another frame should be drawn.
    Workspace(Settings& settings, const std::function<void()>& wake);

    /// Between ImGui's NewFrame() and Render().
    void draw(double seconds);
    /// Takes effect in the next draw().
    void ask(Command command) { asked_.push_back(command); }
    /// The demo says that it is synthetic, and points the way, for as long as it is what is open.
    void markAsDemo() { demo_ = session_.recipe().captures; }

    Session& session() { return session_; }
    Stage& stage() { return stage_; }
    /// Where the stage's mesh belongs; empty while nothing is open.
    [[nodiscard]] const std::optional<Rect>& viewRect() const { return viewRect_; }
    [[nodiscard]] bool isBusy() const { return session_.isBusy() || stage_.isBusy(); }
    /// Something changes without any input.
    [[nodiscard]] bool isMoving();
    [[nodiscard]] bool showsDialog() const { return dialogs_.isOpen(); }
    [[nodiscard]] bool wantsToQuit() const { return quit_; }

private:
    void obey(Command command);
    void obeyInDocument(Command command, Navigator& navigator);
    void dismiss();
    void drawAnswer(Navigator& navigator);
    void drawMessage();
    void drawPanes(Navigator& navigator, const Rect& area);
    void drawLists(Navigator& navigator);
    void drawDetails();
    void tab(const char* title, const std::function<void()>& contents);

    Settings& settings_;
    Session session_;
    Stage stage_;
    Dialogs dialogs_;
    std::vector<Command> asked_;
    MenuBar menuBar_{session_, settings_, dialogs_, asked_};
    TimelinePanel timeline_;
    ViewPanel view_;
    CellsTab cells_;

    std::optional<Rect> viewRect_;
    std::string_view tabToShow_;
    bool hadSelection_ = false;
    std::vector<std::filesystem::path> demo_;
    Settings::Recent remembered_;
    bool quit_ = false;
};

} // namespace flapscope::ui
