#pragma once

#include <random>
#include <vector>

#include "batching/props.h"

namespace matc::test {

inline constexpr int kRandomViewSide = 160;

/// Random choices that are the same with every standard library.
class Dice {
public:
    explicit Dice(unsigned seed) : random_(seed) {}

    int below(int count) { return static_cast<int>(random_() % count); }
    bool oneIn(int count) { return below(count) == 0; }
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(below(1 << 20)) / (1 << 20);
    }
    glm::vec2 point(float low, float high) { return {between(low, high), between(low, high)}; }
    glm::vec4 color() { return {between(0, 1), between(0, 1), between(0, 1), between(0.3F, 1)}; }

    template <class List>
    auto among(const List& list) {
        return list[below(static_cast<int>(list.size()))];
    }

private:
    std::mt19937 random_;
};

/// Overlapping sprites, shapes and meshes. One seed always gives one scene, and one history of it.
class RandomScene {
public:
    RandomScene(const Props& props, unsigned seed);

    /// Adds, removes, moves or restyles a few nodes.
    void change();

    Scene scene;

private:
    void add();
    Sprite addSprite(const Node& parent);
    DrawNode addShapes(const Node& parent);
    MeshNode addMesh(const Node& parent);
    void dress(const Drawable& node, const std::vector<LoadedMaterial>& materials);
    void place(const Node& node);
    void restyle(const Node& node);
    SpriteFrame frameOf(const Texture& texture);

    const Props& props_;
    Dice dice_;
    /// Each scene leans its own way, so that some have long runs that can merge.
    int materialOdds_ = 1 + dice_.below(6);
    int meshOdds_ = 1 + dice_.below(8);
    std::vector<Node> nodes_;
    std::vector<Sprite> sprites_;
};

}  // namespace matc::test
