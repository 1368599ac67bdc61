#pragma once

#include <cstdint>
#include <glm/ext/vector_float2.hpp>
#include <span>
#include <vector>

namespace matc {

/// Positive when the outline runs counter-clockwise.
[[nodiscard]] double signedArea(std::span<const glm::vec2> outline);

/// Indices of triangles that cover a counter-clockwise outline of three or more points once.
/// It may touch itself. If it crosses itself, they are still valid indices.
[[nodiscard]] std::vector<std::uint32_t> triangulate(std::span<const glm::vec2> outline);

}  // namespace matc
