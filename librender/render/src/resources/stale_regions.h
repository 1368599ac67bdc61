#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "matc/render/types.h"

namespace matc::detail {

/// The parts of a picture that a copy of it has yet to follow.
class StaleRegions {
public:
    /// Many become the one around them all, since each costs a call.
    void add(PixelRect region) {
        if (std::ranges::find(regions_, region) != regions_.end()) return;
        if (regions_.size() == kMost) {
            for (const PixelRect& other : regions_) region = around(region, other);
            regions_.clear();
        }
        regions_.push_back(region);
    }

    [[nodiscard]] bool empty() const { return regions_.empty(); }

    template <class Upload>
    void flush(Upload upload) {
        for (const PixelRect& region : regions_) upload(region);
        regions_.clear();
    }

private:
    static constexpr std::size_t kMost = 16;

    static PixelRect around(const PixelRect& a, const PixelRect& b) {
        const int x = std::min(a.x, b.x);
        const int y = std::min(a.y, b.y);
        return {x, y, std::max(a.x + a.width, b.x + b.width) - x,
                std::max(a.y + a.height, b.y + b.height) - y};
    }

    std::vector<PixelRect> regions_;
};

}  // namespace matc::detail
