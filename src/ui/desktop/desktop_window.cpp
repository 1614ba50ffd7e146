#include "ui/desktop/desktop_window.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

#include <GLFW/glfw3.h>
#include <glad/gl.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

namespace flapscope::ui {
namespace {

std::string lastGlfwError() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? printable(description) : "no reason was given";
}

/// As the list of shortcuts spells it. Keys that type something are known by their character instead, which does not
/// depend on the keyboard's layout.
std::string nameOfKey(int key, int modifiers) {
    if ((modifiers & GLFW_MOD_CONTROL) != 0)
        return key >= GLFW_KEY_A && key <= GLFW_KEY_Z ? std::string("Ctrl+") + static_cast<char>(key) : "";
    const std::string shift = (modifiers & GLFW_MOD_SHIFT) != 0 ? "Shift+" : "";
    switch (key) {
    case GLFW_KEY_LEFT: return shift + "Left";
    case GLFW_KEY_RIGHT: return shift + "Right";
    case GLFW_KEY_UP: return "Up";
    case GLFW_KEY_DOWN: return "Down";
    case GLFW_KEY_HOME: return "Home";
    case GLFW_KEY_END: return "End";
    case GLFW_KEY_F5: return "F5";
    case GLFW_KEY_ESCAPE: return "Esc";
    default: return "";
    }
}

std::string nameOfCharacter(int code, int modifiers) {
    if (code == ' ') return "Space";
    if (code > '~') return "";
    const auto character = static_cast<char>(code);
    if (!isLetter(character)) return {character};
    const auto capital = static_cast<char>(lowerCase(character) - 'a' + 'A');
    return std::string((modifiers & GLFW_MOD_SHIFT) != 0 ? "Shift+" : "") + capital;
}

/// Kept until the process ends: an X server resets when its last client leaves, and may refuse the next one meanwhile.
struct DisplayConnection {
    DisplayConnection() {
        if (glfwInit() == GLFW_FALSE) refuse("there is no display ({})", lastGlfwError());
    }
    ~DisplayConnection() { glfwTerminate(); }
};

GLFWwindow* createGlfwWindow(const DesktopWindow::Options& options) {
    static const DisplayConnection connection;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, options.visible ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, options.scaleSize ? GLFW_TRUE : GLFW_FALSE);
    GLFWwindow* window = glfwCreateWindow(options.size.x, options.size.y, "flapscope", nullptr, nullptr);
    if (window == nullptr) refuse("the display has no OpenGL 3.3 ({})", lastGlfwError());
    return window;
}

} // namespace

DesktopWindow::DesktopWindow(const Options& options)
    : owned_(createGlfwWindow(options), glfwDestroyWindow), visible_(options.visible) {
    if (options.visible)
        glfwSetWindowSizeLimits(window_, Settings::smallestSize.x, Settings::smallestSize.y, GLFW_DONT_CARE,
                                GLFW_DONT_CARE);
    glfwMakeContextCurrent(window_);
    if (gladLoadGL(glfwGetProcAddress) == 0) refuse("OpenGL's functions cannot be loaded");
    glfwSwapInterval(1);
    glfwSetWindowUserPointer(window_, this);
    canvas_.emplace();
}

DesktopWindow::~DesktopWindow() {
    stopImGui();
}

void DesktopWindow::wake() {
    glfwPostEmptyEvent();
}

bool DesktopWindow::wait(std::optional<double> seconds) {
    const double start = glfwGetTime();
    if (!seconds) {
        glfwWaitEvents();
    } else if (*seconds > 0) {
        glfwWaitEventsTimeout(*seconds);
    } else {
        glfwPollEvents();
    }
    return !seconds || glfwGetTime() - start < *seconds;
}

bool DesktopWindow::isClosing() const {
    return glfwWindowShouldClose(window_) == GLFW_TRUE;
}

float DesktopWindow::displayScale() const {
    float content = 1;
    int points = 0;
    int pixels = 0;
    glfwGetWindowContentScale(window_, &content, nullptr);
    glfwGetWindowSize(window_, &points, nullptr);
    glfwGetFramebufferSize(window_, &pixels, nullptr);
    // Where the system scales the window's coordinates itself, only the rest is left to do.
    if (points > 0 && pixels > 0) content *= static_cast<float>(points) / static_cast<float>(pixels);
    return visible_ ? std::clamp(std::round(content * 8) / 8, 1.0F, 4.0F) : 1;
}

glm::ivec2 DesktopWindow::size() const {
    glm::ivec2 size;
    glfwGetWindowSize(window_, &size.x, &size.y);
    return glm::round(glm::vec2(size) / displayScale());
}

void DesktopWindow::startImGui(float scale) {
    ImGui::CreateContext();
    applyTheme(scale);
    ImGui_ImplGlfw_InitForOpenGL(window_, true);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    listen();
    scale_ = scale;
}

void DesktopWindow::stopImGui() {
    if (std::exchange(scale_, 0) == 0) return;
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void DesktopWindow::listen() {
    static constexpr auto self = [](GLFWwindow* window) -> DesktopWindow& {
        return *static_cast<DesktopWindow*>(glfwGetWindowUserPointer(window));
    };
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
        std::deque<Input>& input = self(window).input_;
        // A held key must not run ahead of a slow display.
        self(window).repeatSkipped_ = action == GLFW_REPEAT && !input.empty() && !ImGui::GetIO().WantTextInput;
        if (!self(window).repeatSkipped_) input.push_back({Input::Kind::Key, key, scancode, action, modifiers});
    });
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned code) {
        if (std::exchange(self(window).repeatSkipped_, false)) return;
        std::deque<Input>& input = self(window).input_;
        const int modifiers = input.empty() ? 0 : input.back().modifiers; // Of the key that typed it.
        input.push_back({Input::Kind::Character, static_cast<int>(code), 0, GLFW_PRESS, modifiers});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        for (const char* path : std::span(paths, static_cast<std::size_t>(count))) {
            self(window).dropped_.push_back(pathFromUtf8(path));
        }
    });
}

void DesktopWindow::deliverInput(Workspace& workspace) {
    if (!dropped_.empty()) workspace.session().openPaths(std::exchange(dropped_, {}));
    if (framesToHoldInput_ > 0 && --framesToHoldInput_ > 0) return;
    while (!input_.empty() && framesToHoldInput_ == 0) {
        const Input input = input_.front();
        input_.pop_front();
        const bool isKey = input.kind == Input::Kind::Key;
        const bool typing = ImGui::GetIO().WantTextInput || workspace.showsDialog();
        // Plain typing goes to ImGui as characters only, which it takes in all at once.
        const bool isControl = isKey && (input.code >= GLFW_KEY_ESCAPE || (input.modifiers & GLFW_MOD_CONTROL) != 0);
        if (isControl || input.action == GLFW_RELEASE)
            ImGui_ImplGlfw_KeyCallback(window_, input.code, input.scancode, input.action, input.modifiers);
        if (!isKey && typing) ImGui_ImplGlfw_CharCallback(window_, static_cast<unsigned>(input.code));
        if (input.action == GLFW_RELEASE) continue;

        const auto command = commandOfKey((isKey ? nameOfKey : nameOfCharacter)(input.code, input.modifiers));
        const bool obeyed = command && (!typing || command == Command::Quit ||
                                        (command == Command::Dismiss && workspace.showsDialog()));
        if (obeyed) workspace.ask(*command);
        // ImGui 1.86 sees only how the keys stand at each frame, so a press gets a frame to itself. A text field takes
        // a few more to gain or lose the keyboard, and what is typed meanwhile has to wait.
        const bool edits = typing && isControl;
        const bool asksForText = obeyed && (command == Command::Filter || command == Command::SetBookmark ||
                                            command == Command::Open || command == Command::ExportReport);
        if (obeyed || edits) framesToHoldInput_ = 1;
        if (asksForText || (edits && (input.code == GLFW_KEY_ENTER || input.code == GLFW_KEY_ESCAPE)))
            framesToHoldInput_ = 5;
    }
}

void DesktopWindow::drawFrame(Workspace& workspace, double seconds, float textScale) {
    if (const float scale = displayScale() * textScale; scale != scale_) {
        stopImGui();
        startImGui(scale);
    }
    deliverInput(workspace);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    if (hasDeferredInput()) framesToHoldInput_ = std::max(framesToHoldInput_, 2);
    workspace.draw(seconds);
    ImGui::Render();

    glm::ivec2 pixels;
    glfwGetFramebufferSize(window_, &pixels.x, &pixels.y);
    canvas_->begin(pixels);
    if (const auto& view = workspace.viewRect()) {
        const Point density = fromImGui(ImGui::GetIO().DisplayFramebufferScale);
        canvas_->drawMesh(workspace.stage().mesh(), workspace.stage().lens(),
                          {view->low * density, view->high * density});
    }
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    if (!visible_) return;
    canvas_->copyToWindow();
    glfwSwapBuffers(window_);
    if (const std::string title = workspace.session().title(); title != title_) {
        title_ = title;
        glfwSetWindowTitle(window_, title.c_str());
    }
}

} // namespace flapscope::ui
