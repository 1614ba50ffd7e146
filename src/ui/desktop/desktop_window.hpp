#pragma once

#include "ui/desktop/canvas.hpp"
#include "ui/panels/workspace.hpp"

#include <deque>

struct GLFWwindow;

namespace flapscope::ui {

/// A GLFW window with its OpenGL and ImGui contexts.
class DesktopWindow {
public:
    struct Options {
        glm::ivec2 size{0};
        bool scaleSize = false; ///< The size is for a display scale of 100%.
        bool visible = true;    ///< A hidden one ignores the display's scale.
    };

    /// Throws InputError, with the reason, if there can be no window.
    explicit DesktopWindow(const Options& options);
    DesktopWindow(const DesktopWindow&) = delete;
    DesktopWindow& operator=(const DesktopWindow&) = delete;
    ~DesktopWindow();

    /// Ends a wait(), from any thread.
    static void wake();
    /// Takes in the events that have come, waiting for one for up to `seconds`, or without a limit. Returns
    /// false if the time ran out.
    static bool wait(std::optional<double> seconds);

    /// Hands the workspace its input, and draws it.
    void drawFrame(Workspace& workspace, double seconds, float textScale);
    void savePng(const std::filesystem::path& path) const { canvas_->savePng(path); }

    [[nodiscard]] bool hasInputWaiting() const { return !input_.empty() || framesToHoldInput_ > 0; }
    [[nodiscard]] bool isClosing() const;
    /// For a display scale of 100%.
    [[nodiscard]] glm::ivec2 size() const;

private:
    /// A key, or the character that it typed.
    struct Input {
        enum class Kind : std::uint8_t { Key, Character };
        Kind kind;
        int code;
        int scancode = 0;
        int action = 0;
        int modifiers = 0;
    };

    [[nodiscard]] float displayScale() const;
    void startImGui(float scale);
    void stopImGui();
    void listen();
    void deliverInput(Workspace& workspace);

    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> owned_;
    GLFWwindow* window_ = owned_.get();
    bool visible_;
    std::optional<Canvas> canvas_;
    float scale_ = 0; ///< Of the ImGui context; 0 while there is none.
    std::string title_;
    std::deque<Input> input_;
    int framesToHoldInput_ = 0;
    bool repeatSkipped_ = false;
    std::vector<std::filesystem::path> dropped_;
};

} // namespace flapscope::ui
