#include "app/worlds.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "system/platform.hpp"

namespace flapscope {

std::vector<std::filesystem::path> worldPaths(const std::vector<std::filesystem::path>& given) {
    const auto fromEnvironment = platform::pathFromEnvironment("FLAPSCOPE_WORLD");
    return given.empty() && fromEnvironment ? std::vector{*fromEnvironment} : given;
}

DemoFiles findDemo() {
    const std::filesystem::path program = platform::executablePath().parent_path();
    const std::filesystem::path installed = program / FLAPSCOPE_INSTALLED_DATA / "captures";
    for (const auto& place : {installed, program / FLAPSCOPE_CHECKOUT / "captures"}) {
        std::filesystem::path folder = place.lexically_normal();
        const std::filesystem::path fromHere = std::filesystem::proximate(folder); // Shorter in messages.
        if (*fromHere.begin() != "..") folder = fromHere;
        if (exists(folder / "before.log")) return {folder / "before.log", folder / "after.log", folder / "cottage"};
    }
    refuse("the demo is not in {}", utf8(installed.lexically_normal()));
}

} // namespace flapscope
