#include "matc/render/scene.h"

#include <cmath>
#include <tuple>

#include "render/font_data.h"
#include "scene/node_access.h"

namespace matc {
namespace detail {
namespace {

SceneData& requireScene(const std::shared_ptr<SceneData>& data) {
    if (!data) throw UsageError{"the Scene was moved from"};
    return *data;
}

template <class Handle>
Handle addToScene(const std::shared_ptr<SceneData>& data, const Style& style, const Node& parent) {
    SceneData& scene = requireScene(data);
    return handleOf<Handle>(data, scene.add(style, parentSlotIn(scene, parent)));
}

}  // namespace
}  // namespace detail

using detail::addToScene;

Scene::Scene(const SceneOptions& options) : data_(std::make_shared<detail::SceneData>(options)) {
    if (options.contentScale <= 0 || !std::isfinite(options.contentScale)) {
        throw UsageError{"the content scale must be above 0"};
    }
}

Scene::Scene(Scene&& from) noexcept = default;

Scene& Scene::operator=(Scene&& from) noexcept {
    Scene replaced{std::move(from)};
    std::swap(data_, replaced.data_);
    return *this;
}

Scene::~Scene() {
    if (data_) data_->destroy();
}

Node Scene::addNode(const Node& parent) { return addToScene<Node>(data_, {}, parent); }

Sprite Scene::addSprite(const SpriteDesc& desc) {
    auto sprite = addToScene<Sprite>(data_,
                                     {.kind = detail::NodeKind::Sprite,
                                      .texture = desc.texture,
                                      .textureSize = detail::sizeInTexels(desc.texture),
                                      .material = desc.material},
                                     desc.parent);
    sprite.setAnchor({0.5f, 0.5f});
    sprite.setTexture(desc.texture, desc.frame);
    sprite.setPosition(desc.position);
    return sprite;
}

Label Scene::addLabel(const LabelDesc& desc) {
    std::ignore = detail::requireFont(desc.font, desc.style);
    auto label = addToScene<Label>(
        data_, {.kind = detail::NodeKind::Sprite, .material = desc.material}, desc.parent);
    detail::refer(label).extras().label = std::make_unique<detail::LabelData>(
        detail::LabelData{.text = desc.text, .style = desc.style});
    label.setAnchor({0.5f, 0.5f});
    label.setFont(desc.font);
    label.setPosition(desc.position);
    return label;
}

DrawNode Scene::addDrawNode(const Node& parent) {
    return addToScene<DrawNode>(data_, {.kind = detail::NodeKind::Shapes}, parent);
}

MeshNode Scene::addMesh(const MeshNodeDesc& desc) {
    auto node = addToScene<MeshNode>(data_,
                                     {.kind = detail::NodeKind::Mesh,
                                      .texture = desc.texture,
                                      .material = desc.material,
                                      .mesh = desc.mesh},
                                     desc.parent);
    node.setPosition3D(desc.position);
    return node;
}

LightNode Scene::addLight(const Light& light, const Node& parent) {
    auto node = addToScene<LightNode>(data_, {.kind = detail::NodeKind::Light}, parent);
    node.setLight(light);
    return node;
}

Node Scene::addCallback(DrawCallback callback, const Node& parent) {
    if (!callback) throw UsageError{"the DrawCallback is empty"};
    auto node = addToScene<Node>(data_, {.kind = detail::NodeKind::Callback}, parent);
    detail::refer(node).extras().callback = std::move(callback);
    return node;
}

std::size_t Scene::size() const { return detail::requireScene(data_).size(); }

}  // namespace matc
