#include "ui/desktop/canvas.hpp"

#include "base/error.hpp"
#include "system/files.hpp"

#include <glad/gl.h>
#include <glm/gtc/type_ptr.hpp>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace flapscope::ui {
namespace {

constexpr const char* vertexShader = R"(#version 330 core
uniform mat4 toClip;
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 colour;
out vec4 shade;
void main() { gl_Position = toClip * vec4(position, 1); shade = colour; })";

constexpr const char* fragmentShader = R"(#version 330 core
in vec4 shade;
out vec4 pixel;
void main() { pixel = shade; })";

GLuint linkProgram() {
    const GLuint program = glCreateProgram();
    for (const auto& [kind, source] :
         {std::pair(GL_VERTEX_SHADER, vertexShader), {GL_FRAGMENT_SHADER, fragmentShader}}) {
        const GLuint shader = glCreateShader(kind);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == 0) refuse("the graphics driver cannot compile an OpenGL 3.3 shader");
    return program;
}

void drawVertices(GLenum mode, const Mesh::Vertices& vertices) {
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size() * sizeof(Mesh::Vertex)), vertices.data(),
                 GL_STREAM_DRAW);
    glDrawArrays(mode, 0, static_cast<GLsizei>(vertices.size()));
}

} // namespace

Canvas::Canvas() : program_(linkProgram()) {
    glGetIntegerv(GL_MAX_SAMPLES, &samples_);
    samples_ = std::min(samples_, 4);
    for (Target* target : {&whole_, &scene_}) {
        glGenFramebuffers(1, &target->framebuffer);
        glGenRenderbuffers(2, target->buffers.data());
    }
    glGenVertexArrays(1, &vertexArray_);
    glGenBuffers(1, &vertexBuffer_);
    glBindVertexArray(vertexArray_);
    glBindBuffer(GL_ARRAY_BUFFER, vertexBuffer_);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    const auto* colourOffset = reinterpret_cast<const void*>(offsetof(Mesh::Vertex, colour));
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Mesh::Vertex), nullptr);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Mesh::Vertex), colourOffset);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
}

void Canvas::Target::begin(glm::ivec2 wanted, int samples) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (std::exchange(size, wanted) != wanted) {
        const auto attach = [&](GLuint buffer, GLenum format, GLenum place) {
            glBindRenderbuffer(GL_RENDERBUFFER, buffer);
            glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer);
        };
        attach(buffers[0], GL_RGBA8, GL_COLOR_ATTACHMENT0);
        attach(buffers[1], GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
            refuse("the graphics driver cannot draw a picture of {}x{} pixels", size.x, size.y);
    }
    glViewport(0, 0, size.x, size.y);
    const ImVec4 ground = ImGui::ColorConvertU32ToFloat4(palette::backdrop);
    glClearColor(ground.x, ground.y, ground.z, 1);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Canvas::begin(glm::ivec2 size) {
    whole_.begin(glm::max(size, 1), 0);
}

void Canvas::drawMesh(const Mesh& mesh, const Lens& lens, const Rect& where) {
    const glm::ivec2 size = glm::max(glm::ivec2(where.size()), 1);
    scene_.begin(size, samples_);
    glUseProgram(program_);
    glUniformMatrix4fv(glGetUniformLocation(program_, "toClip"), 1, GL_FALSE, glm::value_ptr(lens.matrix()));
    glBindVertexArray(vertexArray_);
    glBindBuffer(GL_ARRAY_BUFFER, vertexBuffer_);

    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    drawVertices(GL_TRIANGLES, mesh.backdrop);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_POLYGON_OFFSET_FILL); // Pushes faces back, so that their own edges show.
    glPolygonOffset(3, 4);
    drawVertices(GL_TRIANGLES, mesh.ground);
    glPolygonOffset(1.5F, 2);
    drawVertices(GL_TRIANGLES, mesh.solid);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    drawVertices(GL_TRIANGLES, mesh.glass);
    drawVertices(GL_LINES, mesh.lines);

    const glm::ivec2 corner(where.low.x, static_cast<float>(whole_.size.y) - where.high.y);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, whole_.framebuffer);
    glBlitFramebuffer(0, 0, size.x, size.y, corner.x, corner.y, corner.x + size.x, corner.y + size.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, whole_.framebuffer);
}

void Canvas::copyToWindow() const {
    const glm::ivec2 size = whole_.size;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, whole_.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void Canvas::savePng(const std::filesystem::path& path) const {
    const glm::ivec2 size = whole_.size;
    std::vector<std::uint8_t> pixels(std::size_t{3} * static_cast<std::size_t>(size.x * size.y));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, whole_.framebuffer);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size.x, size.y, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());

    std::string png;
    const auto append = [](void* text, void* bytes, int count) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
    };
    stbi_flip_vertically_on_write(1);
    if (stbi_write_png_to_func(append, &png, size.x, size.y, 3, pixels.data(), 0) == 0) throw std::bad_alloc();
    writeWholeFile(path, png);
}

} // namespace flapscope::ui
