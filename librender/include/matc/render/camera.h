#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <optional>

#include "matc/render/types.h"

namespace matc {

/// A plain value: any pair of matrices will do.
struct Camera {
    glm::mat4 view{1};
    glm::mat4 projection{1};
    /// It sees the nodes whose camera mask shares a bit with this.
    std::uint32_t mask = 1;
    /// The whole target when empty.
    std::optional<PixelRect> viewport{};

    /// One unit to a pixel, origin bottom left, y up; z from -1024 to 1024, larger nearer.
    [[nodiscard]] static Camera pixels(float width, float height);
    /// Looks down -z, with the origin in the middle of the view.
    [[nodiscard]] static Camera orthographic(float width, float height, float nearPlane,
                                             float farPlane);
    /// Looks down -z. The field of view is vertical, in degrees.
    [[nodiscard]] static Camera perspective(float fieldOfView, float aspect, float nearPlane,
                                            float farPlane);

    /// This camera, moved to `eye` and turned to `target`.
    [[nodiscard]] Camera lookingAt(const glm::vec3& eye, const glm::vec3& target,
                                   const glm::vec3& up = {0, 1, 0}) const;
};

}  // namespace matc
