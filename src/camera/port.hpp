#pragma once

#include "physics/rules.hpp"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace flapscope {

/// One build's camera. The defaults are today's Rust client.
struct Port {
    SweepRules sweep;
    bool startAtPivot = true;
    bool seenOutside = true;
    bool fallbacks = true;
    bool noCellSnapsToPlayer = true;
    bool waterLift = true;
    bool longBoom = true;

    bool operator==(const Port&) const = default;
};

/// A named way to set one row of the table of historical behaviours.
struct PortSwitch {
    std::string_view name;
    std::vector<std::string_view> values;
    std::string_view meaning;
    std::function<std::size_t(const Port&)> get; ///< An index into `values`.
    std::function<void(Port&, std::size_t)> set;
};
const std::vector<PortSwitch>& portSwitches();

struct PortPreset {
    std::string_view name;
    std::string_view meaning;
    Port port;
};
/// Oldest first.
const std::vector<PortPreset>& portPresets();

const PortPreset& presetNamed(std::string_view name);
/// Applies "SWITCH=VALUE".
void applySetting(Port& port, std::string_view setting);
/// The "SWITCH=VALUE" settings that turn one port into another.
std::vector<std::string> settingsBetween(const Port& from, const Port& to);

/// A preset with the user's changes, as outputs name it.
struct NamedPort {
    std::string preset;
    Port port;

    static NamedPort of(std::string_view preset, const std::vector<std::string>& settings = {});
    [[nodiscard]] std::vector<std::string> settings() const;
    /// "rust", or "rust with clip=step".
    [[nodiscard]] std::string label() const;
};

} // namespace flapscope
