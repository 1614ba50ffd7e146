#pragma once

#include "base/geometry.hpp"
#include "base/inline.hpp"

#include <glm/vec4.hpp>

namespace flapscope {

// Four floats that are worked on together. Each lane gets the bits that a float alone would.
#ifdef __GNUC__
using Lanes = float __attribute__((vector_size(16)));
using IntLanes = int __attribute__((vector_size(16)));

inline Lanes lesser(Lanes a, Lanes b) {
    return b < a ? b : a;
}
inline Lanes greater(Lanes a, Lanes b) {
    return a < b ? b : a;
}
inline IntLanes truncated(Lanes a) {
    return __builtin_convertvector(a, IntLanes);
}
/// All bits set in the lanes where it is true.
inline IntLanes isBelow(Lanes a, Lanes b) {
    return a < b;
}
inline IntLanes isAtMost(Lanes a, Lanes b) {
    return a <= b;
}
inline Lanes chosen(IntLanes condition, Lanes ifTrue, Lanes ifFalse) {
    return condition ? ifTrue : ifFalse;
}
#else
using Lanes = glm::vec4;
using IntLanes = glm::ivec4;

inline Lanes lesser(Lanes a, Lanes b) {
    return glm::min(a, b);
}
inline Lanes greater(Lanes a, Lanes b) {
    return glm::max(a, b);
}
inline IntLanes truncated(Lanes a) {
    return IntLanes(a);
}
inline IntLanes isBelow(Lanes a, Lanes b) {
    return -IntLanes(glm::lessThan(a, b));
}
inline IntLanes isAtMost(Lanes a, Lanes b) {
    return -IntLanes(glm::lessThanEqual(a, b));
}
inline Lanes chosen(IntLanes condition, Lanes ifTrue, Lanes ifFalse) {
    return glm::mix(ifFalse, ifTrue, glm::bvec4(condition));
}
#endif

inline Lanes allLanes(float value) {
    return Lanes{value, value, value, value};
}
inline Lanes lanesOf(Vec3 v) {
    return Lanes{v.x, v.y, v.z, 0};
}
inline float leastLane(Lanes a) {
    const Lanes pairs = lesser(a, Lanes{a[2], a[3], a[2], a[3]});
    return glm::min(pairs[0], pairs[1]);
}
inline int bitsOfAnyLane(IntLanes a) {
    const IntLanes pairs = a | IntLanes{a[2], a[3], a[2], a[3]};
    return pairs[0] | pairs[1];
}

/// Four vectors.
struct VectorLanes {
    Lanes x{}, y{}, z{};

    void set(std::size_t lane, Vec3 v) {
        x[static_cast<int>(lane)] = v.x;
        y[static_cast<int>(lane)] = v.y;
        z[static_cast<int>(lane)] = v.z;
    }
    [[nodiscard]] Lanes dot(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
    [[nodiscard]] Lanes dot(const VectorLanes& v) const { return x * v.x + y * v.y + z * v.z; }
};

} // namespace flapscope
