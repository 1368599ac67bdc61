#include "preview/shot.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

namespace matc::tool {
namespace {

constexpr float kFieldOfView = 30;
constexpr float kFieldOfViewWithin = 70;
/// Half the shorter side of the picture, in radii of what is shown.
constexpr float kFrameRadii = 1.22F;
constexpr float kFlatFrameRadii = 1.06F;

glm::vec3 towards(float yawDegrees, float pitchDegrees) {
    const float yaw = glm::radians(yawDegrees);
    const float pitch = glm::radians(pitchDegrees);
    return {std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch)};
}

glm::mat4 matrixOf(const Quantity& quantity, const Camera& camera, const glm::mat4& world) {
    using enum Builtin;
    const auto forNormals = [](const glm::mat4& matrix) {
        return glm::mat4(glm::transpose(glm::inverse(glm::mat3(matrix))));
    };
    switch (quantity.builtin) {
        case World: return world;
        case View: return camera.view;
        case WorldView: return camera.view * world;
        case Projection: return camera.projection;
        case ViewProjection: return camera.projection * camera.view;
        case WorldViewProjection: return camera.projection * camera.view * world;
        case InverseTransposeWorldView: return forNormals(camera.view * world);
        case InverseTransposeWorld:
            return forNormals(quantity.inViewSpace ? camera.view * world : world);
        default: return glm::mat4(1);
    }
}

glm::vec4 vectorOf(const Quantity& quantity, const Shot& shot) {
    using enum Builtin;
    const glm::mat4 space = quantity.inViewSpace ? shot.camera.view : glm::mat4(1);
    const auto point = [&](const glm::vec3& at) { return space * glm::vec4(at, 1); };
    const auto way = [&](const glm::vec3& along) { return space * glm::vec4(along, 0); };
    const auto t = static_cast<float>(shot.seconds);
    const auto& lamps = shot.lamps;
    switch (quantity.builtin) {
        case Seconds: return glm::vec4(t);
        case CocosTime: return {t / 10, t, 2 * t, 4 * t};
        case CocosSinTime: return {t / 8, t / 4, t / 2, std::sin(t)};
        case CocosCosTime: return {t / 8, t / 4, t / 2, std::cos(t)};
        case Resolution: return {shot.resolution, shot.resolution};
        case CameraWorldPosition: return point(shot.eye);
        case AmbientColor: return {shot.ambient, 1};
        case DirectionalLightColor: return {lamps[kSun].color, 1};
        case DirectionalLightDirection:
            return way(lamps[kSun].direction) * (shot.directionsPointAtLight ? -1.0F : 1.0F);
        case PointLightColor: return {lamps[kBulb].color, 1};
        case PointLightPosition: return point(lamps[kBulb].position);
        case PointLightRangeInverse: return glm::vec4(1 / lamps[kBulb].range);
        case SpotLightColor: return {lamps[kSpot].color, 1};
        case SpotLightPosition: return point(lamps[kSpot].position);
        case SpotLightDirection: return way(lamps[kSpot].direction);
        case SpotLightRangeInverse: return glm::vec4(1 / lamps[kSpot].range);
        case SpotLightInnerAngleCos: return glm::vec4(std::cos(glm::radians(kSpotInnerDegrees)));
        case SpotLightOuterAngleCos: return glm::vec4(std::cos(glm::radians(kSpotOuterDegrees)));
        default: return glm::vec4(0);
    }
}

/// From the middle, and by default a little upwards.
Shot frameFromWithin(const Bounds& bounds, const Orbit& orbit, float aspect) {
    const float tangent = std::tan(glm::radians(kFieldOfViewWithin / 2)) / orbit.zoom;
    const glm::vec3 back = towards(orbit.yaw, std::clamp(orbit.pitch - 32, -89.0F, 89.0F));
    const glm::vec3 right = glm::normalize(glm::cross({0, 1, 0}, back));
    return {.camera = Camera::perspective(glm::degrees(2 * std::atan(tangent)), aspect,
                                          bounds.radius / 100, 4 * bounds.radius)
                          .lookingAt(bounds.center, bounds.center - back * bounds.radius),
            .eye = bounds.center,
            .rays = {right * tangent * aspect, glm::cross(back, right) * tangent, -back},
            .bounds = bounds};
}

}  // namespace

Shot frameModel(const Bounds& bounds, const Orbit& orbit, glm::vec2 size) {
    const float aspect = size.x / size.y;
    if (bounds.isAround) return frameFromWithin(bounds, orbit, aspect);
    const float tangent = std::tan(glm::radians(kFieldOfView / 2));
    const float halfHeight =
        bounds.radius * (bounds.isFlat ? kFlatFrameRadii : kFrameRadii) / std::min(aspect, 1.0F);
    const float distance = halfHeight / tangent / orbit.zoom;

    const float pitch =
        std::clamp(orbit.pitch + bounds.turn.y + (bounds.isFlat ? 24.0F : 0.0F), -89.0F, 89.0F);
    const glm::vec3 back = towards(orbit.yaw + bounds.turn.x, pitch);
    const glm::vec3 right = glm::normalize(glm::cross({0, 1, 0}, back));
    const glm::vec3 up = glm::cross(back, right);
    const glm::vec3 target = bounds.center - (right * orbit.pan.x + up * orbit.pan.y) * halfHeight;
    const glm::vec3 eye = target + back * distance;
    return {.camera = Camera::perspective(kFieldOfView, aspect, distance / 20,
                                          distance + 100 * bounds.radius)
                          .lookingAt(eye, target),
            .eye = eye,
            .rays = {right * tangent * aspect, up * tangent, -back},
            .bounds = bounds};
}

Shot frameSprite(glm::vec2 spriteSize, const Orbit& orbit, glm::vec2 size) {
    const glm::vec2 fit = size / spriteSize;
    const float halfHeight = 0.43F * std::min(fit.x, fit.y) * spriteSize.y * orbit.zoom;
    const glm::vec3 center(size / 2.0F + orbit.pan * orbit.zoom * size.y / 2.0F, 0);
    return {.camera = Camera::pixels(size.x, size.y),
            .eye = center + glm::vec3(0, 0, 4 * halfHeight),
            .rays = {{0.4F * size.x / size.y, 0, 0}, {0, 0.4F, 0}, {0, 0, -1}},
            .bounds = {.center = center, .radius = halfHeight}};
}

void placeLamps(Shot& shot, const Lighting& lighting, const LampKinds& read) {
    const glm::mat3 toWorld = glm::transpose(glm::mat3(shot.camera.view));
    const auto lamp = [&](float azimuth, float elevation, const glm::vec3& color) {
        const glm::vec3 from = toWorld * towards(azimuth, elevation);
        return Lamp{.color = color * lighting.intensity,
                    .position = shot.bounds.center + from * shot.bounds.radius * 4.0F,
                    .direction = -from,
                    .range = shot.bounds.radius * 30};
    };
    const Lamp key = lamp(lighting.azimuth, lighting.elevation, lighting.color);
    shot.ambient = lighting.ambient;
    shot.lamps[kSun] = key;
    shot.lamps[kBulb] = read[kSun] ? lamp(lighting.azimuth + 110, -8, {0.13F, 0.16F, 0.22F}) : key;
    shot.lamps[kSpot] =
        read[kSun] || read[kBulb] ? lamp(lighting.azimuth + 170, 35, lighting.color * 0.35F) : key;
}

std::vector<float> evaluate(const Quantity& quantity, const UniformType& type, const Shot& shot,
                            const glm::mat4& world) {
    const bool inverted = quantity.form == Quantity::Form::Inverse;
    glm::mat4 columns(0);
    if (type.columns > 1) {
        columns = matrixOf(quantity, shot.camera, world);
        if (inverted) columns = glm::inverse(columns);
    } else {
        const glm::vec4 vector = vectorOf(quantity, shot);
        columns[0] = inverted ? 1.0F / vector : vector;
        if (quantity.form == Quantity::Form::Half) columns[0] /= 2;
        if (quantity.form == Quantity::Form::Second) columns[0].x = vector.y;
    }
    std::vector<float> numbers;
    for (int column = 0; column < type.columns; ++column) {
        for (int row = 0; row < type.rows; ++row) numbers.push_back(columns[column][row]);
    }
    return numbers;
}

}  // namespace matc::tool
