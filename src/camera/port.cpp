#include "camera/port.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <array>

namespace flapscope {
namespace {

/// A switch over one flag; `flag` returns a reference to it from a Port.
template <class Flag>
PortSwitch twoWay(std::string_view name, std::string_view off, std::string_view on, std::string_view meaning,
                  Flag flag) {
    return {name,
            {off, on},
            meaning,
            [flag](Port port) -> std::size_t { return flag(port) ? 1 : 0; },
            [flag](Port& port, std::size_t value) { flag(port) = value == 1; }};
}

PortSwitch shellSwitch() {
    return {"shell",
            {"gated", "landblock", "land-cell"},
            "when a building's shell is tested: never from indoors (the issue-98 gate), always, or with its land cell",
            [](const Port& port) -> std::size_t {
                if (port.sweep.shellInLandCell) return 2;
                return port.sweep.indoorGate ? 0 : 1;
            },
            [](Port& port, std::size_t value) {
                port.sweep.indoorGate = value == 0;
                port.sweep.shellInLandCell = value == 2;
            }};
}

Port changed(Port port, std::initializer_list<std::string_view> settings) {
    for (const std::string_view setting : settings) applySetting(port, setting);
    return port;
}

template <class Items, class Name> std::vector<std::string> namesOf(const Items& items, Name name) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items) names.emplace_back(std::invoke(name, item));
    return names;
}

} // namespace

const std::vector<PortSwitch>& portSwitches() {
    // clang-format off
    static const std::vector<PortSwitch> switches{
        shellSwitch(),
        twoWay("start-cell", "feet", "pivot", "the sweep starts in the player's cell, or in the cell that holds the pivot",
               [](Port& p) -> bool& { return p.startAtPivot; }),
        twoWay("seen-outside", "off", "on", "a point in none of a building's cells is given the land cell under it",
               [](Port& p) -> bool& { return p.seenOutside; }),
        twoWay("fallbacks", "off", "on", "a failed sweep falls back to the sought eye, then to the player",
               [](Port& p) -> bool& { return p.fallbacks; }),
        twoWay("no-cell", "sought", "player", "where the eye goes when the player has no cell",
               [](Port& p) -> bool& { return p.noCellSnapsToPlayer; }),
        twoWay("recovery", "off", "on", "an eye that has lost its cell searches that cell's visible list",
               [](Port& p) -> bool& { return p.sweep.recovery; }),
        twoWay("clip", "step", "contact", "a polygon stops the eye at the last 0.3 m step, or at the contact",
               [](Port& p) -> bool& { return p.sweep.clipToContact; }),
        twoWay("terrain", "push-up", "pull-back", "the ground lifts the eye off its ray, or shortens the boom",
               [](Port& p) -> bool& { return p.sweep.terrainPullsBack; }),
        twoWay("spheres", "step", "contact", "a sphere object stops the eye at the last step, or at the contact",
               [](Port& p) -> bool& { return p.sweep.sphereContact; }),
        twoWay("water-lift", "off", "on", "an eye over water is kept 0.3 m above it",
               [](Port& p) -> bool& { return p.waterLift; }),
        twoWay("boom", "2.61", "2.87", "the chase camera's default boom in metres, which scan uses",
               [](Port& p) -> bool& { return p.longBoom; }),
        twoWay("unloaded-start", "sweep", "fail", "a sweep from a cell that is not loaded goes on, or fails as in retail",
               [](Port& p) -> bool& { return p.sweep.unloadedStartFails; }),
    };
    // clang-format on
    return switches;
}

const std::vector<PortPreset>& portPresets() {
    static const std::vector<PortPreset> presets = [] {
        const Port rust;
        const Port csharp = changed(rust, {"terrain=push-up", "spheres=step", "water-lift=off", "boom=2.61"});
        // Recovery, clip and no-cell are inferred for the three builds whose source was not found.
        const Port pivot = changed(csharp, {"shell=landblock", "seen-outside=off", "recovery=off", "clip=step"});
        const Port feet = changed(pivot, {"start-cell=feet", "fallbacks=off", "no-cell=sought"});
        return std::vector<PortPreset>{
            {"gated", "before 2026-05-31: no shell is tested from indoors", changed(feet, {"shell=gated"})},
            {"feet", "from 2026-05-31: the gate is lifted; the sweep starts in the player's cell", feet},
            {"pivot", "from 2026-06-05: it starts in the pivot's cell, and has both fallbacks", pivot},
            {"csharp", "the published C# client", csharp},
            {"rust", "today's Rust client", rust}};
    }();
    return presets;
}

const PortPreset& presetNamed(std::string_view name) {
    const auto found = std::ranges::find(portPresets(), lowerCase(name), &PortPreset::name);
    if (found == portPresets().end()) {
        refuse("there is no port '{}'; choose auto, {}", excerpt(name),
               joined(namesOf(portPresets(), &PortPreset::name), ", "));
    }
    return *found;
}

void applySetting(Port& port, std::string_view setting) {
    const std::size_t equals = setting.find('=');
    const std::string name = lowerCase(setting.substr(0, equals));
    const auto found = std::ranges::find(portSwitches(), name, &PortSwitch::name);
    if (found == portSwitches().end()) {
        refuse("there is no switch '{}'; the nearest is '{}', and --help lists them all", excerpt(name),
               nearestName(name, namesOf(portSwitches(), &PortSwitch::name)));
    }
    const std::string value = equals == std::string_view::npos ? "" : lowerCase(setting.substr(equals + 1));
    const auto chosen = std::ranges::find(found->values, value);
    if (chosen == found->values.end()) {
        refuse("'{}' is not a setting; write {}={}", excerpt(setting), name,
               joined(namesOf(found->values, std::identity{}), "|"));
    }
    found->set(port, static_cast<std::size_t>(chosen - found->values.begin()));
}

std::vector<std::string> settingsBetween(const Port& from, const Port& to) {
    std::vector<std::string> settings;
    for (const PortSwitch& entry : portSwitches()) {
        if (entry.get(from) == entry.get(to)) continue;
        settings.push_back(fmt::format("{}={}", entry.name, entry.values[entry.get(to)]));
    }
    return settings;
}

NamedPort NamedPort::of(std::string_view preset, const std::vector<std::string>& settings) {
    const PortPreset& base = presetNamed(preset);
    NamedPort named{std::string(base.name), base.port};
    for (const std::string& setting : settings) applySetting(named.port, setting);
    return named;
}

std::vector<std::string> NamedPort::settings() const {
    return settingsBetween(presetNamed(preset).port, port);
}

std::string NamedPort::label() const {
    const std::vector<std::string> changes = settings();
    return changes.empty() ? preset : preset + " with " + joined(changes, ", ");
}

} // namespace flapscope
