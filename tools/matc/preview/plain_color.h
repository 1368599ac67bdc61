#pragma once

#include <cmath>
#include <cstdint>
#include <glm/vec3.hpp>
#include <span>

namespace matc::tool {

/// Whether every pixel has this colour, give or take rounding, whatever its alpha.
[[nodiscard]] inline bool isPlainColor(std::span<const std::uint8_t> rgba, const glm::vec3& color) {
    for (std::size_t at = 0; at < rgba.size(); ++at) {
        const int channel = static_cast<int>(at % 4);
        if (channel < 3 && std::abs(rgba[at] - color[channel] * 255) > 1) return false;
    }
    return true;
}

}  // namespace matc::tool
