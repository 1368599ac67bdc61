#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <optional>

#include "matc/render/types.h"

namespace matc {

/// How a design resolution meets a target of another shape.
enum class Scaling : std::uint8_t {
    Fit,      ///< All of it shows, in the middle, between bars.
    Fill,     ///< It covers the target, and what is left over is cut off evenly.
    Stretch,  ///< It covers the target, out of proportion.
};

struct Ray {
    glm::vec3 origin{0};
    /// Of length 1.
    glm::vec3 direction{0, 0, -1};
};

/// A plain value: any pair of matrices will do.
struct Camera {
    glm::mat4 view{1};
    glm::mat4 projection{1};
    /// It sees the nodes whose camera mask shares a bit with this.
    std::uint32_t mask = 1;
    /// The whole target when empty.
    std::optional<PixelRect> viewport{};
    /// In pixels: for a window, the size of its framebuffer, which may be 0. Drawing to an empty
    /// target with it does what glViewport would: from then on that target has this size, until the
    /// application sets another viewport or framebuffer.
    std::optional<glm::ivec2> targetSize{};

    /// One unit to a pixel, origin bottom left, y up; z from -1024 to 1024, larger nearer.
    [[nodiscard]] static Camera pixels(float width, float height);
    /// As pixels(size), scaled to a target of `targetSize`.
    [[nodiscard]] static Camera design(glm::vec2 size, glm::ivec2 targetSize,
                                       Scaling scaling = Scaling::Fit);
    /// Looks down -z, with the origin in the middle of the view.
    [[nodiscard]] static Camera orthographic(float width, float height, float nearPlane,
                                             float farPlane);
    /// Looks down -z. The field of view is vertical, in degrees.
    [[nodiscard]] static Camera perspective(float fieldOfView, float aspect, float nearPlane,
                                            float farPlane);

    /// This camera, moved to `eye` and turned to `target`.
    [[nodiscard]] Camera lookingAt(const glm::vec3& eye, const glm::vec3& target,
                                   const glm::vec3& up = {0, 1, 0}) const;

    /// This camera, moved by `offset` across the world.
    [[nodiscard]] Camera scrolled(glm::vec2 offset) const;

    // A point of the screen is a fraction of the target from its top left: a cursor's position over
    // its window's size, at any density. With a `viewport`, these need `targetSize` too.

    /// All that shows at `point`, from the near plane on.
    [[nodiscard]] Ray rayAt(glm::vec2 point) const;
    /// Where that line meets the world's plane of this `z`; not finite if it runs along the plane.
    [[nodiscard]] glm::vec3 screenToWorld(glm::vec2 point, float z = 0) const;
    [[nodiscard]] glm::vec2 worldToScreen(const glm::vec3& point) const;
};

}  // namespace matc
