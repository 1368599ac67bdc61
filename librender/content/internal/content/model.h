#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.h"
#include "content/geometry.h"
#include "matc/content/model.h"
#include "matc/material/file_system.h"
#include "matc/material/material.h"

// What a model file says. Nothing here needs OpenGL. It is a plain value that may be edited;
// copies share their vertices and keys.
namespace matc {

/// A place in one of ModelDesc's lists.
using ModelIndex = std::optional<std::size_t>;

struct Transform {
    glm::vec3 translation{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};

    /// Shear is lost. A mirror goes into the z scale.
    [[nodiscard]] static Transform of(const glm::mat4& matrix);
    /// Translation * rotation * scale.
    [[nodiscard]] glm::mat4 matrix() const;
};

enum class ImageUse : std::uint8_t {
    Color,
    Normal,
    Emission,
    Specular,
    MetalAndRoughness,
    Occlusion,
    Opacity,
    Other
};

struct ImageDesc {
    ImageUse use = ImageUse::Color;
    std::string path{};  ///< Its name in the file system, whether or not it is there.
    /// In place of `path`: the bytes of an image file that lies in the model's.
    std::shared_ptr<const std::string> embedded{};
    SamplerState sampler{.wrapS = Wrap::Repeat, .wrapT = Wrap::Repeat};
};

struct MaterialDesc {
    enum class Shading : std::uint8_t { Lit, Physical, Unlit };

    std::string name{};
    /// A material of a `.material` or `.scene` file, which is drawn in place of all that follows.
    std::shared_ptr<const Material> written{};

    Shading shading = Shading::Lit;
    glm::vec4 color{1};  ///< It multiplies the colour image.
    glm::vec3 emission{0};
    glm::vec3 specular{0};
    float shininess = 32;
    float metallic = 0;
    float roughness = 1;
    bool blends = false;
    float alphaCutoff = 0;  ///< What is less opaque than this is not drawn.
    bool twoSided = false;
    bool usesVertexColors = false;  ///< They are linear, and multiply `color`.
    std::vector<ImageDesc> images{};

    /// Null if it has none.
    [[nodiscard]] const ImageDesc* image(ImageUse use) const;
};

/// Palette entry j is (joint j to model) * inverseBinds[j]. A bundle's bind shape is part of those.
struct SkinDesc {
    std::vector<std::size_t> joints{};
    std::vector<glm::mat4> inverseBinds{};
    /// Whether the transform of the part's node applies after the palette, as in GamePlay3D.
    bool movesWithNode = false;
};

struct PartDesc {
    std::string name{};  ///< Empty where the format has none.
    std::shared_ptr<const PartGeometry> geometry{};
    ModelIndex material{};
    ModelIndex skin{};
};

/// It looks along its node's -z.
struct CameraDesc {
    bool orthographic = false;
    float fieldOfView = 60;  ///< Vertical, in degrees.
    glm::vec2 size{0};       ///< Of an orthographic view.
    float aspect = 0;        ///< As stored; 0 if none is.
    float nearPlane = 0.2F;
    float farPlane = 100;  ///< May be infinite.

    /// `aspect` is the picture's. An orthographic view keeps its size.
    [[nodiscard]] glm::mat4 projection(float pictureAspect) const;
};

struct NodeDesc {
    std::string name{};
    Transform transform{};
    bool isJoint = false;
    std::vector<PartDesc> parts{};
    std::optional<CameraDesc> camera{};
    std::optional<Light> light{};  ///< It shines along -z.
    /// Kept by ModelDesc::addNode and moveNode.
    ModelIndex parent{};
    std::vector<std::size_t> children{};
};

enum class Animated : std::uint8_t { Translation, Rotation, Scale };
enum class Interpolation : std::uint8_t { Step, Linear, Cubic };

struct ChannelKeys {
    /// In order, as fractions of the animation's duration. Never empty.
    std::vector<float> times{};
    /// One to a key; a rotation is x, y, z, w. For Cubic, three: the slope into the key, its value,
    /// and the slope out of it, both for the whole duration.
    std::vector<glm::vec4> values{};
    Interpolation interpolation = Interpolation::Linear;
};

struct ChannelDesc {
    std::size_t node = 0;
    Animated property = Animated::Translation;
    std::shared_ptr<const ChannelKeys> keys{};
    std::optional<int> axis{};  ///< It changes this component alone.
};

struct AnimationDesc {
    std::string name{};
    double duration = 0;  ///< Seconds.
    std::vector<ChannelDesc> channels{};
};

/// A stretch of an animation, and how it plays. A model has one for each whole animation.
struct ClipDesc {
    std::string name{};
    std::size_t animation = 0;
    double start = 0;  ///< Seconds.
    double end = 0;
    /// How often it plays before it holds its last pose. Without end when empty.
    std::optional<double> repeats{};
    double speed = 1;
    double loopBlend = 0;  ///< The seconds after each round in which it returns to its start.
    /// In each channel it runs between the last keys at or before its ends, as in GamePlay3D.
    bool snapsToKeys = false;
};

struct PartIndex {
    std::size_t node = 0;
    std::size_t part = 0;
};

struct ModelDesc {
    std::string file{};  ///< For diagnostics.
    /// In no particular order. A node's index never changes.
    std::vector<NodeDesc> nodes{};
    std::vector<std::size_t> roots{};
    std::vector<MaterialDesc> materials{};
    std::vector<SkinDesc> skins{};
    std::vector<AnimationDesc> animations{};
    std::vector<ClipDesc> clips{};
    ModelIndex activeCamera{};  ///< A node.
    glm::vec3 ambientColor{0};
    /// What a GamePlay3D bundle's table lists, in its order.
    struct Object {
        std::string id;
        bool isNode = false;
    };
    std::vector<Object> objects{};

    /// Appends a node, which has no children, to those of `parent` or to the roots.
    std::size_t addNode(NodeDesc node, ModelIndex parent = {});
    /// Likewise one that exists. False, with nothing done, if `parent` lies within it.
    bool moveNode(std::size_t node, ModelIndex parent);
    /// Copies a node of another model with its descendants, their materials, skins and channels,
    /// and returns its index here. Trees elsewhere that hold its joints are copied as roots.
    std::size_t graft(const ModelDesc& from, std::size_t node, ModelIndex parent = {});

    /// Among the descendants of `under`, or all: its children first, then each child's likewise.
    [[nodiscard]] ModelIndex findNode(std::string_view name, ModelIndex under = {}) const;
    [[nodiscard]] ModelIndex findClip(std::string_view name) const;
    /// `under` and its descendants, or all nodes: depth first, a parent before its children.
    [[nodiscard]] std::vector<std::size_t> walk(ModelIndex under = {}) const;
    /// In the order of walk(), which is that of ModelInstance::parts().
    [[nodiscard]] std::vector<PartIndex> parts() const;
};

/// Adds the animations of another model, with their clips. Channels find their nodes by name, and
/// those that find none are left out. Returns how many are kept.
std::size_t borrowAnimations(ModelDesc& model, const ModelDesc& from);

/// One node with one part.
[[nodiscard]] ModelDesc modelOf(PartGeometry geometry);

/// In lower case, with their dots.
[[nodiscard]] std::span<const std::string_view> modelExtensions();
[[nodiscard]] bool isModelPath(std::string_view path);

/// `path` is a name in `files`. The model may hold animations alone. Its numbers are finite, and
/// its indices in range. An `.mtl` file that cannot be read is a warning.
Checked<ModelDesc> readModel(const FileSystem& files, const std::string& path);

/// Likewise, but a file with nothing to draw is an error.
Checked<ModelDesc> readVisibleModel(const FileSystem& files, const std::string& path);

/// Gives each material of a bundle `X.gpb` the one of its name in `X.material`, if that file is
/// there. A name that it lacks is a warning.
[[nodiscard]] Diagnostics readBundleMaterials(const Assets& assets, ModelDesc& model);

/// Adds the clips of a GamePlay3D `.animation` file, or the animations of another model file, which
/// find their nodes by name. `path` is a name in Assets::files().
[[nodiscard]] Diagnostics readClips(const Assets& assets, const std::string& path,
                                    ModelDesc& model);

/// Makes warnings at `place` of why a model's image did not load: it is worth seeing without it.
[[nodiscard]] Diagnostics aboutModelTexture(Diagnostics errors, const Span& place);

}  // namespace matc
