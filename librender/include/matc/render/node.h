#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <glm/mat4x4.hpp>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "matc/render/loaded_material.h"
#include "matc/render/texture.h"
#include "matc/render/types.h"

namespace matc {

namespace detail {
class SceneData;
}

class Sprite;
class Label;
class DrawNode;
class MeshNode;
class LightNode;

/// Makes a node and its descendants a queue of their own, drawn as one at the node's place.
struct Group {
    /// Where they are drawn, with the same camera; the enclosing target when empty.
    RenderTarget target{};
    /// Clears `target` to this colour first, with its depth and stencil.
    std::optional<glm::vec4> clearColor{};
    /// They are cut to this, and to the enclosing scissors of the same target.
    std::optional<PixelRect> scissor{};
};

/// A checked handle to a node of a Scene. Copies name the same node. Using one that is empty, or
/// whose node or scene is gone, throws UsageError. Angles are degrees.
///
/// Node to parent = translate(position) * rotation * scale * skew * translate(-anchor * content
/// size) * additional transform.
class Node {
public:
    Node() = default;

    /// Whether the node exists.
    explicit operator bool() const noexcept;
    bool operator==(const Node&) const = default;
    /// An order for maps, which lasts after the node is gone.
    std::strong_ordering operator<=>(const Node&) const = default;

    /// This node as a Drawable, Sprite, Label, DrawNode, MeshNode or LightNode; empty if it is
    /// none, or if this handle is empty.
    template <class Handle>
    [[nodiscard]] Handle as() const;
    /// The application's own number; 0 at first.
    void setId(std::uint64_t id) const;
    [[nodiscard]] std::uint64_t id() const;

    /// Empty for a node at the top of its scene.
    [[nodiscard]] Node parent() const;
    /// In the order that setLocalZ() and setChildrenOrderedByY() give them.
    [[nodiscard]] std::vector<Node> children() const;
    /// Makes this the newest child of `parent`, or of the scene's top if `parent` is empty.
    void setParent(const Node& parent) const;
    /// Destroys the node and its descendants.
    void remove() const;

    /// Where the anchor sits in the parent's space.
    void setPosition(glm::vec2 position) const;
    void setPositionZ(float z) const;
    void setPosition3D(const glm::vec3& position) const;
    /// A fraction of the parent's content size, followed until the position is set again.
    void setNormalizedPosition(glm::vec2 fraction) const;
    [[nodiscard]] glm::vec3 position() const;
    [[nodiscard]] std::optional<glm::vec2> normalizedPosition() const;

    /// Clockwise, about z.
    void setRotation(float degrees) const;
    /// Turns the y axis by `x` and the x axis by `y`, both clockwise.
    void setRotationSkew(float x, float y) const;
    /// About x, then y (both counter-clockwise), then z (as setRotation).
    void setRotation3D(const glm::vec3& degrees) const;
    [[nodiscard]] glm::vec3 rotation() const;
    [[nodiscard]] glm::vec2 rotationSkew() const;

    void setScale(float scale) const;
    void setScale(float x, float y, float z = 1) const;
    [[nodiscard]] glm::vec3 scale() const;
    /// x += tan(skew.x) y and y += tan(skew.y) x, in one step.
    void setSkew(glm::vec2 degrees) const;
    [[nodiscard]] glm::vec2 skew() const;
    /// An affine matrix: its bottom row is taken to be (0, 0, 0, 1).
    void setAdditionalTransform(const glm::mat4& transform) const;
    [[nodiscard]] glm::mat4 additionalTransform() const;

    /// A fraction of the content size. At first the middle for a sprite, else (0, 0).
    void setAnchor(glm::vec2 fraction) const;
    [[nodiscard]] glm::vec2 anchor() const;
    /// Makes the position that of the bottom left corner; the node still turns about its anchor.
    void setIgnoreAnchorForPosition(bool ignore) const;
    [[nodiscard]] bool ignoreAnchorForPosition() const;
    /// A sprite's picture stretches with it, until its frame is set again.
    void setContentSize(glm::vec2 size) const;
    [[nodiscard]] glm::vec2 contentSize() const;

    [[nodiscard]] glm::mat4 nodeToParent() const;
    [[nodiscard]] glm::mat4 nodeToWorld() const;
    [[nodiscard]] glm::vec3 toWorld(const glm::vec3& point) const;
    [[nodiscard]] glm::vec3 fromWorld(const glm::vec3& point) const;
    /// The world x and y that it and its visible descendants draw on; no size if they draw nothing.
    [[nodiscard]] Rect bounds() const;

    /// False hides the descendants too.
    void setVisible(bool visible) const;
    [[nodiscard]] bool visible() const;
    /// Orders siblings, those below 0 before their parent. Equals keep their order of arrival, and
    /// a node whose value changes arrives anew.
    void setLocalZ(int z) const;
    [[nodiscard]] int localZ() const;
    /// Keeps children of equal local z ordered by the y of their positions, the highest first, so
    /// that what stands lower on the screen is drawn in front. Equals keep their order of arrival.
    void setChildrenOrderedByY(bool ordered) const;
    [[nodiscard]] bool childrenOrderedByY() const;
    /// Orders the whole scene, ahead of local z. Children do not inherit it.
    void setGlobalZ(float z) const;
    [[nodiscard]] float globalZ() const;
    /// Which cameras see this node; 1 at first. Children do not inherit it.
    void setCameraMask(std::uint32_t mask) const;
    [[nodiscard]] std::uint32_t cameraMask() const;
    void setGroup(const std::optional<Group>& group) const;
    [[nodiscard]] std::optional<Group> group() const;

    // A clip or a filter makes the node a queue of its own, as a Group does.

    /// The node and its descendants show only where `shape` and its descendants are more than half
    /// opaque or, if `inverted`, only where they are not. `shape` becomes a child. While it clips,
    /// it is not drawn, counts for every camera, and takes no opacity from above. An empty one, or
    /// its removal, ends the clip.
    void setClip(const Node& shape, bool inverted = false) const;
    [[nodiscard]] Node clip() const;
    [[nodiscard]] bool clipInverted() const;
    /// The node and its descendants are drawn to a picture of the viewport, which each material in
    /// turn reads as a sprite's texture and redraws. The node's clip cuts the result.
    void setFilters(const std::vector<LoadedMaterial>& filters) const;
    [[nodiscard]] std::vector<LoadedMaterial> filters() const;
    /// As Drawable::setUniform, for the filter of this index, until the filters are set again.
    void setFilterUniform(std::size_t filter, std::string_view name,
                          const UniformValue& value) const;
    [[nodiscard]] std::optional<UniformValue> filterUniform(std::size_t filter,
                                                            std::string_view name) const;

    void setColor(glm::u8vec3 color) const;
    void setOpacity(std::uint8_t opacity) const;
    [[nodiscard]] std::uint8_t opacity() const;
    /// Whether the children's colour, or opacity, is multiplied by this node's.
    void setCascadeColor(bool cascade) const;
    void setCascadeOpacity(bool cascade) const;
    [[nodiscard]] bool cascadeColor() const;
    [[nodiscard]] bool cascadeOpacity() const;
    /// The node's own colour and opacity.
    [[nodiscard]] Color color() const;
    /// The same, after what cascades from above.
    [[nodiscard]] Color displayedColor() const;

private:
    friend struct detail::Access;
    friend struct std::hash<Node>;
    std::shared_ptr<detail::SceneData> scene_;
    std::uint32_t slot_ = 0;
    std::uint32_t generation_ = 0;
};

/// A node that is drawn with a material.
class Drawable : public Node {
public:
    /// Empty restores the built-in look.
    void setMaterial(const LoadedMaterial& material) const;
    [[nodiscard]] LoadedMaterial material() const;
    /// Gives `name` or `name[index]` a value for this node alone, over the material's and the
    /// renderer's. Nodes with different numbers still share a draw call.
    void setUniform(std::string_view name, const UniformValue& value) const;
    void resetUniform(std::string_view name) const;
    /// The node's own value, if it has one.
    [[nodiscard]] std::optional<UniformValue> uniform(std::string_view name) const;
    /// False gives the node draw calls of its own.
    void setBatched(bool batched) const;
    [[nodiscard]] bool batched() const;
};

}  // namespace matc

template <>
struct std::hash<matc::Node> {
    std::size_t operator()(const matc::Node& node) const noexcept {
        return std::hash<const void*>{}(node.scene_.get()) ^
               std::hash<std::uint64_t>{}(std::uint64_t{node.generation_} << 32 | node.slot_);
    }
};
template <>
struct std::hash<matc::Drawable> : std::hash<matc::Node> {};
template <>
struct std::hash<matc::Sprite> : std::hash<matc::Node> {};
template <>
struct std::hash<matc::Label> : std::hash<matc::Node> {};
template <>
struct std::hash<matc::DrawNode> : std::hash<matc::Node> {};
template <>
struct std::hash<matc::MeshNode> : std::hash<matc::Node> {};
template <>
struct std::hash<matc::LightNode> : std::hash<matc::Node> {};
