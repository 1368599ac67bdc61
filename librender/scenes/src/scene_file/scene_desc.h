#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "content/model.h"
#include "matc/material/material.h"
#include "matc/render/scene.h"
#include "scenes/scene_file.h"
#include "text/typesetter.h"

// What a scene file says, with the files that it names found and, except for images, read.
namespace matc {

/// yaml-cpp needs about a hundred times the size of a file.
inline constexpr std::size_t kMaxSceneBytes = std::size_t{8} << 20;
inline constexpr std::size_t kMaxSceneNodes = 200'000;
inline constexpr int kMaxSceneSide = 8192;

/// A place in one of SceneDesc's lists.
using SceneIndex = std::optional<std::size_t>;

struct TextureEntry {
    std::string file{};
    TextureOptions options{};
    Span mention{};
    std::string embedded{};  ///< In place of `file`: the bytes of an image inside a model.
};

struct UniformEntry {
    std::string key{};
    std::vector<double> numbers{};
    bool isColor = false;  ///< Written as `#rrggbb[aa]`, which suits a vec3 and a vec4 alike.
    SceneIndex texture{};
    Span keySpan{};
    Span valueSpan{};
};

/// What sprites, shapes and meshes have in common.
struct AppearanceEntry {
    SceneIndex texture{};
    SceneIndex material{};
    Span materialSpan{};
    std::vector<UniformEntry> uniforms{};
    std::optional<BlendFunc> blend{};
    bool additive = false;  ///< In place of `blend`: the additive one that suits the texture.
    bool batched = true;
};

struct SpriteContent {
    SpriteFrame frame{};
    Triangles triangles{};
    bool flipX = false;
    bool flipY = false;
    Borders slice{};
    float padding = 0;
};

struct FontEntry {
    /// It has seen the scene's texts, and reported what it lacks.
    text::Typesetter typesetter;
    FontOptions options{};
};

struct LabelContent {
    SceneIndex font{};
    std::string text{};
    TextStyle style{};
};

struct ShapeCommand {
    enum class Kind : std::uint8_t { Dot, Segment, Polyline, Bezier, Rect, Circle, Polygon };
    Kind kind = Kind::Dot;
    /// For a rectangle, its corner and its size.
    std::vector<glm::vec2> points{};
    float radius = 1;
    bool closed = false;
    ShapeStyle style{};  ///< A line's colour is its `fill`.
};

struct ShapesContent {
    std::vector<ShapeCommand> commands{};
    bool smooth = false;
};

struct MeshContent {
    SceneIndex model{};
    /// For each of the model's materials, the image of its parts, unless the node has a texture.
    std::vector<SceneIndex> ownTextures{};
    SceneIndex normalMap{};
    bool drawnWithSprites = false;
    /// Its vertices are in the scene, where v = 0 is the top of the picture in every dialect.
    bool isWrittenOut = false;
};

/// A level or a model. What the game supplies is in AppearanceEntry::uniforms.
struct ModelContent {
    std::shared_ptr<const Level> level{};
    std::string clip{};
    double seconds = 0;
    Span mention{};
};

struct Placement {
    glm::vec3 position{0};
    std::optional<glm::vec2> normalizedPosition{};
    std::optional<glm::vec2> contentSize{};
    std::optional<glm::vec2> anchor{};
    bool ignoreAnchor = false;
    glm::vec3 rotation{0};
    std::optional<glm::vec2> rotationSkew{};
    glm::vec3 scale{1};
    glm::vec2 skew{0};
    std::optional<glm::mat4> additionalTransform{};
};

struct NodeEntry {
    std::string name{};
    SceneIndex parent{};  ///< Always an earlier node.
    Placement placement{};
    int localZ = 0;
    bool orderChildrenByY = false;
    float globalZ = 0;
    bool visible = true;
    std::uint32_t cameraMask = 1;
    Color color{255};
    bool cascadeColor = false;
    bool cascadeOpacity = false;
    /// It is the `clipTo` of its parent.
    bool isClipShape = false;
    bool clipInverted = false;
    /// Each has a material and uniforms alone.
    std::vector<AppearanceEntry> filters{};
    AppearanceEntry appearance{};
    std::variant<std::monostate, SpriteContent, ShapesContent, MeshContent, Light, ModelContent,
                 LabelContent>
        content{};
};

struct SceneDesc {
    SceneView view{};
    SceneOptions options{};
    std::vector<TextureEntry> textures{};
    std::vector<MaterialUse> materials{};
    std::vector<ModelDesc> models{};
    std::vector<FontEntry> fonts{};
    std::deque<NodeEntry> nodes{};
};

/// As much of the scene as could be read. It can be drawn unless `diagnostics` gains an error.
[[nodiscard]] SceneDesc readSceneDesc(const Assets& assets, const std::string& name,
                                      Diagnostics& diagnostics, const LevelOptions& options = {});

/// The scene that shows a level or a model by itself.
[[nodiscard]] SceneDesc sceneOfLevel(const Assets& assets, const std::string& name,
                                     const SceneLoading& loading, Diagnostics& diagnostics);

}  // namespace matc
