#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>

#include "scene/node_records.h"

namespace matc::detail {

/// Where something lies in a Frustum.
enum class Sight : std::uint8_t { Outside, Doubtful, Inside };

/// The left, right, bottom and top planes of a view, one to a lane: ax + by + cz + d >= 0 within.
/// By default, everything is within.
struct Frustum {
    glm::vec4 a{0};
    glm::vec4 b{0};
    glm::vec4 c{0};
    glm::vec4 d{1};

    [[nodiscard]] static Frustum of(const glm::mat4& viewProjection) {
        const auto planesOf = [&](int index) {
            const glm::vec4& column = viewProjection[index];
            return column.w + glm::vec4{column.x, -column.x, column.y, -column.y};
        };
        return {planesOf(0), planesOf(1), planesOf(2), planesOf(3)};
    }

    /// The same planes, in the space of a node.
    [[nodiscard]] Frustum within(const World& world) const {
        const auto along = [&](const glm::vec3& v) { return a * v.x + b * v.y + c * v.z; };
        return {along(world.x), along(world.y), along(world.z), along(world.origin) + d};
    }

    bool operator==(const Frustum&) const = default;
};

}  // namespace matc::detail
