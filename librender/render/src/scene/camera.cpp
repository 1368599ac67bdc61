#include "matc/render/camera.h"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/trigonometric.hpp>

#include "matc/material/checked.h"

namespace matc {
namespace {

/// x, y, width and height of what a camera draws to, as fractions of the target from its bottom
/// left.
glm::dvec4 shareOfTarget(const Camera& camera) {
    if (!camera.viewport) return {0, 0, 1, 1};
    if (!camera.targetSize)
        throw UsageError{
            "a camera with a viewport needs its targetSize to place a point of the screen"};
    const auto [x, y, width, height] = *camera.viewport;
    const glm::dvec2 size{*camera.targetSize};
    if (std::min(width, height) <= 0 || std::min(size.x, size.y) <= 0) return {0, 0, 1, 1};
    return glm::dvec4{x, y, width, height} / glm::dvec4{size, size};
}

}  // namespace

Camera Camera::pixels(float width, float height) {
    return {.projection = glm::ortho(0.0f, width, 0.0f, height, -1024.0f, 1024.0f)};
}

Camera Camera::design(glm::vec2 size, glm::ivec2 targetSize, Scaling scaling) {
    if (std::min(size.x, size.y) <= 0 || !std::isfinite(size.x + size.y))
        throw UsageError{"a design resolution must be above 0"};
    Camera camera = pixels(size.x, size.y);
    const glm::ivec2 target = camera.targetSize.emplace(glm::max(targetSize, 0));
    if (scaling == Scaling::Stretch || target.x == 0 || target.y == 0) return camera;

    const glm::vec2 scale = glm::vec2{target} / size;
    if (scaling == Scaling::Fill) {
        const glm::vec2 zoom = std::max(scale.x, scale.y) / scale;
        camera.projection = glm::scale(glm::mat4{1}, {zoom, 1}) * camera.projection;
    } else {
        const glm::ivec2 shown =
            glm::max(glm::ivec2{glm::round(size * std::min(scale.x, scale.y))}, 1);
        camera.viewport =
            PixelRect{(target.x - shown.x) / 2, (target.y - shown.y) / 2, shown.x, shown.y};
    }
    return camera;
}

Camera Camera::orthographic(float width, float height, float nearPlane, float farPlane) {
    return {.projection =
                glm::ortho(-width / 2, width / 2, -height / 2, height / 2, nearPlane, farPlane)};
}

Camera Camera::perspective(float fieldOfView, float aspect, float nearPlane, float farPlane) {
    return {.projection = glm::perspective(glm::radians(fieldOfView), aspect, nearPlane, farPlane)};
}

Camera Camera::lookingAt(const glm::vec3& eye, const glm::vec3& target, const glm::vec3& up) const {
    Camera moved = *this;
    moved.view = glm::lookAt(eye, target, up);
    return moved;
}

Camera Camera::scrolled(glm::vec2 offset) const {
    Camera moved = *this;
    moved.view = glm::translate(view, {-offset, 0});
    return moved;
}

Ray Camera::rayAt(glm::vec2 point) const {
    const glm::dvec4 share = shareOfTarget(*this);
    const glm::dvec2 within =
        (glm::dvec2{point.x, 1.0 - point.y} - glm::dvec2{share}) / glm::dvec2{share.z, share.w};
    const glm::dmat4 toWorld = glm::inverse(glm::dmat4{projection} * glm::dmat4{view});
    const auto atDepth = [&](double depth) {
        const glm::dvec4 found = toWorld * glm::dvec4{within * 2.0 - 1.0, depth, 1};
        return glm::dvec3{found} / found.w;
    };
    // The far plane may be infinitely far.
    return {atDepth(-1), glm::normalize(atDepth(0) - atDepth(-1))};
}

glm::vec3 Camera::screenToWorld(glm::vec2 point, float z) const {
    const auto [origin, direction] = rayAt(point);
    return {glm::vec2{origin + direction * ((z - origin.z) / direction.z)}, z};
}

glm::vec2 Camera::worldToScreen(const glm::vec3& point) const {
    const glm::vec4 share{shareOfTarget(*this)};
    const glm::vec4 clip = projection * view * glm::vec4{point, 1};
    const glm::vec2 onTarget =
        glm::vec2{share} + (glm::vec2{clip} / clip.w + 1.0f) / 2.0f * glm::vec2{share.z, share.w};
    return {onTarget.x, 1 - onTarget.y};
}

}  // namespace matc
