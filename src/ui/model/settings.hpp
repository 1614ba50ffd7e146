#pragma once

#include <glm/vec2.hpp>

#include <filesystem>
#include <vector>

namespace flapscope::ui {

/// What the window remembers from one start to the next.
struct Settings {
    struct Recent {
        std::vector<std::filesystem::path> captures;
        std::vector<std::filesystem::path> worlds;

        bool operator==(const Recent&) const = default;
    };
    static constexpr std::size_t mostRecent = 10;
    static constexpr glm::ivec2 smallestSize{640, 480};
    static constexpr glm::ivec2 largestSize{8192, 8192};

    glm::ivec2 size{1280, 720}; ///< Pixels, at a display scale of 100%.
    float textScale = 1;
    /// Shares of the window's width, width and height.
    float leftPane = 0.25F;
    float rightPane = 0.24F;
    float timelinePane = 0.42F;
    std::vector<Recent> recent; ///< Newest first.

    /// The defaults, for a file that is absent or damaged.
    static Settings load(const std::filesystem::path& file);
    void save(const std::filesystem::path& file) const;
    void remember(Recent opened);

    bool operator==(const Settings&) const = default;
};

} // namespace flapscope::ui
