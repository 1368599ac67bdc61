#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "matc/material/material.h"
#include "material/dialects.h"
#include "material/document.h"

// What GamePlay3D's `.scene`, `.terrain` and `.animation` files say, with their numbers read as
// that engine reads them. No bundle or image is opened here.
namespace matc {

/// By its extension: one of those three.
[[nodiscard]] bool isLevelFile(std::string_view path);

/// The row of the engine whose files these are.
[[nodiscard]] const DialectInfo& levelDialect();

/// A file that a level names.
struct LevelLink {
    Text path{};  ///< Of a material, with its `#id`.
    std::string_view what{};
    bool mayBeBeside = false;  ///< It is also tried in the folder of the file that names it.
    bool isMaterial = false;
};

/// The name in Assets::files(), by way of an alias if need be, and without the `#id`.
Checked<std::string> locateLink(const Assets& assets, const LevelLink& link);

struct LevelMove {
    enum class Kind : std::uint8_t { Translate, Rotate, Scale };
    Kind kind = Kind::Translate;
    glm::vec4 by{0};  ///< A rotation is an axis and degrees.
};

struct LevelMaterial {
    std::variant<LevelLink, Properties> source;
    std::optional<int> part{};  ///< Without one, it is for the parts that have no other.
    Span key{};
};

struct LevelCamera {
    bool isOrthographic = false;
    float fieldOfView = 60;
    glm::vec2 zoom{0};  ///< The sides of an orthographic view; 0 is that of the window.
    float nearPlane = 0.2F;
    float farPlane = 100;
};

struct LevelLight {
    enum class Kind : std::uint8_t { Directional, Point, Spot };
    Kind kind = Kind::Directional;
    glm::vec3 color{1};
    float range = 1;
    float innerRadians = 0;
    float outerRadians = 0;
};

struct TerrainLayer {
    int index = 0;  ///< Layers are laid in this order, and a later one replaces its like.
    LevelLink texture{};
    glm::vec2 repeat{1};
    std::optional<LevelLink> blend{};
    int channel = 0;
    std::optional<int> row{};  ///< Of the patches that have it; all, without one.
    std::optional<int> column{};
    Span span{};
};

struct LevelTerrain {
    std::optional<LevelLink> heightmap{};
    std::optional<glm::ivec2> rawSize{};  ///< The columns and rows of a heightmap without a header.
    glm::vec3 size{0};                    ///< Zero follows the heightmap.
    int patchSize = 0;
    int detailLevels = 1;
    float skirtScale = 0;
    std::optional<LevelLink> normalMap{};
    LevelLink material{};
    bool hasDefaultMaterial = false;
    std::vector<TerrainLayer> layers{};
    Span span{};
};

/// A sprite, a tile set, a text or particles, which take the place of the node's model.
struct LevelFlatDrawable {
    Span key{};
};

using LevelStep = std::variant<LevelMove, LevelMaterial, LevelCamera, LevelLight, LevelTerrain,
                               LevelFlatDrawable>;

/// One `node ID` block.
struct LevelBlock {
    Text id{};
    std::optional<LevelLink> bundle{};  ///< That of a `url` which names one.
    std::optional<Text> url{};          ///< The node that a `url` names, without its `*`.
    bool isPrefix = false;
    std::vector<LevelStep> steps{};  ///< In the order in which they apply.
    bool isTransparent = false;      ///< It has that tag.
    std::vector<LevelBlock> children{};
};

/// One `scene` block; or a `terrain` block, as a scene of one node.
struct LevelScene {
    std::optional<LevelLink> bundle{};
    std::vector<LevelBlock> blocks{};
    std::optional<Text> activeCamera{};
    std::optional<glm::vec3> ambientColor{};
    std::vector<Text> neededNodes{};  ///< The targets of animations, and collision meshes.
};

struct LevelClip {
    Text id{};
    int begin = 0;
    int end = 0;
    std::optional<float> repeatCount = 1;  ///< Nothing is for ever.
    float speed = 1;
    float loopBlendMilliseconds = 0;
};

/// One `animation` block.
struct LevelAnimation {
    std::string id{};
    int frameCount = 1;
    std::vector<LevelClip> clips{};
};

struct LevelFile {
    std::vector<LevelScene> scenes{};  ///< A game loads the first, unless it names another.
    std::vector<LevelAnimation> animations{};
    std::vector<LevelLink> links{};  ///< Those of the terrains that it names, too.
    std::vector<BlockIndex> inlineMaterials{};
    /// What the engine ignores or ends on. Empty after a syntax error, which would make it a guess.
    Diagnostics diagnostics{};
    /// Why a terrain, a light or a camera in another file is left out.
    Diagnostics unread{};
};

/// As much as can be read. A file of another engine, with such an extension, holds nothing.
[[nodiscard]] LevelFile readLevelFile(const Assets& assets, const Document& document);

}  // namespace matc
