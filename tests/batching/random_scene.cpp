#include "batching/random_scene.h"

#include <array>

namespace matc::test {

RandomScene::RandomScene(const Props& props, unsigned seed) : props_(props), dice_(seed) {
    for (int count = 30 + dice_.below(60); count > 0; --count) add();
}

void RandomScene::change() {
    // Often only movement, which is what a renderer takes its shortest cut for.
    const int kinds = dice_.oneIn(2) ? 1 : 6;
    for (int count = 1 + dice_.below(8); count > 0; --count) {
        const Node node = dice_.among(nodes_);
        const Sprite sprite = sprites_.empty() ? Sprite() : dice_.among(sprites_);
        const int kind = dice_.below(kinds);
        if (kind == 0 && node) place(node);
        if (kind == 1 && node) restyle(node);
        if (kind == 2 && node) node.remove();
        if (kind == 3) add();
        if (kind == 4 && sprite) sprite.setTexture(dice_.among(props_.textures));
        if (kind == 5 && sprite) dress(sprite, props_.spriteMaterials);
    }
}

void RandomScene::add() {
    Node parent = !nodes_.empty() && dice_.oneIn(6) ? dice_.among(nodes_) : Node();
    if (!parent) parent = {};
    if (dice_.oneIn(meshOdds_)) {
        nodes_.push_back(addMesh(parent));
    } else if (dice_.oneIn(6)) {
        nodes_.push_back(addShapes(parent));
    } else {
        sprites_.push_back(addSprite(parent));
        nodes_.push_back(sprites_.back());
    }
    place(nodes_.back());
    if (dice_.oneIn(2)) restyle(nodes_.back());
}

SpriteFrame RandomScene::frameOf(const Texture& texture) {
    if (!texture) return {.rect = Rect{0, 0, 9, 6}};
    if (!dice_.oneIn(3)) return {};
    // It may reach past the texture's edges, where the wrap mode decides.
    const glm::vec2 corner{dice_.below(5) - 1, dice_.below(5) - 1};
    const glm::vec2 size{3 + dice_.below(8), 3 + dice_.below(8)};
    return {.rect = Rect{corner.x, corner.y, size.x, size.y}, .rotated = dice_.oneIn(3)};
}

Sprite RandomScene::addSprite(const Node& parent) {
    constexpr std::array kBlends{kBlendAdditive, kBlendOff, kBlendStraight,
                                 BlendFunc{BlendFactor::DstColor, BlendFactor::OneMinusSrcAlpha}};
    const Texture texture = dice_.among(props_.textures);
    const Sprite sprite =
        scene.addSprite({.texture = texture, .frame = frameOf(texture), .parent = parent});
    const int flips = dice_.below(4);
    sprite.setFlip((flips & 1) != 0, (flips & 2) != 0);
    if (dice_.oneIn(8)) sprite.setBlend(dice_.among(kBlends));
    if (dice_.oneIn(15)) {
        sprite.setTriangles(
            {{{{0, 0, 0}, {0, 1}}, {{12, 1, 0}, {1, 1}}, {{5, 9, 0}, {0.5, 0}, {255, 0, 0, 128}}},
             {0, 1, 2}});
    }
    if (dice_.oneIn(materialOdds_)) dress(sprite, props_.spriteMaterials);
    return sprite;
}

DrawNode RandomScene::addShapes(const Node& parent) {
    const DrawNode node = scene.addDrawNode(parent);
    node.setSmooth(dice_.oneIn(3));
    const std::array corners{dice_.point(-9, 9), dice_.point(-9, 9), dice_.point(-9, 9)};
    const std::array colors{dice_.color(), dice_.color(), dice_.color()};
    node.drawPolygon(corners, {colors[0], 0.5, colors[1]});
    node.drawSegment(corners[0], corners[1], dice_.between(0.5, 3), colors[2]);
    if (dice_.oneIn(6)) node.setBlend(kBlendAdditive);
    return node;
}

MeshNode RandomScene::addMesh(const Node& parent) {
    const MeshNode node = scene.addMesh({.mesh = dice_.among(props_.meshes),
                                         .texture = props_.textures[dice_.below(2)],
                                         .parent = parent});
    if (!dice_.oneIn(materialOdds_))
        node.setMaterial(props_.meshMaterials[0]);
    else
        dress(node, props_.meshMaterials);
    node.setRotation3D({dice_.point(-70, 70), 0});
    node.setPositionZ(dice_.between(-20, 20));
    node.setDrawnWithSprites(dice_.oneIn(10));
    return node;
}

void RandomScene::dress(const Drawable& node, const std::vector<LoadedMaterial>& materials) {
    node.setMaterial(dice_.among(materials));
    if (dice_.oneIn(3)) node.setUniform("u_tint", glm::vec4(0.5, dice_.below(2), 1, 1));
    node.setBatched(!dice_.oneIn(20));
}

void RandomScene::place(const Node& node) {
    const bool nested = static_cast<bool>(node.parent());
    node.setPosition(nested ? dice_.point(-10, 20) : dice_.point(-30, kRandomViewSide + 30));
    if (dice_.oneIn(2)) node.setRotation(dice_.between(-400, 400));
    const glm::vec2 scale = nested ? dice_.point(0.5, 1.2F) : dice_.point(0.6F, 4);
    node.setScale(dice_.oneIn(10) ? -scale.x : scale.x, scale.y);
    if (dice_.oneIn(10)) node.setSkew(dice_.point(-30, 30));
}

void RandomScene::restyle(const Node& node) {
    const Color color(dice_.color() * 255.0F);
    node.setColor(color);
    node.setOpacity(dice_.oneIn(3) ? color.a : 255);
    node.setCascadeOpacity(dice_.oneIn(2));
    node.setVisible(!dice_.oneIn(12));
    if (dice_.oneIn(3)) node.setLocalZ(dice_.below(5) - 2);
    if (dice_.oneIn(5)) node.setGlobalZ(static_cast<float>(dice_.below(5) - 2));
    if (dice_.oneIn(25)) node.setGroup(Group{.scissor = PixelRect{20, 30, 100, 90}});
}

}  // namespace matc::test
