#pragma once

#include "base/text.hpp"
#include "capture/log_values.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>

namespace flapscope {

// The usual spelling of a value, read straight from a line. Each returns where it ends, or null for any other
// spelling, which is left to parseValue().

/// -12.345
template <std::floating_point T>
const char* scanPlain(const char* at, const char* end, T& value, Precision& precision) {
    constexpr std::ptrdiff_t longest = 24; // Too short to overflow.
    const auto [stop, error] = fast_float::from_chars(at, end, value, fast_float::chars_format::fixed);
    if (error != std::errc{} || stop - at > longest || !isDigit(stop[-1])) return nullptr;
    const char* const point = std::find(at, stop, '.');
    const std::ptrdiff_t decimals = point == stop ? 0 : stop - point - 1;
    precision = {static_cast<std::uint8_t>(decimals),
                 decimals > 0 && stop[-1] == '0' ? Precision::padded : std::uint8_t{0}};
    return stop;
}

/// (x,y,z)
inline const char* scanPlain(const char* at, const char* end, Vec3& point, Precision& precision) {
    precision = {};
    for (int axis = 0; axis < 3; ++axis) {
        if (at == end || *at != (axis == 0 ? '(' : ',')) return nullptr;
        Precision component;
        at = scanPlain(at + 1, end, point[axis], component);
        if (at == nullptr) return nullptr;
        precision.include(component);
    }
    return at != end && *at == ')' ? at + 1 : nullptr;
}

/// 0xA9B40174
inline const char* scanPlain(const char* at, const char* end, std::uint32_t& id, Precision& /*precision*/) {
    constexpr std::ptrdiff_t size = 10;
    if (end - at < size || at[0] != '0' || at[1] != 'x') return nullptr;
    const char* const stop = std::from_chars(at + 2, at + size, id, 16).ptr;
    return stop == at + size && id != ~std::uint32_t{0} ? stop : nullptr;
}

} // namespace flapscope
