#include "matc/render/node.h"

#include <hwy/base.h>

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <ranges>
#include <utility>

#include "queue/batch_vertex.h"
#include "scene/draw_order.h"
#include "scene/node_access.h"

namespace matc {
namespace detail {

void throwStaleHandle(const Node& node) {
    throw UsageError{Access::scene(node) ? "the node was removed, or its scene is gone"
                                         : "the node handle is empty"};
}

Slot parentSlotIn(const SceneData& scene, const Node& parent) {
    if (!Access::scene(parent)) return kRoot;
    const NodeRef found = refer(parent);
    if (&found.scene != &scene) throw UsageError{"the parent is in another scene"};
    return found.slot;
}

namespace {

/// For a change to the parts of a transform that few nodes use.
Extras& elaborate(const NodeRef& node) {
    node.touch().elaborate = true;
    return node.extras();
}

// The rare parts of a setter are calls at its end, so that it need save no registers.

HWY_NOINLINE void followPosition(SceneData& scene, Slot slot) {
    if (scene.poses[slot].elaborate) scene.extras(slot).normalizedPosition.reset();
    scene.followHeight(slot);
}

HWY_NOINLINE void dropRotationSkew(SceneData& scene, Slot slot) {
    scene.extras(slot).rotationSkew = 0;
}

inline void moveTo(const NodeRef& node, glm::vec2 position) {
    Pose& pose = node.touch();
    pose.position.x = position.x;
    pose.position.y = position.y;
    if (pose.elaborate || pose.orderedByY) followPosition(node.scene, node.slot);
}

}  // namespace
}  // namespace detail

using detail::kRoot;
using detail::NodeRef;
using detail::refer;
using detail::Slot;

Node::operator bool() const noexcept { return detail::exists(*this); }

Node Node::parent() const {
    const auto [scene, slot] = refer(*this);
    const Slot parent = scene.parentOf(slot);
    return parent == kRoot ? Node{} : detail::handleOf(scene_, parent);
}

std::vector<Node> Node::children() const {
    const NodeRef node = refer(*this);
    const std::span<const Slot> unordered = node.scene.childrenOf(node.slot);
    std::vector<Slot> slots(unordered.begin(), unordered.end());
    std::ranges::sort(slots, {}, [&](Slot child) { return siblingRank(node.scene, child); });
    std::vector<Node> children;
    children.reserve(slots.size());
    for (const Slot child : slots) {
        if (node.scene.poses[child].kind >= detail::NodeKind::BeginGroup) continue;
        children.push_back(detail::handleOf(scene_, child));
    }
    return children;
}

void Node::setParent(const Node& parent) const {
    const auto [scene, slot] = refer(*this);
    const Slot parentSlot = detail::parentSlotIn(scene, parent);
    // A leaf is no one else's ancestor, which keeps building a deep chain linear.
    const bool isLeaf = scene.childrenOf(slot).empty();
    for (Slot at = parentSlot; at != kRoot; at = isLeaf ? kRoot : scene.parentOf(at)) {
        if (at == slot) throw UsageError{"a node cannot be its own ancestor"};
    }
    scene.attach(slot, parentSlot);
}

void Node::remove() const {
    const auto [scene, slot] = refer(*this);
    scene.remove(slot);
}

void Node::setPosition(glm::vec2 position) const { detail::moveTo(refer(*this), position); }

void Node::setPositionZ(float z) const { refer(*this).touch().position.z = z; }

void Node::setPosition3D(const glm::vec3& position) const {
    const NodeRef node = refer(*this);
    detail::moveTo(node, position);
    node.scene.poses[node.slot].position.z = position.z;
}

void Node::setNormalizedPosition(glm::vec2 fraction) const {
    const NodeRef node = refer(*this);
    detail::elaborate(node).normalizedPosition = fraction;
    node.scene.followParentSize(node.slot);
}

glm::vec3 Node::position() const { return refer(*this).pose().position; }

void Node::setRotation(float degrees) const {
    const auto [scene, slot] = refer(*this);
    detail::Pose& pose = scene.touch(slot);
    pose.rotation.z = degrees;
    if (pose.elaborate) detail::dropRotationSkew(scene, slot);
}

void Node::setRotationSkew(float x, float y) const {
    setRotation(x);
    if (x != y) detail::elaborate(refer(*this)).rotationSkew = y - x;
}

void Node::setRotation3D(const glm::vec3& degrees) const {
    const auto [scene, slot] = refer(*this);
    detail::Pose& pose = scene.touch(slot);
    pose.rotation = degrees;
    if (pose.elaborate) detail::dropRotationSkew(scene, slot);
}

glm::vec3 Node::rotation() const { return refer(*this).pose().rotation; }

void Node::setScale(float scale) const { setScale(scale, scale, scale); }

void Node::setScale(float x, float y, float z) const { refer(*this).touch().scale = {x, y, z}; }

glm::vec3 Node::scale() const { return refer(*this).pose().scale; }

void Node::setSkew(glm::vec2 degrees) const {
    const NodeRef node = refer(*this);
    if (node.pose().elaborate || degrees != glm::vec2{0}) detail::elaborate(node).skew = degrees;
}

void Node::setAdditionalTransform(const glm::mat4& transform) const {
    const NodeRef node = refer(*this);
    if (node.pose().elaborate || transform != glm::mat4{1}) {
        detail::elaborate(node).additional = glm::mat4{glm::mat4x3{transform}};
    }
}

void Node::setAnchor(glm::vec2 fraction) const {
    const NodeRef node = refer(*this);
    if (std::exchange(node.links().anchor, fraction) == fraction) return;
    node.touch(detail::kMoved | detail::kRestyled).pivot = fraction * node.pose().size;
}

glm::vec2 Node::anchor() const { return refer(*this).links().anchor; }

void Node::setIgnoreAnchorForPosition(bool ignore) const {
    const NodeRef node = refer(*this);
    if (node.pose().elaborate || ignore) detail::elaborate(node).ignoresAnchor = ignore;
}

void Node::setContentSize(glm::vec2 size) const {
    const auto [scene, slot] = refer(*this);
    scene.setContentSize(slot, size);
}

glm::vec2 Node::contentSize() const { return refer(*this).pose().size; }

glm::mat4 Node::nodeToParent() const {
    const auto [scene, slot] = refer(*this);
    return scene.nodeToParent(slot);
}

glm::mat4 Node::nodeToWorld() const {
    const auto [scene, slot] = refer(*this);
    glm::mat4 matrix{1};
    for (Slot at = slot; at != kRoot; at = scene.parentOf(at)) {
        matrix = scene.nodeToParent(at) * matrix;
    }
    return matrix;
}

glm::vec3 Node::toWorld(const glm::vec3& point) const {
    return nodeToWorld() * glm::vec4{point, 1};
}

glm::vec3 Node::fromWorld(const glm::vec3& point) const {
    return glm::inverse(nodeToWorld()) * glm::vec4{point, 1};
}

void Node::setVisible(bool visible) const {
    const auto [scene, slot] = refer(*this);
    scene.setHidden(slot, !visible);
}

bool Node::visible() const { return !refer(*this).pose().hidden; }

void Node::setLocalZ(int z) const {
    const auto [scene, slot] = refer(*this);
    scene.setLocalZ(slot, z);
}

int Node::localZ() const { return refer(*this).rank().localZ; }

void Node::setChildrenOrderedByY(bool ordered) const {
    const auto [scene, slot] = refer(*this);
    scene.setOrdersByY(slot, ordered);
}

bool Node::childrenOrderedByY() const {
    const NodeRef node = refer(*this);
    return node.pose().hasFamily && node.scene.families[node.rank().family].ordersByY;
}

void Node::setGlobalZ(float z) const {
    const NodeRef node = refer(*this);
    if (std::isnan(z)) throw UsageError{"a global z must be a number"};
    if (node.rank().globalZ == z) return;
    node.scene.requireIdle();
    node.touch(detail::kReordered);
    node.rank().globalZ = z;
}

float Node::globalZ() const { return refer(*this).rank().globalZ; }

void Node::setCameraMask(std::uint32_t mask) const {
    const auto [scene, slot] = refer(*this);
    scene.setCameraMask(slot, mask);
}

void Node::setGroup(const std::optional<Group>& group) const {
    const auto [scene, slot] = refer(*this);
    scene.setGroup(slot, group);
}

void Node::setColor(glm::u8vec3 color) const {
    Color& stored = refer(*this).touch().color;
    stored = {color, stored.a};
}

void Node::setOpacity(std::uint8_t opacity) const { refer(*this).touch().color.a = opacity; }

void Node::setCascadeColor(bool cascade) const { refer(*this).touch().cascadeColor = cascade; }

void Node::setCascadeOpacity(bool cascade) const { refer(*this).touch().cascadeOpacity = cascade; }

Color Node::color() const { return refer(*this).pose().color; }

Color Node::displayedColor() const {
    const auto [scene, slot] = refer(*this);
    std::vector<Slot> path;
    for (Slot at = slot; at != kRoot; at = scene.parentOf(at)) path.push_back(at);
    Color displayed{255};
    for (const Slot at : std::views::reverse(path)) {
        displayed = detail::multiplyColors(scene.poses[at].color,
                                           scene.cascaded(scene.parentOf(at), displayed));
    }
    return displayed;
}

void Drawable::setMaterial(const LoadedMaterial& material) const {
    refer(*this).setStyle(&detail::Style::material, material);
}

void Drawable::setUniform(std::string_view name, const UniformValue& value) const {
    const auto [scene, slot] = refer(*this);
    scene.setUniform(slot, name, &value);
}

void Drawable::resetUniform(std::string_view name) const {
    const auto [scene, slot] = refer(*this);
    scene.setUniform(slot, name, nullptr);
}

void Drawable::setBatched(bool batched) const {
    refer(*this).setStyle(&detail::Style::batched, batched);
}

}  // namespace matc
