#include "capture/consistency.hpp"

namespace flapscope {
namespace {

using RoundedPoint = FrameFields::Rounded<Vec3>;
using RoundedLength = FrameFields::Rounded<float>;

/// Metres. Covers the client's own float arithmetic, far from the origin.
constexpr float arithmeticSlack = 0.002F;

RoundedLength distanceBetween(const RoundedPoint& a, const RoundedPoint& b) {
    return {glm::distance(a.value, b.value), std::sqrt(3.0F) * (a.rounding + b.rounding)};
}

std::optional<bool> sameLength(const RoundedLength& a, const RoundedLength& b) {
    const float difference = std::abs(a.value - b.value);
    if (!std::isfinite(difference)) return std::nullopt;
    return difference <= a.rounding + b.rounding + arithmeticSlack;
}

std::optional<RoundedPoint> pivotOf(const FrameFields& frame) {
    if (const auto pivot = frame.get(field::pivot)) return pivot;
    const auto feet = frame.get(field::player);
    if (!feet) return std::nullopt;
    return RoundedPoint{feet->value + pivotLift, feet->rounding};
}

/// A distance as logged, or else as `other` plus or minus `pulledIn`.
std::optional<RoundedLength> backDistance(const FrameFields& frame, Field<float> own, Field<float> other, float sign) {
    if (const auto logged = frame.get(own)) return logged;
    const auto base = frame.get(other);
    const auto pulledIn = frame.get(field::pulledIn);
    if (!base || !pulledIn) return std::nullopt;
    return RoundedLength{base->value + sign * pulledIn->value, base->rounding + pulledIn->rounding};
}

} // namespace

std::optional<bool> sameValue(const Column& a, std::size_t rowA, const Column& b, std::size_t rowB) {
    if (!a.has(rowA) || !b.has(rowB)) return std::nullopt;
    const auto of = [&]<class T>(T zero) {
        return std::pair(a.get<T>(rowA).value_or(zero), b.get<T>(rowB).value_or(zero));
    };
    const float rounding = a.rounding(rowA) + b.rounding(rowB);
    switch (a.kind) {
    case ValueKind::Point: {
        const auto [first, second] = of(Vec3{});
        return sameLength(distanceBetween({first, rounding}, {second, 0}), {});
    }
    case ValueKind::Length: {
        const auto [first, second] = of(0.0F);
        return sameLength({first, rounding}, {second, 0});
    }
    case ValueKind::Number: {
        const auto [first, second] = of(0.0);
        return std::abs(first - second) <= rounding + arithmeticSlack;
    }
    case ValueKind::Text: {
        const auto [first, second] = of(TextCode{});
        return a.labels[static_cast<std::size_t>(first)] == b.labels[static_cast<std::size_t>(second)];
    }
    default:
        const std::size_t width = widthOf(a.kind);
        return std::memcmp(&a.bytes[rowA * width], &b.bytes[rowB * width], width) == 0;
    }
}

std::optional<bool> feetFitPivot(const FrameFields& frame) {
    const auto feet = frame.get(field::player);
    const auto pivot = frame.get(field::pivot);
    if (!feet || !pivot) return std::nullopt;
    // The feet may be the physics position and the pivot the drawn one, a step behind.
    return sameLength(distanceBetween({feet->value + pivotLift, feet->rounding}, *pivot), {0, viewerRadius});
}

std::optional<bool> eyeFitsDistance(const FrameFields& frame) {
    const auto pivot = pivotOf(frame);
    const auto eye = frame.get(field::eye);
    const auto back = backDistance(frame, field::eyeBack, field::desiredBack, -1);
    if (!pivot || !eye || !back) return std::nullopt;
    return sameLength(distanceBetween(*pivot, *eye), *back);
}

std::optional<bool> soughtFitsDistance(const FrameFields& frame) {
    const auto pivot = pivotOf(frame);
    const auto sought = frame.get(field::sought);
    if (!pivot || !sought) return std::nullopt;
    const RoundedLength boom = distanceBetween(*pivot, *sought);
    if (const auto back = backDistance(frame, field::desiredBack, field::eyeBack, 1)) return sameLength(boom, *back);
    const auto eye = frame.get(field::eye);
    if (!eye) return std::nullopt;
    // A generous margin: an eye a little past the sought one is a fault to be found, not a misnamed key.
    const RoundedLength reached = distanceBetween(*pivot, *eye);
    return !(reached.value > 2 * boom.value + viewerRadius + reached.rounding + boom.rounding);
}

std::optional<bool> rootFitsCells(const FrameFields& frame) {
    const auto root = frame.get(field::root);
    const auto cell = frame.get(field::cell);
    const auto viewerCell = frame.get(field::viewerCell);
    if (!root || (!cell && !viewerCell)) return std::nullopt;
    return (cell && cell->value == root->value) || (viewerCell && viewerCell->value == root->value);
}

} // namespace flapscope
