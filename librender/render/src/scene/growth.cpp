#include "scene/growth.h"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace matc::detail {

void askForLargePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    constexpr std::size_t kLargePage = std::size_t{2} << 20;
    if (std::align(kLargePage, kLargePage, memory, bytes) != nullptr)
        madvise(memory, bytes / kLargePage * kLargePage, MADV_HUGEPAGE);
#endif
}

}  // namespace matc::detail
