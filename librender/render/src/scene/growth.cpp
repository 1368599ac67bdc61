#include "scene/growth.h"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace matc::detail {

void askForLargePages([[maybe_unused]] std::span<std::byte> memory) {
#ifdef __linux__
    constexpr std::size_t kLargePage = std::size_t{2} << 20;
    void* start = memory.data();
    std::size_t bytes = memory.size();
    if (std::align(kLargePage, kLargePage, start, bytes) != nullptr)
        madvise(start, bytes / kLargePage * kLargePage, MADV_HUGEPAGE);
#endif
}

}  // namespace matc::detail
