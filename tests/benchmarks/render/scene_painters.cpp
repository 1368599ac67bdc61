#include <malloc.h>

#include <glm/ext/matrix_transform.hpp>

#include "render/matc_painter.h"

namespace matc::bench {
namespace {

double heapBytesBesidesGlBuffers() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) - glBufferBytes();
}

/// A workload through Scene's public interface. Its y runs up, where the workload's runs down.
class ScenePainter final : public MatcPainter {
public:
    ScenePainter(const Crowd& crowd, std::string_view material)
        : MatcPainter(crowd, false), crowd_(crowd), has_(crowd.workload()) {
        if (!material.empty()) material_ = renderer.loadMaterial(material).value();
        // The driver's one-time allocations are no cost of a sprite.
        Scene first;
        first.addSprite({.texture = textures[0], .material = material_});
        renderer.draw(first, camera_, options);
        heapBefore_ = heapBytesBesidesGlBuffers();

        if (has_.scroll == Scroll::Layer || has_.order == Order::KeptByY) layer_ = scene_.addNode();
        if (has_.order == Order::KeptByY) layer_.setChildrenOrderedByY(true);
        const std::vector<Node> leaves = addGroups();
        sprites_.reserve(crowd.start().size());
        for (std::size_t i = 0; i < crowd.start().size(); ++i) {
            sprites_.push_back(addSprite(i, has_.nested ? leaves[i / kGroupSize] : layer_));
            move(i, crowd.start()[i]);
            if (has_.reframed > 0) reframe(i, i % 4);
            if (has_.revalued > 0) flash(i, Crowd::flashOf(i, 0));
        }
        if (has_.shapes > 0) {
            shapes_ = scene_.addDrawNode();
            shapes_.setPosition({0, kViewHeight});
            shapes_.setScale(1, -1);
        }
    }

    /// The bytes include the application's handle to each sprite.
    std::map<std::string, double> counters() override {
        auto counters = MatcPainter::counters();
        counters["bytesEach"] =
            (heapBytesBesidesGlBuffers() - heapBefore_) / static_cast<double>(sprites_.size());
        return counters;
    }

    // The stage of Crowd::play().

    void move(std::size_t i, const Pose& pose) {
        place(sprites_[i], pose, spriteTop_);
        if (has_.order == Order::LocalZ) sprites_[i].setLocalZ(static_cast<int>(pose.y));
    }
    void replace(std::size_t i, const Pose& pose) {
        sprites_[i].remove();
        sprites_[i] = addSprite(i, layer_);
        move(i, pose);
    }
    void show(std::size_t i, bool shown) { sprites_[i].setVisible(shown); }
    void reframe(std::size_t i, std::size_t quarter) {
        const glm::vec2 corner = kCornerUvs[quarter] * kSpriteSide;
        sprites_[i].setFrame({.rect = Rect{corner.x, corner.y, kSpriteSide, kSpriteSide}});
    }
    void retexture(std::size_t i, std::size_t texture) {
        sprites_[i].setTexture(textures[texture]);
    }
    void flash(std::size_t i, std::uint8_t amount) {
        const float unseen = static_cast<float>(i % 4096) / 16384;  // So that few values are equal.
        sprites_[i].setUniform("u_flash", (static_cast<float>(amount) + unseen) / 255);
    }
    void unflash(std::size_t i) { sprites_[i].resetUniform("u_flash"); }
    void scrollTo(glm::vec2 corner) {
        if (has_.scroll == Scroll::Layer) {
            layer_.setPosition({-corner.x, corner.y});
        } else {
            camera_.view = glm::translate(glm::mat4(1), {-corner.x, corner.y, 0});
        }
    }
    void turnRoot(std::size_t root, float degrees) { roots_[root].setRotation(degrees); }
    void clearShapes() { shapes_.clear(); }
    void addShape(const Polygon& polygon) {
        shapes_.drawPolygon(std::span(polygon.corners).first(polygon.count),
                            {.fill = glm::vec4(glm::vec3(polygon.color) / 255.0F, 1)});
    }

private:
    static void place(const Node& node, const Pose& pose, float top) {
        node.setPosition({pose.x, top - pose.y});
        node.setRotation(pose.degrees);
    }

    /// Returns the last level.
    std::vector<Node> addGroups() {
        std::vector<Node> parents;
        for (const std::vector<Pose>& poses : crowd_.groups()) {
            std::vector<Node> level(poses.size());
            for (std::size_t i = 0; i < poses.size(); ++i) {
                level[i] = scene_.addNode(parents.empty() ? Node() : parents[i / kGroupSize]);
                place(level[i], poses[i], parents.empty() ? kViewHeight : 0);
            }
            if (parents.empty()) roots_ = level;
            parents = std::move(level);
        }
        return parents;
    }

    Sprite addSprite(std::size_t i, const Node& parent) {
        const Texture& texture = textures[i % textures.size()];
        Sprite sprite =
            scene_.addSprite({.texture = texture, .material = material_, .parent = parent});
        const glm::vec2 scale = has_.reframed > 0 ? glm::vec2(1) : scaleToSprite(texture);
        sprite.setScale(scale.x, scale.y);
        return sprite;
    }

    void draw(int frame) override {
        crowd_.play(frame, *this);
        renderer.draw(scene_, camera_, options);
    }

    const Crowd& crowd_;
    const Workload has_;
    const float spriteTop_ = has_.nested ? 0 : kViewHeight;
    LoadedMaterial material_;
    Camera camera_ = Camera::pixels(kViewWidth, kViewHeight);
    Scene scene_;
    Node layer_;
    std::vector<Node> roots_;
    std::vector<Sprite> sprites_;
    DrawNode shapes_;
    double heapBefore_ = 0;
};

class SceneCubePainter final : public MatcPainter {
public:
    explicit SceneCubePainter(const Crowd& crowd) : MatcPainter(crowd, true) {
        const auto corners = Cubes::corners();
        const auto indices = Cubes::indices();
        const MeshDesc mesh{.attributes = {{"a_position", 3, 0}, {"a_color", 3, sizeof(glm::vec3)}},
                            .stride = sizeof(Cubes::Corner),
                            .vertices = std::as_bytes(std::span(corners)),
                            .indices16 = indices};
        const MeshNodeDesc cube{.mesh = renderer.makeMesh(mesh).value(),
                                .material = renderer.loadMaterial("cube.material").value()};
        for (int i = 0; i < Cubes::kCount; ++i) cubes_.push_back(scene_.addMesh(cube));
    }

private:
    void draw(int frame) override {
        for (int i = 0; i < Cubes::kCount; ++i) {
            cubes_[i].setPosition3D(Cubes::position(i, frame));
            cubes_[i].setRotation3D({Cubes::kTilt, Cubes::turn(i, frame), 0});
        }
        renderer.draw(scene_, Camera{.projection = Cubes::projection()}, options);
    }

    Scene scene_;
    std::vector<MeshNode> cubes_;
};

}  // namespace

PainterPtr paintScene(const Crowd& crowd) {
    return std::make_unique<ScenePainter>(crowd,
                                          crowd.workload().wearsFlash ? "flash.material" : "");
}
PainterPtr paintSceneWithMaterial(const Crowd& crowd) {
    return std::make_unique<ScenePainter>(crowd, "sprite.material");
}
PainterPtr paintSceneCubes(const Crowd& crowd) { return std::make_unique<SceneCubePainter>(crowd); }

}  // namespace matc::bench
