// What gives back the state of a node, of every kind.
#include <type_traits>

#include "scene/growth.h"
#include "scene/node_access.h"

namespace matc {
namespace detail {
namespace {

const Extras& extrasBehind(const Node& node) {
    const auto [scene, slot] = refer(node);
    return scene.readExtras(slot);
}

const Style& styleBehind(const Node& node) {
    const auto [scene, slot] = refer(node);
    return scene.styleOf(slot);
}

template <class Handle>
bool isOfKind(const NodeRef& node) {
    const NodeKind kind = node.pose().kind;
    const bool isLabel = node.scene.readExtras(node.slot).label != nullptr;
    if constexpr (std::is_same_v<Handle, Sprite>) return kind == NodeKind::Sprite && !isLabel;
    if constexpr (std::is_same_v<Handle, Label>) return isLabel;
    if constexpr (std::is_same_v<Handle, DrawNode>) return kind == NodeKind::Shapes;
    if constexpr (std::is_same_v<Handle, MeshNode>) return kind == NodeKind::Mesh;
    if constexpr (std::is_same_v<Handle, LightNode>) return kind == NodeKind::Light;
    return std::is_same_v<Handle, Node> || (kind >= NodeKind::Sprite && kind <= NodeKind::Mesh);
}

}  // namespace
}  // namespace detail

using detail::extrasBehind;
using detail::styleBehind;

template <class Handle>
Handle Node::as() const {
    return *this && detail::isOfKind<Handle>(detail::refer(*this))
               ? detail::handleOf<Handle>(scene_, slot_)
               : Handle{};
}

template Node Node::as() const;
template Drawable Node::as() const;
template Sprite Node::as() const;
template Label Node::as() const;
template DrawNode Node::as() const;
template MeshNode Node::as() const;
template LightNode Node::as() const;

void Node::setId(std::uint64_t id) const {
    if (id == this->id()) return;
    detail::growTo(slot_ + 1, scene_->ids);
    scene_->ids[slot_] = id;
}

std::uint64_t Node::id() const {
    const auto [scene, slot] = detail::refer(*this);
    return slot < scene.ids.size() ? scene.ids[slot] : 0;
}

std::optional<glm::vec2> Node::normalizedPosition() const {
    return extrasBehind(*this).normalizedPosition;
}

glm::vec2 Node::rotationSkew() const {
    return rotation().z + glm::vec2{0, extrasBehind(*this).rotationSkew};
}

glm::vec2 Node::skew() const { return extrasBehind(*this).skew; }

glm::mat4 Node::additionalTransform() const { return extrasBehind(*this).additional; }

bool Node::ignoreAnchorForPosition() const { return extrasBehind(*this).ignoresAnchor; }

std::uint32_t Node::cameraMask() const { return detail::refer(*this).links().cameraMask; }

std::optional<Group> Node::group() const { return extrasBehind(*this).group; }

std::uint8_t Node::opacity() const { return color().a; }

bool Node::cascadeColor() const { return detail::refer(*this).pose().cascadeColor; }

bool Node::cascadeOpacity() const { return detail::refer(*this).pose().cascadeOpacity; }

LoadedMaterial Drawable::material() const { return styleBehind(*this).material; }

std::optional<UniformValue> Drawable::uniform(std::string_view name) const {
    const detail::NodeRef node = detail::refer(*this);
    const detail::UniformKey key = detail::parseUniformKey(name);
    const detail::Style& style = styleBehind(*this);
    if (const auto* framing = detail::framingOf(style); framing && framing->isFrame(key.name))
        return std::nullopt;
    return node.scene.valuesOf(style).rows.find(node.scene.valueRows[node.slot], key);
}

bool Drawable::batched() const { return styleBehind(*this).batched; }

SpriteFrame Sprite::frame() const {
    const auto [scene, slot] = detail::refer(*this);
    const detail::Style& style = scene.styleOf(slot);
    if (style.sheet) return scene.shownFrames[slot]->second.frame;
    SpriteFrame frame = detail::frameOf(scene, slot);
    Rect& rect = *frame.rect;
    if (!style.texture) {
        // Nothing but its size remembers the frame of one white texel.
        const glm::vec2 scale = contentSize() * scene.options.contentScale / *frame.untrimmedSize;
        rect = {0, 0, scale.x, scale.y};
        *frame.untrimmedSize *= scale;
        frame.offset *= scale;
    }
    if (frame.untrimmedSize == glm::vec2{rect.width, rect.height}) frame.untrimmedSize.reset();
    if (rect == detail::rectOf({.rotated = frame.rotated}, style.textureSize)) frame.rect.reset();
    return frame;
}

LoadedSheet Sprite::sheet() const {
    return detail::Access::wrap<LoadedSheet>(styleBehind(*this).sheet);
}

std::string Sprite::frameName() const {
    const auto [scene, slot] = detail::refer(*this);
    return scene.styleOf(slot).sheet ? scene.shownFrames[slot]->first : std::string{};
}

glm::bvec2 Sprite::flip() const {
    const int orientation = detail::refer(*this).pose().orientation;
    return {(orientation & detail::kFlippedX) != 0, (orientation & detail::kFlippedY) != 0};
}

Borders Sprite::slice() const { return extrasBehind(*this).slice; }

float Sprite::padding() const { return extrasBehind(*this).padding; }

std::optional<BlendFunc> Sprite::blend() const { return styleBehind(*this).blend; }

Triangles Sprite::triangles() const { return extrasBehind(*this).triangles; }

bool DrawNode::smooth() const { return extrasBehind(*this).smooth; }

BlendFunc DrawNode::blend() const { return styleBehind(*this).blend.value_or(kBlendPremultiplied); }

Mesh MeshNode::mesh() const { return styleBehind(*this).mesh; }

Texture MeshNode::texture() const { return styleBehind(*this).texture; }

Texture MeshNode::normalMap() const { return styleBehind(*this).normalMap; }

std::vector<glm::mat4> MeshNode::joints() const { return extrasBehind(*this).joints; }

bool MeshNode::drawnWithSprites() const { return styleBehind(*this).withSprites; }

}  // namespace matc
