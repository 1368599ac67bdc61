#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "matc/render/camera.h"
#include "matc/render/draw_node.h"
#include "matc/render/label.h"
#include "matc/render/mesh_node.h"
#include "matc/render/sprite.h"

namespace matc {

struct SceneOptions {
    /// Texels to a unit: 2 for artwork at double resolution.
    float contentScale = 1;
    /// Samples half a texel inside each sprite's rect, so that its neighbours never bleed in.
    bool halfTexelInset = false;
};

/// The application's own OpenGL calls, at a node's place in the order. It finds the target bound
/// and the rest of the state at OpenGL's defaults. It must not change the scene or use the
/// Renderer.
using DrawCallback = std::function<void(const glm::mat4& nodeToWorld, const Camera& camera)>;

/// A tree of nodes, which is drawn in five groups: global z below 0, opaque meshes, transparent
/// meshes, the rest of global z 0, and global z above 0. It needs no OpenGL context.
/// A new node is the newest child of its parent, or of the scene's top when it has none.
class Scene {
public:
    explicit Scene(const SceneOptions& options = {});
    Scene(Scene&& from) noexcept;
    Scene& operator=(Scene&& from) noexcept;
    ~Scene();

    Node addNode(const Node& parent = {});
    Sprite addSprite(const SpriteDesc& desc = {});
    Label addLabel(const LabelDesc& desc);
    DrawNode addDrawNode(const Node& parent = {});
    MeshNode addMesh(const MeshNodeDesc& desc);
    LightNode addLight(const Light& light, const Node& parent = {});
    Node addCallback(DrawCallback callback, const Node& parent = {});

    /// The topmost node that `camera` draws at a point of the screen (see Camera::rayAt), among
    /// those that `accept` does not refuse. It goes by shapes, whatever their colours. Empty if
    /// none.
    [[nodiscard]] Node pick(const Camera& camera, glm::vec2 point,
                            const std::function<bool(const Node&)>& accept = {}) const;

    /// How many nodes there are.
    [[nodiscard]] std::size_t size() const;

private:
    friend struct detail::Access;
    std::shared_ptr<detail::SceneData> data_;
};

}  // namespace matc
