#pragma once

#include <array>

#include "base/rule.h"

namespace matc::rules {

inline constexpr Rule kMissingAttribute{
    "missing-attribute",
    Severity::Warning,
    "A shader reads an attribute that the mesh does not have.",
    "Every vertex gets the same value, so lighting or skinning will look wrong. Export the mesh "
    "with that attribute, or use a shader that does without. An integer attribute needs integer "
    "data. A missing `a_color` or `a_texCoord` is not reported.",
    {.spot = Spot::Application,
     .bad = R"(desc.attributes = {{"a_position", 3, 0}};  // For stock:lit.)",
     .good = R"(desc.attributes = {{"a_position", 3, 0}, {"a_normal", 3, 12}};)"}};

inline constexpr Rule kUnusedJoints{
    "unused-joints",
    Severity::Warning,
    "A mesh has joints, but its material does no skinning.",
    "The mesh is drawn in its bind pose. The vertex shader must read `u_matrixPalette` (cocos), or "
    "a uniform that is bound to `MATRIX_PALETTE`.",
    {.spot = Spot::Application,
     .bad = "node.setJoints(joints);\nnode.setMaterial(unlit);",
     .good = "node.setJoints(joints);\nnode.setMaterial(skinned);"}};

inline constexpr Rule kIgnoredValue{
    "ignored-value",
    Severity::Warning,
    "A value does not suit the type that the shader declares.",
    "Numbers from a node or a resolver must fill the uniform, or whole elements of an array; "
    "otherwise the file's value stands. A flat image for a `samplerCube`, or the reverse, reads as "
    "white.",
    {.spot = Spot::Application,
     .bad = R"(sprite.setUniform("u_tint", glm::vec3{1, 0, 0});  // A vec4.)",
     .good = R"(sprite.setUniform("u_tint", glm::vec4{1, 0, 0, 1});)"}};

inline constexpr Rule kBadMesh{
    "bad-mesh",
    Severity::Error,
    "A `MeshDesc` does not describe its own bytes.",
    "The vertices must be a whole number of strides, each attribute must lie within a vertex, and "
    "each index must name a vertex.",
    {.spot = Spot::Application,
     .bad = "desc.stride = 3;",
     .good = "desc.stride = 3 * sizeof(float);"}};

inline constexpr Rule kGlContext{
    "gl-context",
    Severity::Error,
    "The OpenGL context will not do.",
    "A `Renderer` needs OpenGL 3.3, OpenGL ES 3.0, WebGL 2 or later, current on the calling "
    "thread. This is also reported when the driver refuses a render target.",
    {.spot = Spot::Application,
     .bad = "auto renderer = matc::Renderer::create(assets, {.loadGl = glfwGetProcAddress});\n"
            "glfwMakeContextCurrent(window);",
     .good = "glfwMakeContextCurrent(window);\n"
             "auto renderer = matc::Renderer::create(assets, {.loadGl = glfwGetProcAddress});"}};

inline constexpr Rule kSkippedTechnique{
    "skipped-technique",
    Severity::Note,
    "A technique was passed over for a later one.",
    "`MaterialOptions::firstSupported` was set, and the context refuses this technique's shaders, "
    "or "
    "it is past one of the context's limits. A mistake in a shader looks the same: `matc validate` "
    "tells them apart.",
    {.spot = Spot::Application,
     .bad = R"(renderer.loadMaterial("water.material", {.firstSupported = true});)",
     .good = R"(renderer.loadMaterial("water.material", {.technique = "simple"});)"}};

inline constexpr Rule kBadFont{
    "bad-font",
    Severity::Error,
    "A font that cannot be read.",
    "A font is a TrueType or OpenType file with outlines (`.ttf`, `.otf`, or `.ttc#N` for one of a "
    "collection), or a BMFont file as text, XML or binary. Convert WOFF first. Only outlines can "
    "be drawn as a distance field.",
    {.spot = Spot::Scene,
     .bad = "nodes: [{type: label, text: Go, font: wall.png}]",
     .good = "nodes: [{type: label, text: G, font: title.fnt}]",
     .file = {"title.fnt",
              "common lineHeight=4 base=4\npage id=0 file=\"wall.png\"\n"
              "char id=71 width=4 height=4 xadvance=4"}}};

inline constexpr Rule kMissingGlyph{
    "missing-glyph",
    Severity::Warning,
    "A text has a character that its font lacks, or bytes that are not UTF-8.",
    "The font's box for unknown characters is drawn in its place, if it has one. Give the font a "
    "fallback that has the character. Each is reported once, up to 16 for a font.",
    {.spot = Spot::Scene,
     .bad = "nodes: [{type: label, text: Go, font: title.fnt}]",
     .good = "nodes: [{type: label, text: G, font: title.fnt}]",
     .file = kBadFont.example.file}};

inline constexpr std::array kLibraryRules{
    &kMissingAttribute, &kUnusedJoints,     &kIgnoredValue, &kBadMesh,
    &kGlContext,        &kSkippedTechnique, &kBadFont,      &kMissingGlyph};

}  // namespace matc::rules
