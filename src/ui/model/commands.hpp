#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace flapscope::ui {

/// What a key or a menu item asks for.
enum class Command : std::uint8_t {
    Play,
    Loop,
    Slower,
    Faster,
    StepBack,
    StepForward,
    LeapBack,
    LeapForward,
    First,
    Last,
    ZoomIn,
    ZoomOut,
    Fit,
    NextFinding,
    PreviousFinding,
    NextDifference,
    PreviousDifference,
    OtherSide,
    SetBookmark,
    NextBookmark,
    PreviousBookmark,
    Filter,
    SweepBack,
    SweepForward,
    OrbitView,
    TopView,
    EyeView,
    AimView,
    Open,
    ExportReport,
    Reload,
    Dismiss,
    Keys,
    Quit,
};

struct Shortcut {
    Command command;
    std::string_view key; ///< The character typed, or a name such as "Shift+Left".
    std::string_view meaning;
};

/// The one list behind the keyboard, the menus and the help.
constexpr std::array<Shortcut, 34> shortcuts{{
    {Command::Play, "Space", "Play or pause"},
    {Command::Loop, "L", "Loop"},
    {Command::Slower, ",", "Play slower"},
    {Command::Faster, ".", "Play faster"},
    {Command::StepBack, "Left", "One frame back"},
    {Command::StepForward, "Right", "One frame on"},
    {Command::LeapBack, "Shift+Left", "Ten frames back"},
    {Command::LeapForward, "Shift+Right", "Ten frames on"},
    {Command::First, "Home", "First frame"},
    {Command::Last, "End", "Last frame"},
    {Command::ZoomIn, "Up", "Zoom in at the cursor"},
    {Command::ZoomOut, "Down", "Zoom out"},
    {Command::Fit, "F", "Fit the selection, or everything"},
    {Command::NextFinding, "E", "Next finding"},
    {Command::PreviousFinding, "Shift+E", "Previous finding"},
    {Command::NextDifference, "D", "Next difference"},
    {Command::PreviousDifference, "Shift+D", "Previous difference"},
    {Command::OtherSide, "S", "Switch between before and after"},
    {Command::SetBookmark, "B", "Set a bookmark"},
    {Command::NextBookmark, "N", "Next bookmark"},
    {Command::PreviousBookmark, "Shift+N", "Previous bookmark"},
    {Command::Filter, "/", "Filter"},
    {Command::SweepBack, "[", "Previous step of the sweep"},
    {Command::SweepForward, "]", "Next step of the sweep"},
    {Command::OrbitView, "1", "Orbit view"},
    {Command::TopView, "2", "Top view"},
    {Command::EyeView, "3", "View from the eye"},
    {Command::AimView, "R", "Turn the view to the boom"},
    {Command::Open, "Ctrl+O", "Open a capture"},
    {Command::ExportReport, "Ctrl+S", "Export the report"},
    {Command::Reload, "F5", "Read the files again"},
    {Command::Dismiss, "Esc", "Close, end the what-if, or deselect"},
    {Command::Keys, "?", "Keys and colours"},
    {Command::Quit, "Ctrl+Q", "Quit"},
}};

constexpr const Shortcut& shortcutOf(Command command) {
    return shortcuts[static_cast<std::size_t>(command)];
}

constexpr std::optional<Command> commandOfKey(std::string_view key) {
    for (const Shortcut& shortcut : shortcuts) {
        if (shortcut.key == key) return shortcut.command;
    }
    return std::nullopt;
}

} // namespace flapscope::ui
