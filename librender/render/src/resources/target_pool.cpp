#include "resources/target_pool.h"

#include <algorithm>
#include <utility>

namespace matc::detail {

TargetData* TargetPool::borrow(gl::Device& device, const TargetOptions& options) {
    if (isExhausted()) return nullptr;
    auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
        const TargetOptions& own = entry.options;
        return !entry.isLent && own.width == options.width && own.height == options.height &&
               own.depthStencil == options.depthStencil && own.samples == options.samples;
    });
    if (found == entries_.end()) {
        if (std::max(options.width, options.height) > device.limits().targetSize) return nullptr;
        makeRoom();
        found = entries_.insert(entries_.end(),
                                {std::make_unique<TargetData>(owner_, options), options});
    }
    found->lastDraw = draws_;
    found->isLent = static_cast<bool>(found->target->framebuffer(device));
    return found->isLent ? found->target.get() : nullptr;
}

void TargetPool::giveBack(const TargetData* target) {
    for (Entry& entry : entries_) entry.isLent = entry.isLent && entry.target.get() != target;
}

bool TargetPool::isExhausted() const {
    return std::cmp_greater_equal(std::ranges::count_if(entries_, &Entry::isLent), kMostLent);
}

void TargetPool::nextDraw() {
    ++draws_;
    std::erase_if(entries_,
                  [&](const Entry& entry) { return draws_ - entry.lastDraw > kDrawsKept; });
    for (Entry& entry : entries_) entry.isLent = false;
}

void TargetPool::makeRoom() {
    const auto isIdle = [&](const Entry& entry) { return entry.lastDraw != draws_; };
    auto idle = static_cast<std::size_t>(std::ranges::count_if(entries_, isIdle));
    for (; idle > kMostIdle; --idle)
        entries_.erase(std::ranges::min_element(entries_, {}, &Entry::lastDraw));
}

}  // namespace matc::detail
