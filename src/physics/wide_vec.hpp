#pragma once

#include "physics/lanes.hpp"

namespace flapscope {

/// A Vec3 that stays in one register. Each operation gives the bits that Vec3's would. The last lane means nothing.
struct WideVec {
    Lanes lanes{};

    WideVec() = default;
    explicit WideVec(Lanes all) : lanes(all) {}
    WideVec(float x, float y, float z) : lanes{x, y, z, 0} {}
    WideVec(Vec3 v) : WideVec(v.x, v.y, v.z) {}
    operator Vec3() const { return {lanes[0], lanes[1], lanes[2]}; }

    friend WideVec operator+(WideVec a, WideVec b) { return WideVec(a.lanes + b.lanes); }
    friend WideVec operator-(WideVec a, WideVec b) { return WideVec(a.lanes - b.lanes); }
    friend WideVec operator*(WideVec a, float factor) { return WideVec(a.lanes * Lanes(factor)); }
    friend bool operator==(WideVec a, WideVec b) { return (isEqual(a.lanes, b.lanes) & 7) == 7; }
};

/// Four vectors.
struct VectorLanes {
    Lanes x{}, y{}, z{};

    static VectorLanes repeating(WideVec v) { return {spread<0>(v.lanes), spread<1>(v.lanes), spread<2>(v.lanes)}; }
    /// The first three of them.
    static VectorLanes of(Lanes a, Lanes b, Lanes c) {
        const Lanes xy = shuffled<0, 1, 0, 1>(a, b);
        const Lanes zz = shuffled<2, 2, 2, 2>(a, b);
        return {shuffled<0, 2, 0, 0>(xy, c), shuffled<1, 3, 1, 1>(xy, c), shuffled<0, 2, 2, 2>(zz, c)};
    }
    void set(std::size_t lane, Vec3 v) {
        setLane(x, lane, v.x);
        setLane(y, lane, v.y);
        setLane(z, lane, v.z);
    }
    VectorLanes operator-(const VectorLanes& v) const { return {x - v.x, y - v.y, z - v.z}; }
    [[nodiscard]] Lanes dot(WideVec v) const { return dot(repeating(v)); }
    [[nodiscard]] Lanes dot(const VectorLanes& v) const { return x * v.x + y * v.y + z * v.z; }
};

} // namespace flapscope
