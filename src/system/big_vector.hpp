#pragma once

#include "system/platform.hpp"

#include <new>
#include <utility>
#include <vector>

namespace flapscope {

/// For per-frame data, where touching fresh memory is much of the cost: asks for large pages, and leaves new
/// elements of a trivial type unset.
template <class T> struct BigAllocator {
    using value_type = T; // NOLINT(readability-identifier-naming): the standard's name.
    static constexpr std::size_t largePage = std::size_t{2} << 20U;

    BigAllocator() = default;
    template <class U> BigAllocator(const BigAllocator<U>& /*other*/) {}

    T* allocate(std::size_t count) {
        if (!isLarge(count)) return std::allocator<T>().allocate(count);
        const std::size_t size = (count * sizeof(T) + largePage - 1) / largePage * largePage;
        void* start = ::operator new (size, std::align_val_t{largePage});
        platform::preferLargePages(start, size);
        return static_cast<T*>(start);
    }
    void deallocate(T* start, std::size_t count) {
        if (!isLarge(count)) return std::allocator<T>().deallocate(start, count);
        ::operator delete (start, std::align_val_t{largePage});
    }
    template <class U> void construct(U* place) { ::new (static_cast<void*>(place)) U; }
    bool operator==(const BigAllocator& /*other*/) const { return true; }

private:
    static bool isLarge(std::size_t count) { return count * sizeof(T) >= largePage / 4; }
};

template <class T> using BigVector = std::vector<T, BigAllocator<T>>;

} // namespace flapscope
