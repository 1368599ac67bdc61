#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "matc/render/types.h"

// What a trial picture shows. `color` is the plain one that it was drawn on.
namespace matc::tool {

/// Whether every pixel has that colour, give or take rounding, whatever its alpha.
[[nodiscard]] bool isPlainColor(std::span<const std::uint8_t> rgba, const glm::vec3& color);

struct NanCount {
    std::size_t nan = 0;
    std::size_t sound = 0;  ///< Of the other pixels that were drawn.
};

/// From two pictures, one of them drawn with its faults marked.
[[nodiscard]] NanCount countNan(const Pixels& plain, const Pixels& marked, const glm::vec3& color);

/// Whether it differs visibly from the plain sprite, and is neither empty nor nearly all white.
[[nodiscard]] bool isEffect(const Pixels& picture, const Pixels& plain, const glm::vec3& color);

/// Of the pixels that were drawn, the share with two channels or more at their top.
[[nodiscard]] float burntShareOf(const Pixels& picture, const glm::vec3& color);

}  // namespace matc::tool
