#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <glm/ext/vector_uint3_sized.hpp>
#include <glm/mat4x4.hpp>
#include <glm/trigonometric.hpp>
#include <random>
#include <vector>

#include "image/image.h"

// What every contestant draws.
namespace matc::bench {

inline constexpr int kViewWidth = 1280;
inline constexpr int kViewHeight = 720;
inline constexpr glm::vec2 kViewSize{kViewWidth, kViewHeight};
inline constexpr float kSpriteSide = 8;
/// The frame at which the pictures are compared; the first is 0.
inline constexpr int kPictureFrame = 3;

/// The middle of a sprite, in pixels from the top left, and its clockwise turn.
struct Pose {
    float x;
    float y;
    float degrees;
};

enum class Order : std::uint8_t {
    Arrival,
    LocalZ,  ///< A sprite that moves is given its y, in whole pixels, as its z.
    KeptByY,
};

enum class Scroll : std::uint8_t { None, Camera, Layer };

/// What a game has, and what it does in each frame. A share is of `count`.
struct Workload {
    std::size_t count = 100'000;
    std::size_t textures = 1;  ///< At first, sprite i has texture i modulo this.
    bool wearsFlash = false;   ///< A user's material, whose u_flash takes away green and blue.
    Order order = Order::Arrival;

    double moving = 0;
    double replaced = 0;  ///< A share above 0 is at least one sprite.
    double blinking = 0;
    double reframed = 0;    ///< Each sprite shows a quarter of its texture.
    double retextured = 0;  ///< The textures have one size.
    double revalued = 0;    ///< Each sprite has its own flash, and these get a new one.
    double flashed = 0;     ///< These alone have a flash.

    Scroll scroll = Scroll::None;
    double inView = 1;
    std::size_t actors = 0;  ///< They follow the view, over the rest. One is replaced each frame.
    bool nested = false;     ///< In groups of kGroupSize, kGroupDepth deep, whose roots turn.
    std::size_t shapes = 0;  ///< Drawn anew in each frame, over the sprites.

    bool shakes = false;  ///< The camera moves by a pixel or two.

    bool onEs = false;  ///< librender is given an OpenGL ES context.
};

inline constexpr std::size_t kGroupSize = 10;
inline constexpr std::size_t kGroupDepth = 3;

struct Polygon {
    std::array<glm::vec2, 8> corners;
    std::size_t count;
    glm::u8vec3 color;
};

/// The sprites of a workload, and what happens to them. Actors come after the others.
class Crowd {
public:
    explicit Crowd(const Workload& workload);

    [[nodiscard]] const Workload& workload() const { return workload_; }
    /// Where they are nested, each is placed within group i / kGroupSize of the last level.
    [[nodiscard]] const std::vector<Pose>& start() const { return start_; }
    /// Level by level from the roots, each within group i / kGroupSize of the level before.
    [[nodiscard]] const std::vector<std::vector<Pose>>& groups() const { return groups_; }
    /// Translucent, with straight alpha.
    [[nodiscard]] const std::vector<Image>& textures() const { return textures_; }
    [[nodiscard]] glm::vec2 worldSize() const { return worldSize_; }
    [[nodiscard]] static std::uint8_t flashOf(std::size_t sprite, int frame) {
        return static_cast<std::uint8_t>(sprite * 37 + static_cast<std::size_t>(frame) * 11);
    }

    /// Calls `set(index, pose)` for each sprite that moves in this frame. None leaves the view.
    template <class Set>
    void move(int frame, Set set) const {
        const auto step = static_cast<float>(frame % 16);
        if (workload_.order == Order::Arrival) {
            pick(workload_.moving, frame, [&](std::size_t i) { set(i, stepped(i, step, 0.25F)); });
        } else {  // They pass one another.
            pick(workload_.moving, frame, [&](std::size_t i) {
                set(i, stepped(i, step, static_cast<float>(i % 7 + 1) * 0.125F));
            });
        }
    }

    /// Does all that happens in a frame to a stage, as ScenePainter is one.
    template <class Stage>
    void play(int frame, Stage& stage) const {
        const Workload& has = workload_;
        const auto turn = static_cast<std::size_t>(frame);
        move(frame, [&](std::size_t i, const Pose& pose) { stage.move(i, pose); });
        // Not by pick(), under which the sprite to be replaced would soon always be the oldest.
        std::minstd_rand random(turn * turn + 1);
        for (std::size_t left = countOf(has.replaced); left > 0; --left) {
            const std::size_t i = random() % has.count;
            stage.replace(i, stepped(i, 8, 0.25F));
        }
        if (frame > 0) pick(has.blinking / 2, frame - 1, [&](auto i) { stage.show(i, true); });
        pick(has.blinking / 2, frame, [&](std::size_t i) { stage.show(i, false); });
        pick(has.reframed, frame,
             [&](std::size_t i) { stage.reframe(i, (i + turn / 10 + 1) % 4); });
        pick(has.retextured, frame,
             [&](std::size_t i) { stage.retexture(i, (i + turn / 10 + 1) % has.textures); });
        pick(has.revalued, frame, [&](std::size_t i) { stage.flash(i, flashOf(i, frame + 1)); });
        if (frame > 0) pick(has.flashed, frame - 1, [&](std::size_t i) { stage.unflash(i); });
        pick(has.flashed, frame, [&](std::size_t i) { stage.flash(i, flashOf(i, frame)); });
        if (has.scroll != Scroll::None) playScroll(frame, stage);
        if (has.shakes) stage.scrollTo(glm::ivec2{frame % 3, frame % 2});
        for (std::size_t i = 0; has.nested && i < groups_[0].size(); ++i) {
            stage.turnRoot(i, groups_[0][i].degrees + static_cast<float>(frame % 360));
        }
        if (has.shapes > 0) stage.clearShapes();
        for (std::size_t i = 0; i < has.shapes; ++i) stage.addShape(shapeOf(i, frame));
    }

private:
    [[nodiscard]] std::size_t countOf(double share) const {
        const long count = std::lround(share * static_cast<double>(workload_.count));
        return share > 0 ? std::max(1L, count) : 0;
    }

    /// All in order, or a random share that differs from frame to frame.
    template <class Act>
    void pick(double share, int frame, Act act) const {
        const std::size_t all = workload_.count;
        if (share >= 1) {
            for (std::size_t i = 0; i < all; ++i) act(i);
        } else if (share > 0) {
            const std::size_t count = countOf(share);
            const std::size_t first = frame % (all / count) * count;
            for (std::size_t i = first; i < first + count; ++i) act(shuffled_[i]);
        }
    }

    template <class Stage>
    void playScroll(int frame, Stage& stage) const {
        const glm::vec2 corner = viewCorner(frame);
        stage.scrollTo(corner);
        for (std::size_t actor = 0; actor < workload_.actors; ++actor) {
            const std::size_t i = workload_.count + actor;
            const Pose inView = stepped(i, static_cast<float>(frame % 16), 0.25F);
            const Pose pose{inView.x + corner.x, inView.y + corner.y, inView.degrees};
            if (actor == frame % workload_.actors) {
                stage.replace(i, pose);
            } else {
                stage.move(i, pose);
            }
        }
    }

    [[nodiscard]] Pose stepped(std::size_t sprite, float step, float fall) const {
        const Pose& from = start_[sprite];
        return {from.x + step * 0.5F, from.y + step * fall, from.degrees + step * 3};
    }
    [[nodiscard]] glm::vec2 viewCorner(int frame) const;
    [[nodiscard]] Polygon shapeOf(std::size_t shape, int frame) const;

    Workload workload_;
    glm::vec2 worldSize_;
    std::vector<Pose> start_;
    std::vector<std::vector<Pose>> groups_;
    std::vector<std::uint32_t> shuffled_;
    std::vector<Image> textures_;
    std::vector<Polygon> shapes_;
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

/// Of Workload::wearsFlash, in the GLSL that the engines' games have.
extern const char* const kFlashVertexShader;
extern const char* const kFlashFragmentShader;

}  // namespace matc::bench
