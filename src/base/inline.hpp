#pragma once

/// For the small accessors that run for every frame. Left to itself the compiler calls them, and returning a
/// std::optional through memory then costs more than the work.
#ifdef _MSC_VER
#define FLAPSCOPE_INLINE __forceinline
#else
#define FLAPSCOPE_INLINE inline __attribute__((always_inline))
#endif
