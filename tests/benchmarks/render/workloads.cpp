#include "render/workloads.h"

#include <algorithm>
#include <glm/ext/matrix_clip_space.hpp>
#include <iterator>
#include <numeric>
#include <random>

namespace matc::bench {
namespace {

constexpr std::array<glm::ivec2, 8> kTextureSizes{
    {{16, 16}, {24, 24}, {32, 16}, {8, 8}, {20, 28}, {64, 64}, {12, 12}, {48, 32}}};

/// A blob whose colours show if it is flipped, turned, or another's.
Image blobTexture(std::size_t index, glm::ivec2 size) {
    Image image{size.x, size.y};
    for (int i = 0; i < size.x * size.y; ++i) {
        const glm::vec2 at =
            (glm::vec2(glm::ivec2(i % size.x, i / size.x)) + 0.5F) / glm::vec2(size);
        const float alpha = std::clamp(1.6F - 3 * glm::length(at - 0.5F), 0.0F, 0.9F);
        for (const float channel : {at.x, at.y, static_cast<float>(index) / 7, alpha}) {
            image.pixels.push_back(static_cast<std::uint8_t>(channel * 255));
        }
    }
    return image;
}

Polygon regularPolygon(const Pose& pose, std::size_t index) {
    Polygon polygon{{}, index % 6 + 3, {index * 53, index * 29, 255 - index % 128}};
    for (std::size_t i = 0; i < polygon.count; ++i) {
        const float turns = static_cast<float>(i) / static_cast<float>(polygon.count);
        const float angle = glm::radians(pose.degrees + 360 * turns);
        polygon.corners.at(i) = {pose.x + 7 * std::cos(angle), pose.y + 7 * std::sin(angle)};
    }
    return polygon;
}

}  // namespace

Crowd::Crowd(const Workload& workload)
    : workload_(workload),
      worldSize_(kViewSize / static_cast<float>(std::sqrt(workload.inView))),
      shuffled_(workload.count) {
    std::mt19937 random(1);
    const auto scatter = [&](std::size_t count, glm::vec2 low, glm::vec2 high) {
        const auto between = [&](float from, float to) {
            return std::uniform_real_distribution(from, to)(random);
        };
        std::vector<Pose> poses(count);
        for (Pose& pose : poses)
            pose = {between(low.x, high.x), between(low.y, high.y), between(0, 360)};
        return poses;
    };
    if (workload.nested) {
        const std::size_t leaves = workload.count / kGroupSize;
        groups_ = {scatter(leaves / kGroupSize / kGroupSize, glm::vec2(140), kViewSize - 140.0F),
                   scatter(leaves / kGroupSize, glm::vec2(-50), glm::vec2(50)),
                   scatter(leaves, glm::vec2(-25), glm::vec2(25))};
        start_ = scatter(workload.count, glm::vec2(-15), glm::vec2(15));
    } else {
        start_ = scatter(workload.count, glm::vec2(8), worldSize_ - 16.0F);
    }
    std::ranges::copy(scatter(workload.actors, glm::vec2(8), kViewSize - 16.0F),
                      std::back_inserter(start_));
    for (const Pose& pose : scatter(workload.shapes, glm::vec2(8), kViewSize - 24.0F)) {
        shapes_.push_back(regularPolygon(pose, shapes_.size()));
    }
    std::iota(shuffled_.begin(), shuffled_.end(), 0U);
    std::ranges::shuffle(shuffled_, random);
    for (std::size_t i = 0; i < workload.textures; ++i) {
        textures_.push_back(blobTexture(i, kTextureSizes.at(workload.retextured > 0 ? 0 : i)));
    }
}

/// To and fro, at 4 and 2 pixels a frame.
glm::vec2 Crowd::viewCorner(int frame) const {
    const glm::ivec2 room = worldSize_ - kViewSize;
    return room - glm::abs(glm::ivec2(4, 2) * frame % (2 * room) - room);
}

Polygon Crowd::shapeOf(std::size_t shape, int frame) const {
    Polygon polygon = shapes_[shape];
    for (glm::vec2& corner : polygon.corners) corner += static_cast<float>(frame % 16);
    return polygon;
}

std::array<Cubes::Corner, 8> Cubes::corners() {
    std::array<Corner, 8> corners{};
    for (int i = 0; i < 8; ++i) {
        const glm::vec3 unit{i & 1, i >> 1 & 1, i >> 2};
        corners[i] = {unit * 4.0F - 2.0F, unit};
    }
    return corners;
}

std::array<std::uint16_t, 36> Cubes::indices() {
    return {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2,
            1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3};
}

glm::mat4 Cubes::projection() {
    return glm::ortho<float>(0, kViewWidth, 0, kViewHeight, -100, 100);
}

const char* const Cubes::kVertexShader = R"(#version 330 core
uniform mat4 u_matrix;
in vec4 a_position;
in vec3 a_color;
out vec3 v_color;
void main() {
    v_color = a_color;
    gl_Position = u_matrix * a_position;
})";

const char* const Cubes::kFragmentShader = R"(#version 330 core
in vec3 v_color;
out vec4 fragColor;
void main() { fragColor = vec4(v_color, 1.0); })";

const char* const kSpriteVertexShader = R"(#version 330 core
uniform mat4 u_matrix;
in vec4 a_position;
in vec4 a_color;
in vec2 a_texCoord;
out vec4 v_color;
out vec2 v_texCoord;
void main() {
    v_color = a_color;
    v_texCoord = a_texCoord;
    gl_Position = u_matrix * a_position;
})";

const char* const kSpriteFragmentShader = R"(#version 330 core
uniform sampler2D u_texture;
in vec4 v_color;
in vec2 v_texCoord;
out vec4 fragColor;
void main() { fragColor = texture(u_texture, v_texCoord) * v_color; })";

const char* const kFlashVertexShader = R"(
uniform mat4 u_matrix;
attribute vec4 a_position;
attribute vec4 a_color;
attribute vec2 a_texCoord;
varying vec4 v_color;
varying vec2 v_texCoord;
void main() {
    v_color = a_color;
    v_texCoord = a_texCoord;
    gl_Position = u_matrix * a_position;
})";

const char* const kFlashFragmentShader = R"(
#ifdef GL_ES
precision highp float;
#endif
uniform sampler2D u_texture;
uniform float u_flash;
varying vec4 v_color;
varying vec2 v_texCoord;
void main() {
    vec4 color = texture2D(u_texture, v_texCoord) * v_color;
    gl_FragColor = vec4(color.r, color.gb * (1.0 - u_flash), color.a);
})";

}  // namespace matc::bench
