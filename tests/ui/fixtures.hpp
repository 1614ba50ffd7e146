#pragma once

#include "base/text.hpp"
#include "support/files.hpp"
#include "ui/model/session.hpp"

#include <fmt/format.h>

#include <chrono>

namespace flapscope::ui {

/// In the demo's main room, with the boom pointing at its north wall, y = 15.4. A sound eye stops 0.3 m short of it.
inline std::string cottageLine(std::size_t frame, bool throughWall = false) {
    return fmt::format("[flap-sweep] frame={} cell=0x8C7A0101 pivot=(107.000,13.400,21.500) "
                       "sought=(107.000,16.400,21.500) collided={} eye=(107.000,{:.3f},21.500) viewerCell=0x8C7A0101\n",
                       frame, throughWall ? 'n' : 'Y', throughWall ? 16.4 : 15.1);
}

/// Frames 100 to 199, of which 120-124 and 170-180 are through the wall.
inline std::string cottageLog() {
    std::string log;
    for (std::size_t frame = 100; frame < 200; ++frame) {
        log += cottageLine(frame, (frame >= 120 && frame <= 124) || (frame >= 170 && frame <= 180));
    }
    return log;
}

inline Recipe inCottage(std::vector<std::filesystem::path> captures) {
    Recipe recipe;
    recipe.captures = std::move(captures);
    recipe.scene.worlds = {test::sourcePath("captures/cottage")};
    recipe.study.port = "rust";
    return recipe;
}

inline std::shared_ptr<const Document> cottageDocument(const std::string& where = {}, const Versus& versus = {}) {
    test::TempFolder folder;
    Recipe recipe = inCottage({folder.write("walk.log", cottageLog())});
    recipe.where = where;
    recipe.versus = versus;
    return loadDocument(recipe, nullptr);
}

/// Runs `step` until it returns true.
inline void repeatUntil(const std::function<bool()>& step) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!step()) {
        ASSERT_LT(std::chrono::steady_clock::now(), deadline);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

inline void settle(Session& session) {
    repeatUntil([&] {
        session.update(0);
        return !session.isBusy();
    });
}

} // namespace flapscope::ui
