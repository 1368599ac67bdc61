#pragma once

#include <array>
#include <glm/mat3x3.hpp>
#include <vector>

#include "matc/render/camera.h"
#include "matc/render/texture.h"
#include "preview/guesses.h"
#include "preview/view.h"

// Where the camera and the lights stand for one frame.
namespace matc::tool {

struct Bounds {
    glm::vec3 center{0};
    float radius = 1;
    float bottom = -1;
    bool isFlat = false;    ///< It lies level, and is seen from higher up.
    bool isAround = false;  ///< It is seen from within, as a sky is.
    glm::vec2 turn{0};      ///< Degrees that are added to the orbit's yaw and pitch.
};

struct Lamp {
    glm::vec3 color{0};
    glm::vec3 position{0};
    glm::vec3 direction{0, 0, -1};
    float range = 1;
};

// The directional, the point and the spot light.
inline constexpr std::size_t kSun = 0;
inline constexpr std::size_t kBulb = 1;
inline constexpr std::size_t kSpot = 2;
using LampKinds = std::array<bool, 3>;

inline constexpr float kSpotInnerDegrees = 11;
inline constexpr float kSpotOuterDegrees = 19;

struct Shot {
    Camera camera{};
    glm::vec3 eye{0};
    glm::mat3 rays{1};  ///< The camera's right, up and forward, scaled to the edges of the view.
    Bounds bounds{};

    glm::vec3 ambient{0};
    std::array<Lamp, 3> lamps{};
    bool directionsPointAtLight = false;  ///< Of guessed uniforms.

    double seconds = 0;
    glm::vec2 resolution{1};
    Texture picture{};   ///< TestPicture::Own.
    Texture lightMap{};  ///< TestPicture::Light, unless that is white.
};

[[nodiscard]] Shot frameModel(const Bounds& bounds, const Orbit& orbit, glm::vec2 size);

/// One unit to a pixel. The bounds are where the sprite belongs; their radius is half its height.
[[nodiscard]] Shot frameSprite(glm::vec2 spriteSize, const Orbit& orbit, glm::vec2 size);

/// The first kind of light that the shaders read is the key light. The others are faint, so that a
/// shader that adds all three is not overexposed.
void placeLamps(Shot& shot, const Lighting& lighting, const LampKinds& read);

/// The components of one element of a uniform, for a mesh at `world`.
[[nodiscard]] std::vector<float> evaluate(const Quantity& quantity, const UniformType& type,
                                          const Shot& shot, const glm::mat4& world);

}  // namespace matc::tool
