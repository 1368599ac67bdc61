#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <glm/mat4x4.hpp>
#include <glm/trigonometric.hpp>
#include <vector>

#include "image/image.h"

// What every contestant draws.
namespace matc::bench {

inline constexpr int kViewWidth = 1280;
inline constexpr int kViewHeight = 720;
inline constexpr float kSpriteSide = 8;
/// The frame at which the pictures are compared; the first is 0.
inline constexpr int kPictureFrame = 3;

enum class Motion : std::uint8_t { All, OnePercent, None };

struct Workload {
    std::size_t count = 100'000;
    std::size_t textures = 1;  ///< Sprite i has texture i modulo this.
    Motion motion = Motion::All;
};

/// The middle of a sprite, in pixels from the top left, and its clockwise turn.
struct Pose {
    float x;
    float y;
    float degrees;
};

/// The sprites of a workload, and how they move. None leaves the view.
class Crowd {
public:
    explicit Crowd(const Workload& workload);

    [[nodiscard]] const Workload& workload() const { return workload_; }
    [[nodiscard]] const std::vector<Pose>& start() const { return start_; }
    /// Translucent, with straight alpha, and each of another size.
    [[nodiscard]] const std::vector<Image>& textures() const { return textures_; }

    /// Calls `set(index, pose)` for each sprite that moves in this frame: all of them in order, or
    /// a random hundredth that differs from frame to frame.
    template <class Set>
    void move(int frame, Set set) const {
        const auto step = static_cast<float>(frame % 16);
        const auto poseOf = [&](std::size_t i) {
            const Pose& from = start_[i];
            return Pose{from.x + step * 0.5F, from.y + step * 0.25F, from.degrees + step * 3};
        };
        if (workload_.motion == Motion::All) {
            for (std::size_t i = 0, count = start_.size(); i < count; ++i) set(i, poseOf(i));
        } else if (workload_.motion == Motion::OnePercent) {
            const std::size_t count = start_.size() / 100;
            const std::size_t first = frame % 100 * count;
            for (std::size_t i = first; i < first + count; ++i)
                set(shuffled_[i], poseOf(shuffled_[i]));
        }
    }

private:
    Workload workload_;
    std::vector<Pose> start_;
    std::vector<std::uint32_t> shuffled_;
    std::vector<Image> textures_;
};

/// The corners of a texture and of cornersOf(), clockwise from the top left.
inline constexpr std::array<glm::vec2, 4> kCornerUvs{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
inline constexpr std::array<int, 6> kQuadIndices{0, 1, 2, 0, 2, 3};

[[nodiscard]] inline std::array<glm::vec2, 4> cornersOf(const Pose& pose) {
    const float angle = glm::radians(pose.degrees);
    const float c = std::cos(angle) * kSpriteSide / 2;
    const float s = std::sin(angle) * kSpriteSide / 2;
    return {{{pose.x - c + s, pose.y - s - c},
             {pose.x + c + s, pose.y + s - c},
             {pose.x + c - s, pose.y + s + c},
             {pose.x - c - s, pose.y - s + c}}};
}

/// A grid of 100 by 100 small cubes that drift and turn.
struct Cubes {
    static constexpr int kCount = 10'000;
    static constexpr float kTilt = 25;  ///< Degrees about x, before the turn about y.

    struct Corner {
        glm::vec3 position;
        glm::vec3 color;
    };
    static std::array<Corner, 8> corners();
    static std::array<std::uint16_t, 36> indices();

    static glm::mat4 projection();
    static glm::vec3 position(int cube, int frame) {
        const glm::ivec2 cell{cube % 100, cube / 100};
        return {cell.x * 12 + 40 + frame % 16, cell.y * 7 + 12, 0};
    }
    static float turn(int cube, int frame) { return static_cast<float>((cube + frame * 3) % 360); }

    static const char* const kVertexShader;
    static const char* const kFragmentShader;
};

/// A plain textured and tinted sprite, for the static buffer and as a custom material.
extern const char* const kSpriteVertexShader;
extern const char* const kSpriteFragmentShader;

}  // namespace matc::bench
