#pragma once

#include "base/geometry.hpp"
#include "base/inline.hpp"

#include <array>
#include <bit>

#if defined(__SSE2__) || defined(_M_X64)
#define FLAPSCOPE_SSE2
#include <emmintrin.h>
#else
#include <glm/vec4.hpp>
#endif

namespace flapscope {

// Four floats that are worked on together. Each lane gets the bits that a float alone would.
#ifdef FLAPSCOPE_SSE2
// NOLINTBEGIN(portability-simd-intrinsics): other processors get the half below.
struct Lanes {
    __m128 all = _mm_setzero_ps();

    Lanes() = default;
    Lanes(__m128 value) : all(value) {}
    explicit Lanes(float each) : all(_mm_set1_ps(each)) {}
    Lanes(float a, float b, float c, float d) : all(_mm_setr_ps(a, b, c, d)) {}
    float operator[](int lane) const { return std::bit_cast<std::array<float, 4>>(all)[lane]; }

    friend Lanes operator+(Lanes a, Lanes b) { return _mm_add_ps(a.all, b.all); }
    friend Lanes operator-(Lanes a, Lanes b) { return _mm_sub_ps(a.all, b.all); }
    friend Lanes operator*(Lanes a, Lanes b) { return _mm_mul_ps(a.all, b.all); }
    friend Lanes operator/(Lanes a, Lanes b) { return _mm_div_ps(a.all, b.all); }
};

inline Lanes lesser(Lanes a, Lanes b) {
    return _mm_min_ps(b.all, a.all);
}
inline Lanes greater(Lanes a, Lanes b) {
    return _mm_max_ps(b.all, a.all);
}
inline std::array<int, 4> truncated(Lanes a) {
    return std::bit_cast<std::array<int, 4>>(_mm_cvttps_epi32(a.all));
}
/// Two lanes of `a`, then two of `b`.
template <int A0, int A1, int B0, int B1> Lanes shuffled(Lanes a, Lanes b) {
    return _mm_shuffle_ps(a.all, b.all, _MM_SHUFFLE(B1, B0, A1, A0));
}
/// These set bit i if it is true in lane i.
inline int isBelow(Lanes a, Lanes b) {
    return _mm_movemask_ps(_mm_cmplt_ps(a.all, b.all));
}
inline int isAtMost(Lanes a, Lanes b) {
    return _mm_movemask_ps(_mm_cmple_ps(a.all, b.all));
}
inline int isEqual(Lanes a, Lanes b) {
    return _mm_movemask_ps(_mm_cmpeq_ps(a.all, b.all));
}
/// In each lane, a <= b ? ifSo : otherwise.
inline Lanes ifAtMost(Lanes a, Lanes b, Lanes ifSo, Lanes otherwise) {
    const __m128 isSo = _mm_cmple_ps(a.all, b.all);
    return _mm_or_ps(_mm_and_ps(isSo, ifSo.all), _mm_andnot_ps(isSo, otherwise.all));
}
// NOLINTEND(portability-simd-intrinsics)
#else
using Lanes = glm::vec4;

inline Lanes lesser(Lanes a, Lanes b) {
    return glm::min(a, b);
}
inline Lanes greater(Lanes a, Lanes b) {
    return glm::max(a, b);
}
inline std::array<int, 4> truncated(Lanes a) {
    return std::bit_cast<std::array<int, 4>>(glm::ivec4(a));
}
template <int A0, int A1, int B0, int B1> Lanes shuffled(Lanes a, Lanes b) {
    return {a[A0], a[A1], b[B0], b[B1]};
}
inline int bitsOf(glm::bvec4 a) {
    return int{a[0]} | int{a[1]} << 1 | int{a[2]} << 2 | int{a[3]} << 3;
}
inline int isBelow(Lanes a, Lanes b) {
    return bitsOf(glm::lessThan(a, b));
}
inline int isAtMost(Lanes a, Lanes b) {
    return bitsOf(glm::lessThanEqual(a, b));
}
inline int isEqual(Lanes a, Lanes b) {
    return bitsOf(glm::equal(a, b));
}
inline Lanes ifAtMost(Lanes a, Lanes b, Lanes ifSo, Lanes otherwise) {
    return glm::mix(otherwise, ifSo, glm::lessThanEqual(a, b));
}
#endif

template <int Lane> Lanes spread(Lanes a) {
    return shuffled<Lane, Lane, Lane, Lane>(a, a);
}
inline float leastLane(Lanes a) {
    const Lanes pairs = lesser(a, shuffled<2, 3, 2, 3>(a, a));
    return lesser(pairs, spread<1>(pairs))[0];
}
inline void setLane(Lanes& lanes, std::size_t lane, float value) {
    auto each = std::bit_cast<std::array<float, 4>>(lanes);
    each[lane] = value;
    lanes = std::bit_cast<Lanes>(each);
}

} // namespace flapscope
