#pragma once

#include <span>
#include <vector>

#include "batching/random_scene.h"

namespace matc::test {

/// A world many views wide, with enough nodes for every short cut of the renderer to come into
/// play, and a history of every operation on it. One seed always gives one history.
class BusyWorld {
public:
    BusyWorld(const Props& props, unsigned seed);

    /// A frame's changes: none, a few, or a burst; and perhaps a move of a camera or a layer.
    void play();
    [[nodiscard]] std::span<const Camera> cameras() const { return cameras_; }

    Scene scene;

private:
    /// Most often in view, where a mistake shows.
    [[nodiscard]] glm::vec2 somewhere();
    void spawn(glm::vec2 position);
    [[nodiscard]] Drawable addDrawable(const Node& parent);
    void changeOne();
    void changeNode(const Node& node);
    void changeClip(const Node& node);
    void changeSprite(const Sprite& sprite);
    void changeLabel(const Label& label);
    void fill(const DrawNode& shapes);
    void animate(const Sprite& sprite);
    void burst();
    void aimCameras();

    const Props& props_;
    Dice dice_;
    /// Half of the worlds are mostly plain sprites, which make long runs.
    int oddityOdds_;
    bool hasPerspective_;
    glm::vec2 corner_{0};
    float zoom_ = 1;
    std::vector<Camera> cameras_;
    std::vector<Node> layers_;
    std::vector<Node> nodes_;
    std::vector<Sprite> sprites_;
    std::vector<DrawNode> shapes_;
    std::vector<Label> labels_;
};

}  // namespace matc::test
