#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "content/model.h"

// From the description of a model to its poses, and to a Model that can be put in a Scene.
namespace matc {

struct ClipTime {
    std::size_t clip = 0;
    double seconds = 0;  ///< Since it began to play.
};

/// Each node's matrix to the model's space: at rest, or at a time of a clip.
[[nodiscard]] std::vector<glm::mat4> poseOf(const ModelDesc& model,
                                            std::optional<ClipTime> at = {});
[[nodiscard]] std::vector<glm::mat4> paletteOf(const SkinDesc& skin,
                                               std::span<const glm::mat4> pose);
/// Of the vertices in that pose, skins applied. All zero if there are none.
[[nodiscard]] ModelBounds boundsOf(const ModelDesc& model, std::span<const glm::mat4> pose);
/// Where each index of a part lies in that pose, its skin applied.
[[nodiscard]] std::vector<glm::vec3> cornersOf(const ModelDesc& model, PartIndex part,
                                               std::span<const glm::mat4> pose);
/// The model with that pose in the vertices of its skinned parts, which any shader can then draw.
[[nodiscard]] ModelDesc withoutSkins(ModelDesc model, std::span<const glm::mat4> pose);

struct AttributeAlias {
    std::string name;
    AttributeSlot slot;
};

struct MeshRecipe {
    /// An attribute that the file lacks reads (0, 0, 0, 1), as in the engines. Otherwise normals
    /// and tangents are computed, further UV sets repeat the first, and the colour is white.
    bool asStored = false;
    /// More names under which shaders find attributes.
    std::vector<AttributeAlias> aliases{};
    /// Whether v = 0 is the top of the picture. When empty, it suits each part's material.
    std::optional<bool> startsAtTop{};
};

struct ModelRecipe {
    MeshRecipe meshes{};
    /// Every part wears this, whatever the model says. An empty one is a mesh's built-in look.
    std::optional<LoadedMaterial> material{};
    /// Whether the images of the model's materials are loaded, as its parts' own textures.
    bool images = true;
    bool premultiply = true;
    /// Whether an instance has the model's lights.
    bool lights = true;
};

/// Loads the meshes, materials and images. An image that cannot be had is a warning. A part without
/// a material is plain white; to leave it out, erase it or hide its node.
Checked<Model> makeModel(Renderer& renderer, const Assets& assets, ModelDesc desc,
                         const ModelRecipe& recipe = {});

[[nodiscard]] const ModelDesc& descOf(const Model& model);

}  // namespace matc
