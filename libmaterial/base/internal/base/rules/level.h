#pragma once

#include <array>

#include "base/rule.h"

namespace matc::rules {

inline constexpr Rule kInvalidLevel{
    "invalid-level",
    Severity::Error,
    "A `.scene`, `.terrain` or `.animation` file that GamePlay3D cannot load.",
    "A node has a key or a block that the engine does not know, a camera or a light lacks its "
    "`type`, a terrain has no usable heightmap or layer, or an animation has no `frameCount`.",
    {.spot = Spot::GamePlayScene,
     .target = Dialect::GamePlay,
     .bad = "scene\n{\n    node lamp\n    {\n        position = 0, 2, 0\n    }\n}",
     .good = "scene\n{\n    node lamp\n    {\n        translate = 0, 2, 0\n    }\n}"}};

inline constexpr Rule kIgnoredLevelKey{
    "ignored-level-key",
    Severity::Warning,
    "A key of a `.scene`, `.terrain` or `.animation` file that has no effect.",
    "It is misspelt, its numbers are not parted by commas, or it names a camera or a frame that "
    "does not exist. If the game's own code reads the key, silence the rule there.",
    {.spot = Spot::GamePlayScene,
     .target = Dialect::GamePlay,
     .bad = "scene\n{\n    ambientColor = 0.2 0.2 0.2\n}",
     .good = "scene\n{\n    ambientColor = 0.2, 0.2, 0.2\n}"}};

inline constexpr Rule kMissingNode{
    "missing-node",
    Severity::Error,
    "A `.scene` file needs a node, a model or a part that its bundles do not have.",
    "A `url` matches nothing, or a material is given to a node without a model. A `node` block "
    "whose id no node has makes a new, empty node, so that is how a misspelt id shows. GamePlay3D "
    "ends the game as it loads the scene.",
    {.spot = Spot::GamePlayScene,
     .target = Dialect::GamePlay,
     .bad =
         "scene\n{\n    node door\n    {\n    }\n    node gate\n    {\n        url = dor\n    }\n}",
     .good = "scene\n{\n    node door\n    {\n    }\n    node gate\n    {\n        url = door\n    "
             "}\n}"}};

inline constexpr Rule kMeshMismatch{
    "mesh-mismatch",
    Severity::Warning,
    "A material does not fit the mesh that wears it in a level.",
    "Its shader reads an attribute that the mesh lacks, such as a tangent or a second UV set, and "
    "gets (0, 0, 0, 1); or it has room for another number of joints than the skin has. In the "
    "example, a terrain with a normal map has no normals in its vertices.",
    {.spot = Spot::GamePlayScene,
     .target = Dialect::GamePlay,
     .bad = "scene\n{\n    node hill\n    {\n        terrain\n        {\n"
            "            heightmap = wall.png\n            normalMap = wall.png\n"
            "            material = good.material\n        }\n    }\n}",
     .good = "scene\n{\n    node hill\n    {\n        terrain\n        {\n"
             "            heightmap = wall.png\n"
             "            material = good.material\n        }\n    }\n}",
     .vertexShader =
         "attribute vec4 a_position;\nattribute vec3 a_normal;\nvarying vec2 v_uv;\n"
         "uniform mat4 u_MVPMatrix;\n"
         "void main() { v_uv = a_normal.xz; gl_Position = u_MVPMatrix * a_position; }"}};

inline constexpr std::array kLevelRules{
    &kInvalidLevel, &kIgnoredLevelKey, &kMissingNode, &kMeshMismatch};

}  // namespace matc::rules
