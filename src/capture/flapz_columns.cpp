#include "capture/flapz_columns.hpp"

#include <algorithm>
#include <numeric>

namespace flapscope {
namespace {

/// One component's logged values, as two's-complement integers that wrap.
using Lane = std::vector<std::uint64_t>;

constexpr std::uint8_t unscaled = 0xFF;
constexpr std::array<double, 10> scales{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
constexpr std::size_t mostDifferences = 2;

template <class T> using BitsOf = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

/// Keeps the order of values, and keeps -0 apart from 0.
constexpr std::uint64_t withSign(std::uint64_t magnitude, bool negative) {
    return negative ? ~magnitude : magnitude;
}
constexpr bool isNegative(std::uint64_t number) {
    return number >> 63U != 0;
}
constexpr std::uint64_t zigzag(std::uint64_t number) {
    return withSign(number << 1U, isNegative(number));
}
constexpr std::uint64_t unzigzag(std::uint64_t code) {
    return withSign(code >> 1U, (code & 1U) != 0);
}

template <class T> T floatFrom(std::uint64_t number, std::uint8_t scale) {
    const std::uint64_t magnitude = withSign(number, isNegative(number));
    const T value = scale == unscaled ? std::bit_cast<T>(static_cast<BitsOf<T>>(magnitude))
                                      : static_cast<T>(static_cast<double>(magnitude) / scales[scale]);
    return isNegative(number) ? -value : value;
}

/// False if some value is not a whole number of such places, or if its own bits would be fewer.
template <class T> bool toIntegers(const std::vector<T>& values, std::uint8_t scale, Lane& lane) {
    constexpr auto largest = static_cast<double>(std::uint64_t{1} << std::numeric_limits<T>::digits);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const T size = std::abs(values[i]);
        if (scale == unscaled) {
            lane[i] = withSign(std::bit_cast<BitsOf<T>>(size), std::signbit(values[i]));
            continue;
        }
        const double halfUp = double{size} * scales[scale] + 0.5;
        if (!(halfUp < largest)) return false;
        lane[i] = withSign(static_cast<std::uint64_t>(halfUp), std::signbit(values[i]));
        if (floatFrom<T>(lane[i], scale) != values[i]) return false;
    }
    return true;
}

std::size_t costOf(const Lane& lane) {
    std::size_t bits = 0;
    for (const std::uint64_t number : lane) bits += static_cast<std::size_t>(std::bit_width(zigzag(number)));
    return bits;
}

void packLane(ByteWriter& out, Lane lane, std::uint8_t scale) {
    std::size_t differences = 0;
    for (std::size_t cost = costOf(lane); differences < mostDifferences; ++differences) {
        Lane next(lane.size());
        std::adjacent_difference(lane.begin(), lane.end(), next.begin());
        const std::size_t nextCost = costOf(next);
        if (nextCost >= cost) break;
        cost = nextCost;
        lane = std::move(next);
    }
    std::uint64_t allBits = 0;
    for (std::uint64_t& number : lane) allBits |= number = zigzag(number);
    const auto width = (static_cast<std::size_t>(std::bit_width(allBits)) + 7) / 8;
    out.u8(scale);
    out.u8(differences);
    out.u8(width);
    std::string plane(lane.size(), '\0');
    for (std::size_t byte = 0; byte < width; ++byte) {
        std::ranges::transform(lane, plane.begin(),
                               [byte](std::uint64_t code) { return static_cast<char>(code >> 8 * byte); });
        out.append(plane);
    }
}

/// Returns the scale.
std::uint8_t unpackLane(ByteReader& in, Lane& lane) {
    const std::uint8_t scale = in.u8();
    const std::size_t differences = in.u8();
    const std::size_t width = in.u8();
    if ((scale >= scales.size() && scale != unscaled) || differences > mostDifferences || width > 8) {
        refuse("a column has an unknown encoding");
    }
    std::ranges::fill(lane, 0);
    for (std::size_t byte = 0; byte < width; ++byte) {
        const std::string_view plane = in.take(lane.size());
        for (std::size_t i = 0; i < plane.size(); ++i)
            lane[i] |= std::uint64_t{static_cast<std::uint8_t>(plane[i])} << 8 * byte;
    }
    for (std::uint64_t& code : lane) code = unzigzag(code);
    for (std::size_t i = 0; i < differences; ++i) std::partial_sum(lane.begin(), lane.end(), lane.begin());
    return scale;
}

/// Calls action(T{}, offset) for each component of a value of this kind.
template <class Action> void forEachComponent(ValueKind kind, Action action) {
    switch (kind) {
    case ValueKind::Flag:
    case ValueKind::Branch: return action(std::uint8_t{}, 0);
    case ValueKind::Cell:
    case ValueKind::Text: return action(std::uint32_t{}, 0);
    case ValueKind::Count: return action(std::uint64_t{}, 0);
    case ValueKind::Number: return action(double{}, 0);
    case ValueKind::Length:
    case ValueKind::Point:
        for (std::size_t offset = 0; offset < widthOf(kind); offset += sizeof(float)) action(float{}, offset);
    }
}

/// One more than the largest integer that a column may hold.
std::uint64_t integerLimit(const Column& column) {
    switch (column.kind) {
    case ValueKind::Flag: return 2;
    case ValueKind::Branch: return branchNames.size();
    case ValueKind::Text: return column.labels.size();
    case ValueKind::Cell: return ~std::uint32_t{0};
    default: return ~std::uint64_t{0};
    }
}

} // namespace

void packRows(ByteWriter& out, const Column& column, std::size_t begin, std::size_t end) {
    std::string logged(end - begin, '\0');
    std::vector<const std::uint8_t*> places;
    places.reserve(logged.size());
    for (std::size_t row = begin; row < end; ++row) {
        if (!column.has(row)) continue;
        logged[row - begin] = 1;
        places.push_back(&column.bytes[row * widthOf(column.kind)]);
    }
    out.flag(places.size() < logged.size());
    if (places.size() < logged.size()) out.append(logged);
    if (!column.decimalsByRow.empty()) {
        out.append({reinterpret_cast<const char*>(&column.decimalsByRow[begin]), end - begin});
    }
    forEachComponent(column.kind, [&]<class T>(T /*type*/, std::size_t offset) {
        std::vector<T> values(places.size());
        for (std::size_t i = 0; i < places.size(); ++i) std::memcpy(&values[i], places[i] + offset, sizeof(T));
        Lane lane(values.size());
        std::uint8_t scale = unscaled;
        if constexpr (std::is_floating_point_v<T>) {
            for (scale = 0; scale < scales.size() && !toIntegers(values, scale, lane);) ++scale;
            if (scale == scales.size()) toIntegers(values, scale = unscaled, lane);
        } else {
            std::ranges::copy(values, lane.begin());
        }
        packLane(out, std::move(lane), scale);
    });
}

void unpackRows(ByteReader& in, Column& column, std::size_t begin, std::size_t end) {
    const std::size_t width = widthOf(column.kind);
    const std::string_view logged = in.u8() != 0 ? in.take(end - begin) : std::string_view();
    std::memset(&column.bytes[begin * width], 0xFF, (end - begin) * width);
    std::vector<std::uint8_t*> places;
    places.reserve(end - begin);
    for (std::size_t row = begin; row < end; ++row) {
        if (logged.empty() || logged[row - begin] != 0) places.push_back(&column.bytes[row * width]);
    }
    if (!column.decimalsByRow.empty())
        std::memcpy(&column.decimalsByRow[begin], in.take(end - begin).data(), end - begin);
    Lane lane(places.size());
    forEachComponent(column.kind, [&]<class T>(T value, std::size_t offset) {
        [[maybe_unused]] const std::uint8_t scale = unpackLane(in, lane);
        if (std::is_integral_v<T> && !lane.empty() && std::ranges::max(lane) >= integerLimit(column)) {
            refuse("a value of {} is out of range", column.name);
        }
        for (std::size_t i = 0; i < places.size(); ++i) {
            if constexpr (std::is_floating_point_v<T>) {
                value = floatFrom<T>(lane[i], scale);
            } else {
                value = static_cast<T>(lane[i]);
            }
            std::memcpy(places[i] + offset, &value, sizeof value);
        }
    });
}

} // namespace flapscope
