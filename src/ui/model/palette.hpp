#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace flapscope::ui {

/// Red in the lowest byte and alpha in the highest, as ImGui and the 3D view both take it.
using Colour = std::uint32_t;

constexpr Colour rgb(std::uint32_t hex) {
    return 0xFF000000U | (hex & 0xFFU) << 16U | (hex & 0xFF00U) | hex >> 16U;
}
constexpr Colour withAlpha(Colour colour, float alpha) {
    return (colour & 0xFFFFFFU) | static_cast<Colour>(std::clamp(alpha, 0.0F, 1.0F) * 255) << 24U;
}
constexpr Colour mixed(Colour from, Colour to, float share) {
    const auto weight = static_cast<Colour>(std::clamp(share, 0.0F, 1.0F) * 256);
    Colour result = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        result |= ((from >> shift & 0xFFU) * (256 - weight) + (to >> shift & 0xFFU) * weight) >> 8U << shift;
    }
    return result;
}

namespace palette {

// Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
constexpr Colour orange = rgb(0xE69F00);
constexpr Colour sky = rgb(0x56B4E9);
constexpr Colour green = rgb(0x009E73);
constexpr Colour yellow = rgb(0xF0E442);
constexpr Colour blue = rgb(0x0072B2);
constexpr Colour vermilion = rgb(0xD55E00);
constexpr Colour purple = rgb(0xCC79A7);

constexpr Colour backdrop = rgb(0x14171C);
constexpr Colour panel = rgb(0x1D2128);
constexpr Colour control = rgb(0x2C323C);
constexpr Colour grey = rgb(0x5C6572);
constexpr Colour dimText = rgb(0x98A2B0);
constexpr Colour text = rgb(0xE4E8EE);
constexpr Colour white = rgb(0xFFFFFF);

constexpr Colour fault = vermilion;
constexpr Colour faultText = mixed(vermilion, white, 0.3F);
constexpr Colour notable = purple;
constexpr Colour fine = mixed(panel, green, 0.42F);
constexpr Colour fineText = mixed(green, white, 0.35F);
constexpr Colour unknown = grey;
constexpr Colour bookmark = orange;
constexpr Colour contact = orange;
/// Recorded and replayed, or before and after.
constexpr std::array<Colour, 2> sides{yellow, sky};
/// The player's cell, the start cell and the viewer cell.
constexpr std::array<Colour, 3> cellRoles{green, blue, purple};

/// For a share of 0..1. Anything above zero stands out from zero.
constexpr Colour heat(float share) {
    if (share <= 0) return mixed(panel, blue, 0.6F);
    return mixed(mixed(yellow, grey, 0.35F), vermilion, share);
}

} // namespace palette
} // namespace flapscope::ui
