#pragma once

#include "ui/model/palette.hpp"

#include <imgui.h>
#if IMGUI_VERSION_NUM >= 18700
#include <imgui_internal.h>
#endif

// The calls that differ between Dear ImGui 1.86 and 1.92.

namespace flapscope::ui {

inline void pushFont(ImFont* font) {
#if IMGUI_VERSION_NUM >= 19200
    ImGui::PushFont(font, font->LegacySize);
#else
    ImGui::PushFont(font);
#endif
}

/// A child window with padding but no border. Always pair it with ImGui::EndChild().
inline void beginPaddedChild(const char* id, ImVec2 size, ImGuiWindowFlags flags = 0) {
#if IMGUI_VERSION_NUM >= 19000
    ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#else
    ImGui::BeginChild(id, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
}

/// Strokes and clears the draw list's path.
inline void strokePath(ImDrawList& list, Colour colour, float thickness, bool closed) {
    const ImDrawFlags flags = closed ? ImDrawFlags_Closed : ImDrawFlags_None;
#if IMGUI_VERSION_NUM >= 19280
    list.PathStroke(colour, thickness, flags);
#else
    list.PathStroke(colour, flags, thickness);
#endif
}

/// The colours of the selected tab and of the others.
inline void setTabColours(ImGuiStyle& style, ImVec4 selected, ImVec4 other) {
    style.Colors[ImGuiCol_Tab] = other;
#if IMGUI_VERSION_NUM >= 19090
    style.Colors[ImGuiCol_TabSelected] = selected;
#else
    style.Colors[ImGuiCol_TabActive] = selected;
#endif
}

/// After ImGui::NewFrame(): whether it has left some input for later frames.
inline bool hasDeferredInput() {
#if IMGUI_VERSION_NUM >= 18700
    return !ImGui::GetCurrentContext()->InputEventsQueue.empty();
#else
    return false;
#endif
}

/// What a renderer does for a context before its first frame, for drawing that is never shown.
inline void prepareWithoutRenderer(ImGuiIO& io) {
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
#if IMGUI_VERSION_NUM >= 19200
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#else
    io.Fonts->Build();
#endif
}

} // namespace flapscope::ui
