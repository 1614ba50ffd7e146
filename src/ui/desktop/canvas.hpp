#pragma once

#include "ui/panels/widgets.hpp"
#include "ui/stage/mesh.hpp"

namespace flapscope::ui {

/// The picture of the window, which is drawn off screen so that it can be saved whatever covers the window. Its
/// OpenGL objects go with the context.
class Canvas {
public:
    Canvas();

    /// Clears it, and leaves it as OpenGL's target.
    void begin(glm::ivec2 size);
    /// `where` is in the canvas's pixels.
    void drawMesh(const Mesh& mesh, const Lens& lens, const Rect& where);
    void copyToWindow() const;
    void savePng(const std::filesystem::path& path) const;

private:
    struct Target {
        unsigned framebuffer = 0;
        std::array<unsigned, 2> buffers{}; ///< Colour and depth.
        glm::ivec2 size{0};

        /// Binds it and clears it.
        void begin(glm::ivec2 wanted, int samples);
    };

    Target whole_;
    Target scene_;
    int samples_ = 0;
    unsigned program_ = 0;
    unsigned vertexArray_ = 0;
    unsigned vertexBuffer_ = 0;
};

} // namespace flapscope::ui
