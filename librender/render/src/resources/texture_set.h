#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "resources/surface.h"

namespace matc::detail {

/// The textures that the sprites of one draw call choose from, each on a unit of its own.
struct TextureSet {
    /// It is taken for as long as anyone but the set holds it.
    struct Seat {
        std::uint32_t unit = 0;
        TextureBinding binding{};
        std::weak_ptr<const Surface> alive{};
    };

    [[nodiscard]] static bool isTaken(const std::shared_ptr<Seat>& seat) {
        return seat.use_count() > 1 && !seat->alive.expired();
    }
    [[nodiscard]] bool hasSeveral() const { return std::ranges::count_if(seats, isTaken) > 1; }

    std::vector<std::shared_ptr<Seat>> seats{};  ///< By unit.
};

/// Null for a texture that is in no set.
using TextureSeat = std::shared_ptr<const TextureSet::Seat>;

}  // namespace matc::detail
