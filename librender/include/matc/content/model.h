#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "matc/render/renderer.h"

namespace matc {

namespace detail {
struct ContentAccess;
struct ModelData;
class InstanceData;
}  // namespace detail

struct ModelBounds {
    glm::vec3 low{0};
    glm::vec3 high{0};
    float radius = 0;  ///< Of a sphere about the middle of that box, which holds every vertex.
};

struct ModelClip {
    std::string name{};
    double seconds = 0;  ///< Of one round, at a speed of 1.
};

struct ModelNode {
    std::string name{};
    std::optional<std::size_t> parent{};  ///< An earlier one of Model::nodes().
    glm::mat4 transform{1};               ///< To its parent, at rest.
    bool isJoint = false;
    bool hasCamera = false;
};

/// What is drawn with one material.
struct ModelPart {
    std::string name{};  ///< Its own, or else its node's.
    std::string node{};
    std::string material{};  ///< As the file names it.
    MeshNode mesh{};
    Texture texture{};  ///< The colour image of that material, if it has one.
};

struct ModelLight {
    std::string name{};
    LightNode node{};
};

struct PlayOptions {
    /// When empty, a clip loops unless its `.animation` file gives it an end. One that has ended
    /// holds its last pose.
    std::optional<bool> loop{};
    /// Below 0 it plays backwards, from its end.
    double speed = 1;
    /// The seconds that weights take to reach their new values.
    double fade = 0;
};

/// One model in a scene, with a pose of its own. Copies name the same one, and its nodes stay in
/// the scene when the last is gone. Using one that is empty, or naming a clip that the model lacks,
/// throws UsageError.
class ModelInstance {
public:
    ModelInstance() = default;

    /// Whether it is in a scene.
    explicit operator bool() const noexcept;
    bool operator==(const ModelInstance&) const = default;

    /// Move, tint, hide or remove the model by this.
    [[nodiscard]] Node root() const;
    /// The first node or joint of this name, to attach things to; empty if there is none. It
    /// follows the clips. A joint joins `scene`, which is the instance's, when it is first asked
    /// for.
    [[nodiscard]] Node node(Scene& scene, std::string_view name) const;

    /// Depth first.
    [[nodiscard]] std::span<const ModelPart> parts() const;
    /// The first part with this name, or else of a node or with a material of this name.
    [[nodiscard]] std::optional<std::size_t> findPart(std::string_view name) const;
    /// Unlike MeshNode::setMaterial, it also turns the part's UVs as the material's dialect has
    /// them. Empty restores the model's own.
    void setMaterial(std::size_t part, const LoadedMaterial& material) const;
    /// Empty while it has the model's own.
    [[nodiscard]] LoadedMaterial material(std::size_t part) const;

    [[nodiscard]] std::span<const ModelLight> lights() const;
    /// The camera of this name, or the active or first one, where it is now. `aspect` is width over
    /// height.
    [[nodiscard]] std::optional<Camera> camera(float aspect, std::string_view name = {}) const;

    /// Starts a clip from its beginning, in place of all others.
    void play(std::string_view clip, const PlayOptions& options = {}) const;
    /// Gives a clip a weight beside the others, and starts it unless it plays. Where the weights of
    /// the clips that move a node come to less than 1, the pose at rest makes up the remainder.
    void blend(std::string_view clip, float weight, const PlayOptions& options = {}) const;
    /// Returns to the pose at rest.
    void stop(double fade = 0) const;
    /// Whether it has a weight and has not ended.
    [[nodiscard]] bool isPlaying(std::string_view clip) const;
    /// The one that it has now, part of the way through any fade.
    [[nodiscard]] float weight(std::string_view clip) const;
    /// Moves clips and fades on, and poses the model. It allocates nothing.
    void advance(double seconds) const;
    /// Poses the model as it is so long after each of its clips began.
    void seek(double seconds) const;

    /// Of the present pose, in the root's space. It visits every vertex.
    [[nodiscard]] ModelBounds bounds() const;

private:
    friend struct detail::ContentAccess;
    std::shared_ptr<detail::InstanceData> data_;
};

/// A shared reference to a model's meshes, materials, textures and clips, which all of its
/// instances use. Empty when made by default.
class Model {
public:
    Model() = default;

    explicit operator bool() const noexcept { return data_ != nullptr; }
    bool operator==(const Model&) const = default;

    /// A new instance, at rest.
    ModelInstance addTo(Scene& scene, const Node& parent = {}) const;

    [[nodiscard]] std::vector<ModelClip> clips() const;
    /// Depth first.
    [[nodiscard]] std::vector<ModelNode> nodes() const;
    /// At rest.
    [[nodiscard]] ModelBounds bounds() const;
    /// That of a GamePlay3D bundle's scene; otherwise black. No instance adds it to a Scene.
    [[nodiscard]] glm::vec3 ambientColor() const;

private:
    friend struct detail::ContentAccess;
    std::shared_ptr<const detail::ModelData> data_;
};

/// A named stretch of a clip, for files that hold every action in one.
struct ClipRange {
    std::string name{};
    double start = 0;  ///< Seconds.
    double end = 0;
    std::string of{};  ///< The first clip when empty.
};

struct ModelOptions {
    /// GamePlay3D `.animation` files, and other model files, whose clips find their nodes by name.
    std::vector<std::string> clipFiles{};
    std::vector<ClipRange> clips{};
    /// False leaves the file's lights out.
    bool lights = true;
};

/// glTF (`.gltf`, `.glb`), `.obj`, `.c3t`, `.c3b` or `.gpb`. An image that cannot be had is a
/// warning.
Checked<Model> loadModel(Renderer& renderer, const Assets& assets, std::string_view path,
                         const ModelOptions& options = {});

}  // namespace matc
