#include "preview/flight.h"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

namespace matc::tool {

Flight flightFrom(const Camera& camera) {
    const glm::mat4 world = glm::inverse(camera.view);
    const glm::vec3 back = glm::normalize(glm::vec3(world[2]));
    // Straight up or down, only the camera's own top tells which way it is turned.
    const glm::vec3 level = std::abs(back.y) < 0.9999F ? back : glm::vec3(world[1]) * -back.y;
    return {.position = world[3],
            .yaw = glm::degrees(std::atan2(level.x, level.z)),
            .pitch = glm::degrees(std::asin(std::clamp(-back.y, -1.0F, 1.0F)))};
}

glm::mat3 axesOf(const Flight& flight) {
    return glm::rotate(glm::rotate(glm::mat4(1), glm::radians(flight.yaw), {0, 1, 0}),
                       glm::radians(flight.pitch), {1, 0, 0});
}

Camera flown(Camera own, const Flight& flight, float reach) {
    own.view = glm::translate(glm::mat4(glm::transpose(axesOf(flight))), -flight.position);
    glm::mat4& lens = own.projection;
    if (!hasPerspective(own)) {
        lens = glm::scale(glm::mat4(1), {flight.zoom, flight.zoom, 1}) * lens;
        return own;
    }
    const float nearPlane = std::min(lens[3][2] / (lens[2][2] - 1), reach / 200);
    const float ownFar = lens[2][2] < -1 ? lens[3][2] / (lens[2][2] + 1) : 0;
    const float farPlane = std::max(ownFar, 20 * reach);
    lens[2][2] = (farPlane + nearPlane) / (nearPlane - farPlane);
    lens[3][2] = 2 * farPlane * nearPlane / (nearPlane - farPlane);
    return own;
}

}  // namespace matc::tool
