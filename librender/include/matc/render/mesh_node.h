#pragma once

#include <span>

#include "matc/render/mesh.h"
#include "matc/render/node.h"

namespace matc {

struct MeshNodeDesc {
    Mesh mesh{};
    /// `stock:unlit` when empty.
    LoadedMaterial material{};
    /// What the material sees as the mesh's own texture; white when empty.
    Texture texture{};
    glm::vec3 position{0};
    Node parent{};
};

/// A mesh in a scene. Its vertices reach the shader in node space. It is drawn with the transparent
/// meshes, far to near, when its material file turns blending on or its opacity is below 255.
class MeshNode : public Drawable {
public:
    void setMesh(const Mesh& mesh) const;
    [[nodiscard]] Mesh mesh() const;
    void setTexture(const Texture& texture) const;
    [[nodiscard]] Texture texture() const;
    /// Flat when empty.
    void setNormalMap(const Texture& texture) const;
    [[nodiscard]] Texture normalMap() const;
    /// The skinning matrix of each joint, from the bind pose to node space.
    void setJoints(std::span<const glm::mat4> joints) const;
    [[nodiscard]] std::vector<glm::mat4> joints() const;
    /// True orders the mesh among the sprites, and blends it unless its material says not to.
    void setDrawnWithSprites(bool withSprites) const;
    [[nodiscard]] bool drawnWithSprites() const;
};

enum class LightKind : std::uint8_t { Ambient, Directional, Point, Spot };

struct Light {
    LightKind kind = LightKind::Directional;
    glm::vec3 color{1};
    float intensity = 1;
    /// The way that the light travels, in node space.
    glm::vec3 direction{0, 0, -1};
    /// Where a point or spot light has faded to nothing.
    float range = 100;
    /// From a spot light's axis to where it starts to fade, and to where it ends, in degrees.
    float innerAngle = 20;
    float outerAngle = 30;
};

/// Shines while it is visible, for the cameras that see it. A shader with room for fewer lights of
/// a kind gets the first ones in the scene.
class LightNode : public Node {
public:
    void setLight(const Light& light) const;
    [[nodiscard]] Light light() const;
};

}  // namespace matc
