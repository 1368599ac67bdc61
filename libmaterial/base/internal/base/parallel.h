#pragma once

#include <cstddef>
#include <functional>

namespace matc {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
inline constexpr bool kHasThreads = false;
#else
inline constexpr bool kHasThreads = true;
#endif

/// Calls `work` with each index below `count`, on every core. The first exception stops the rest
/// and is thrown again here.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace matc
