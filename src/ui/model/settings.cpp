#include "ui/model/settings.hpp"

#include "base/text.hpp"
#include "system/files.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace flapscope::ui {
namespace {

constexpr std::size_t largestSettingsFile = std::size_t{1} << 20U;

std::vector<std::filesystem::path> pathsFromJson(const nlohmann::json& list) {
    std::vector<std::filesystem::path> paths;
    for (const auto& text : list) paths.push_back(pathFromUtf8(text.get<std::string>()));
    return paths;
}

nlohmann::json pathsAsJson(const std::vector<std::filesystem::path>& paths) {
    auto list = nlohmann::json::array();
    for (const auto& path : paths) list.push_back(utf8(path));
    return list;
}

} // namespace

Settings Settings::load(const std::filesystem::path& file) {
    try {
        const auto document = nlohmann::json::parse(readWholeFile(file, largestSettingsFile));
        const auto number = [&]<class T>(const char* key, T least, T most) {
            return static_cast<T>(std::clamp<double>(document.at(key).get<double>(), least, most));
        };
        Settings settings;
        settings.size = {number("width", smallestSize.x, largestSize.x),
                         number("height", smallestSize.y, largestSize.y)};
        settings.textScale = number("text_scale", 0.75F, 3.0F);
        settings.leftPane = number("left_pane", 0.1F, 0.4F);
        settings.rightPane = number("right_pane", 0.1F, 0.4F);
        settings.timelinePane = number("timeline_pane", 0.1F, 0.75F);
        for (const auto& entry : document.at("recent")) {
            const Recent opened{pathsFromJson(entry.at("captures")), pathsFromJson(entry.at("worlds"))};
            const bool usable = opened.captures.size() == 1 || opened.captures.size() == 2;
            if (usable && settings.recent.size() < mostRecent) settings.recent.push_back(opened);
        }
        return settings;
    } catch (const std::exception&) {
        return {};
    }
}

void Settings::save(const std::filesystem::path& file) const {
    nlohmann::json document{{"width", size.x},       {"height", size.y},        {"text_scale", textScale},
                            {"left_pane", leftPane}, {"right_pane", rightPane}, {"timeline_pane", timelinePane}};
    auto& list = document["recent"] = nlohmann::json::array();
    for (const Recent& opened : recent) {
        list.push_back({{"captures", pathsAsJson(opened.captures)}, {"worlds", pathsAsJson(opened.worlds)}});
    }
    std::error_code ignored; // Writing the file reports it.
    create_directories(file.parent_path(), ignored);
    writeWholeFile(file, document.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

void Settings::remember(Recent opened) {
    std::error_code ignored;
    if (!std::ranges::all_of(opened.captures, [&](const auto& path) { return is_regular_file(path, ignored); })) return;
    for (auto* paths : {&opened.captures, &opened.worlds}) {
        for (auto& path : *paths) path = absolute(path, ignored).lexically_normal();
    }
    std::erase_if(recent, [&](const Recent& other) { return other.captures == opened.captures; });
    recent.insert(recent.begin(), std::move(opened));
    recent.resize(std::min(recent.size(), mostRecent));
}

} // namespace flapscope::ui
