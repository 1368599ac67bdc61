#include "batching/busy_world.h"

#include <array>
#include <glm/ext/matrix_transform.hpp>

namespace matc::test {
namespace {

constexpr float kBusyView = kRandomViewSide;
constexpr float kBusyReach = 2 * kBusyView;

bool isWithin(Node node, const Node& ancestor) {
    while (node && node != ancestor) node = node.parent();
    return static_cast<bool>(node);
}

}  // namespace

BusyWorld::BusyWorld(const Props& props, unsigned seed)
    : props_(props),
      dice_(seed),
      oddityOdds_(seed % 2 == 0 ? 200 : 12),
      hasPerspective_(seed % 3 == 2),
      cameras_(seed % 4 == 1 ? 2 : 1) {
    layers_ = {{}, scene.addNode(), scene.addNode()};
    layers_.push_back(scene.addNode(layers_[1]));
    layers_[2].setChildrenOrderedByY(true);
    for (int i = 0; i < 1100; ++i) spawn(somewhere());
    aimCameras();
}

glm::vec2 BusyWorld::somewhere() {
    return dice_.oneIn(3) ? corner_ + dice_.point(0, kBusyView)
                          : dice_.point(-kBusyReach, kBusyReach);
}

void BusyWorld::spawn(glm::vec2 position) {
    const Drawable node = addDrawable(dice_.among(layers_));
    node.setPosition(position);
    for (Node parent = node; dice_.oneIn(8);) {
        parent = addDrawable(parent);
        parent.setPosition(dice_.point(-25, 25));
        parent.setLocalZ(dice_.below(3) - 1);
    }
}

Drawable BusyWorld::addDrawable(const Node& parent) {
    Drawable node;
    if (dice_.oneIn(oddityOdds_)) {
        const MeshNode mesh = scene.addMesh({.mesh = dice_.among(props_.meshes),
                                             .material = dice_.among(props_.meshMaterials),
                                             .parent = parent});
        mesh.setPositionZ(dice_.between(-20, 20));
        mesh.setDrawnWithSprites(dice_.oneIn(4));
        node = mesh;
    } else if (dice_.oneIn(oddityOdds_)) {
        node = shapes_.emplace_back(scene.addDrawNode(parent));
        fill(shapes_.back());
    } else if (dice_.oneIn(2 * oddityOdds_)) {
        node = labels_.emplace_back(
            scene.addLabel({.font = props_.fonts[0], .text = "Go", .parent = parent}));
        changeLabel(labels_.back());
    } else {
        const Texture& texture = props_.textures[1 + dice_.below(2)];
        node = sprites_.emplace_back(scene.addSprite({.texture = texture, .parent = parent}));
        if (dice_.oneIn(oddityOdds_)) changeSprite(sprites_.back());
    }
    node.setColor(dice_.color() * 255.0F);
    node.setScale(dice_.between(0.8F, 1.6F));
    nodes_.push_back(node);
    return node;
}

void BusyWorld::fill(const DrawNode& shapes) {
    shapes.clear();
    // Now and then so many that it gets buffers of its own.
    for (int count = dice_.oneIn(12) ? 1100 : dice_.below(4); count > 0; --count) {
        const glm::vec2 middle = dice_.point(-12, 12);
        shapes.drawDot(middle, count < 4 ? 5 : 0.5F, dice_.color());
    }
}

void BusyWorld::play() {
    const int mood = dice_.below(16);
    if (mood == 0) burst();
    for (std::size_t i = 0, step = mood == 3 ? 2 : 16; mood >= 3 && i < sprites_.size();
         i += step) {
        if (sprites_[i]) animate(sprites_[i]);
    }
    for (int count = mood < 3 ? 0 : 1 + dice_.below(12); count > 0; --count) changeOne();
    if (dice_.oneIn(8)) {
        const Node& layer = layers_[1 + dice_.below(3)];
        layer.setPosition(dice_.point(-60, 60));
        layer.setRotation(dice_.oneIn(3) ? dice_.between(-30, 30) : 0);
        layer.setVisible(!dice_.oneIn(8));
        if (dice_.oneIn(4)) layer.setChildrenOrderedByY(!layer.childrenOrderedByY());
    }
    if (dice_.oneIn(4)) corner_ += dice_.point(-8, 8);
    if (dice_.oneIn(25)) corner_ = dice_.point(-kBusyReach, kBusyView);
    if (dice_.oneIn(15)) zoom_ = dice_.oneIn(2) ? 0.25F : 1;
    aimCameras();
}

void BusyWorld::aimCameras() {
    const glm::vec3 corner{corner_, 0};
    const glm::vec3 middle = corner + glm::vec3{kBusyView / 2, kBusyView / 2, 0};
    cameras_[0] = Camera::pixels(kBusyView / zoom_, kBusyView / zoom_);
    cameras_[0].view = glm::translate(glm::mat4(1), -corner);
    if (hasPerspective_) {
        const glm::vec3 eye = middle + glm::vec3{-30, -70, 160} / zoom_;
        cameras_[0] = Camera::perspective(50, 1, 20, 2000).lookingAt(eye, middle);
    }
    if (cameras_.size() == 1) return;
    cameras_[1] = Camera::pixels(kBusyView / 2, kBusyView / 2);
    cameras_[1].mask = 3;
    cameras_[1].viewport = PixelRect{0, 0, kRandomViewSide / 2, kRandomViewSide / 2};
}

/// The frames have one size, but lie in different parts of it, or beyond it.
void BusyWorld::animate(const Sprite& sprite) {
    sprite.setFrame({.rect = Rect{static_cast<float>(dice_.below(2)), 0, 3, 4},
                     .untrimmedSize = glm::vec2{24},
                     .offset = dice_.oneIn(20) ? dice_.point(-60, 60) : dice_.point(-10, 10)});
}

void BusyWorld::burst() {
    const int kind = dice_.below(4);
    const int odds = 1 + dice_.below(6);
    for (const Node& node : std::vector(nodes_)) {  // Some changes add to the list.
        if (!node || !dice_.oneIn(odds)) continue;
        if (kind <= 1) node.setPosition(glm::vec2(node.position()) + dice_.point(-5, 5));
        if (kind == 1) node.setLocalZ(static_cast<int>(-node.position().y));
        if (kind == 2) node.setVisible(!dice_.oneIn(3));
        if (kind == 3) {
            node.remove();
            spawn(somewhere());
        }
    }
}

void BusyWorld::changeOne() {
    const Node node = dice_.among(nodes_);
    const Sprite sprite = dice_.among(sprites_);
    const DrawNode shapes = shapes_.empty() ? DrawNode() : dice_.among(shapes_);
    const int kind = dice_.below(12);
    if (kind == 0) spawn(somewhere());
    if (kind == 2 && !labels_.empty()) {
        if (const Label label = dice_.among(labels_)) changeLabel(label);
    }
    if (kind == 1 && shapes) fill(shapes);
    if ((kind == 2 || kind == 3) && sprite) changeSprite(sprite);
    if (kind > 3 && node) changeNode(node);
}

void BusyWorld::changeNode(const Node& node) {
    switch (dice_.below(16)) {
        case 0: return node.remove();
        case 1: return node.setVisible(!node.visible());
        case 2: return node.setLocalZ(dice_.below(7) - 3);
        case 3: return node.setGlobalZ(static_cast<float>(dice_.below(3) - 1));
        case 4: return node.setCameraMask(1 + dice_.below(3));
        case 5: return node.setScale(dice_.between(-2, 6));
        case 6: return node.setRotation3D({dice_.point(-40, 40), dice_.between(0, 360)});
        case 7: return node.setSkew(dice_.point(-50, 50));
        case 8: return node.setAnchor(dice_.point(-4, 4));
        case 9:
            node.setCascadeOpacity(dice_.oneIn(2));
            return node.setOpacity(dice_.oneIn(2) ? 255 : 140);
        case 10:
            if (dice_.oneIn(2)) return node.setGroup({});
            return node.setGroup(Group{.scissor = PixelRect{10, 20, 130, 120}});
        case 11: {
            const Node parent = dice_.among(dice_.oneIn(2) ? layers_ : nodes_);
            if (!isWithin(parent, node)) node.setParent(parent ? parent : Node());
            return;
        }
        case 12: return changeClip(dice_.oneIn(4) ? layers_[1 + dice_.below(3)] : node);
        case 13: {
            const Node filtered = dice_.oneIn(6) ? layers_[1 + dice_.below(3)] : node;
            filtered.setFilters(std::vector(dice_.below(3), props_.spriteMaterials.front()));
            return;
        }
        default: return node.setPosition(somewhere());
    }
}

void BusyWorld::changeClip(const Node& node) {
    if (node.clip() && dice_.oneIn(2)) return node.setClip({});
    // It is among the nodes, so all that happens to those happens to shapes too.
    const Node shape = dice_.oneIn(2) ? addDrawable(node) : nodes_.emplace_back(scene.addSprite());
    shape.setContentSize(dice_.point(10, node.contentSize().x == 0 ? 600 : 30));
    node.setClip(shape, dice_.oneIn(3));
}

void BusyWorld::changeLabel(const Label& label) {
    switch (dice_.below(5)) {
        case 0: return label.setFont(dice_.among(props_.fonts));
        case 1:
            return label.setStyle(
                {.size = static_cast<float>(10 + 8 * dice_.below(4)), .width = 50});
        default: return label.setText(std::string("Level 7 of 90").substr(dice_.below(14)));
    }
}

void BusyWorld::changeSprite(const Sprite& sprite) {
    switch (dice_.below(11)) {
        case 0: return sprite.setTexture(dice_.among(props_.textures));
        case 1: return sprite.setFrame({.rect = Rect{1, 1, 4, 3}, .rotated = dice_.oneIn(2)});
        case 2: return sprite.setContentSize(dice_.point(4, 50));
        case 3: return sprite.setFlip(true, dice_.oneIn(2));
        case 4: return sprite.setBlend(dice_.oneIn(2) ? kBlendAdditive : kBlendPremultiplied);
        case 5: return sprite.setBatched(dice_.oneIn(2));
        case 6:
            sprite.setMaterial(dice_.among(props_.spriteMaterials));
            if (dice_.oneIn(2)) return sprite.resetUniform("u_tint");
            return sprite.setUniform("u_tint", dice_.color());
        case 7: return sprite.setSlice(dice_.oneIn(3) ? Borders{} : Borders{1, 2, 1, 0});
        case 8:
            sprite.setMaterial(props_.spriteMaterials.back());
            sprite.setUniform("u_outlineWidth", dice_.between(0, 3));
            return sprite.setPadding(static_cast<float>(dice_.below(2) * 4));
        default: {
            Triangles fan;
            for (std::uint32_t i = 0, count = 3 * dice_.below(5); i < count; ++i) {
                fan.vertices.push_back({{dice_.point(-15, 25), 0}, dice_.point(0, 1)});
                fan.indices.push_back(i);
            }
            return sprite.setTriangles(fan);
        }
    }
}

}  // namespace matc::test
