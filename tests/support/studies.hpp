#pragma once

#include "analysis/summary.hpp"
#include "base/text.hpp"
#include "support/files.hpp"
#include "support/worlds.hpp"

#include <fmt/format.h>

/// Synthetic logs in synthetic worlds, for the tests of replay, analysis and report.
namespace flapscope::test {

constexpr LandblockId block{0x4455};
constexpr CellId room = cellIn(block, 0x100);
constexpr CellId annex = cellIn(block, 0x101);
constexpr CellId field0 = cellIn(block, 1); ///< The land cell at the landblock's south-west corner.

/// `room` is x 10..20, y 10..14, z 0..4. Its whole east side opens into `annex`, x 20..26.
inline WorldParts twoRooms() {
    WorldParts parts;
    addRoom(parts, room, {{10, 10, 0}, {20, 14, 4}}, {{Side::East, annex}});
    addRoom(parts, annex, {{20, 10, 0}, {26, 14, 4}}, {{Side::West, room}});
    return parts;
}

inline std::string vec(Vec3 point, int decimals = 5) {
    return fmt::format("({1:.{0}f},{2:.{0}f},{3:.{0}f})", decimals, point.x, point.y, point.z);
}

/// A line of the full dialect. By default the boom points north, and the wall at y = 14 stops it at 13.7.
struct Line {
    Vec3 eye{15, 13.7F, 1.5F};
    Vec3 pivot{15, 12, 1.5F};
    Vec3 sought{15, 15, 1.5F};
    CellId viewerCell = room;
    CellId cell = room;
    int decimals = 5;
    std::string more{};

    operator std::string() const {
        return fmt::format("[flap-sweep] cell={} pivot={} sought={} eye={} viewerCell={} {}\n", hexId(cell),
                           vec(pivot, decimals), vec(sought, decimals), vec(eye, decimals), hexId(viewerCell), more);
    }
};

/// A frame in which nothing is in the way.
inline Line clearTo(Vec3 eye, CellId viewerCell = room, Vec3 pivot = {15, 12, 1.5F}) {
    return {eye, pivot, eye, viewerCell};
}

inline std::string times(std::size_t count, const std::string& text) {
    std::string result;
    for (std::size_t i = 0; i < count; ++i) result += text;
    return result;
}

inline std::shared_ptr<const Scene> sceneOf(const std::string& log, std::optional<WorldParts> parts = twoRooms()) {
    TempFolder folder;
    Capture capture = readCapture(folder.write("test.log", log));
    capture.name = "test.log";
    return std::make_shared<Scene>(std::move(capture), parts ? std::make_shared<World>(std::move(*parts)) : nullptr);
}

inline StudyOptions under(std::string port, std::vector<std::string> settings = {},
                          Subject subject = Subject::Recorded) {
    return {std::move(port), std::move(settings), false, std::nullopt, subject};
}

inline Summary summaryOf(const Study& study, std::string_view where = {}) {
    return summarize(study, Selection(study, where));
}

/// Each finding as "kind first-last", in ranked order.
inline std::vector<std::string> findingList(const Study& study, KindSet kinds = 0xFFFF) {
    std::vector<std::string> list;
    for (const Finding& finding : findingsOf(study, Selection(study))) {
        if ((bitOf(finding.kind) & kinds) == 0) continue;
        list.push_back(fmt::format("{} {}-{}", nameOf(finding.kind), finding.firstRow, finding.lastRow));
    }
    return list;
}

} // namespace flapscope::test
