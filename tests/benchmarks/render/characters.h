#pragma once

#include <array>
#include <cstdint>
#include <glm/gtc/quaternion.hpp>
#include <string>
#include <vector>

#include "matc/render/camera.h"

namespace matc::bench {

/// A crowd of one creature: five arms of ten joints each, with a box on every joint. Its clip
/// moves, turns and scales every joint. Each of the crowd drifts, and is at a time of its own.
struct Characters {
    static constexpr int kCount = 200;
    static constexpr int kJoints = 50;
    static constexpr int kKeys = 31;
    static constexpr double kClipSeconds = 1;
    static constexpr double kFrameSeconds = 1.0 / 60;
    static constexpr float kAmbient = 0.3F;

    struct Corner {
        glm::vec3 position;
        glm::vec3 normal;
        glm::vec4 joints;
        glm::vec4 weights;
    };
    struct Key {
        glm::vec3 translation;
        glm::quat rotation;
        glm::vec3 scale;
    };

    Characters();

    /// An earlier joint, or -1.
    [[nodiscard]] static int parentOf(int joint) {
        return joint % 10 == 0 ? (joint == 0 ? -1 : 0) : joint - 1;
    }
    [[nodiscard]] static glm::vec3 position(int character, int frame);
    [[nodiscard]] static double startTime(int character) { return character * 0.0137; }
    [[nodiscard]] static glm::vec3 sunDirection() { return glm::normalize(glm::vec3(1, -2, -3)); }
    [[nodiscard]] static Camera camera();

    /// With the clip `wave`.
    [[nodiscard]] std::string glb() const;

    std::vector<Corner> corners;
    std::vector<std::uint16_t> indices;
    std::vector<float> times;
    std::vector<std::array<Key, kJoints>> keys;
    std::array<glm::mat4, kJoints> inverseBinds{};
};

}  // namespace matc::bench
