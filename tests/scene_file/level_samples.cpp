#include "level_samples.h"

#include <glm/ext/matrix_transform.hpp>

#include "models/samples.h"

namespace matc::test {
namespace {

/// Usages: 1 position, 2 normal, 8 UV, 6 weights, 7 joints.
Bytes squareMesh(bool isSkinned) {
    Bytes mesh;
    mesh.ints({isSkinned ? 5U : 3U, 1, 3, 2, 3, 8, 2});
    if (isSkinned) mesh.ints({6, 4, 7, 4});
    mesh.ints({6U * 4 * (isSkinned ? 16 : 8)});
    for (const float x : {-1.0F, 0.0F, 1.0F}) {
        for (const float y : {-1.0F, 1.0F}) {
            mesh.floats({x, y, 0, 0, 0, 1, (x + 1) / 2, (y + 1) / 2});
            if (isSkinned) mesh.floats({1, 0, 0, 0, 0, 0, 0, 0});
        }
    }
    mesh.floats(std::vector<float>(10)).ints({2});
    for (const std::uint32_t at : {0U, 2U})
        mesh.ints({4, 0x1403, 12}).ints({at, at + 2, at + 1, at + 1, at + 2, at + 3}, 2);
    return mesh;
}

void writeBundleNodes(const std::vector<BundleNode>& nodes, SampleObject& scene) {
    Bytes& out = scene.content;
    out.ints({static_cast<std::uint32_t>(nodes.size())});
    for (const BundleNode& node : nodes) {
        scene.nodes.emplace_back(node.id, out.text.size());
        out.ints({node.id.starts_with("joint") ? 2U : 1U});
        out.matrix(glm::scale(glm::translate(glm::mat4(1), node.position), glm::vec3(node.scale)));
        out.string("");
        writeBundleNodes(node.children, scene);
        const bool isSkinned = !node.joints.empty();
        out.ints({0, 0}, 1).string(!node.hasModel ? "#"
                                   : isSkinned    ? "#skin_Mesh"
                                                  : "#square_Mesh");
        if (!node.hasModel) continue;
        out.ints({isSkinned ? 1U : 0U}, 1);
        if (isSkinned) {
            out.matrix(glm::mat4(1)).ints({static_cast<std::uint32_t>(node.joints.size())});
            for (const std::string& joint : node.joints) out.string("#" + joint);
            out.ints({0});
        }
        out.ints({static_cast<std::uint32_t>(node.materials.size())});
        for (const std::string& name : node.materials) out.string(name);
    }
}

constexpr const char* kFlatVertexShader = R"(
attribute vec4 a_position;
attribute vec2 a_texCoord;
attribute vec4 a_color;
attribute vec3 a_tangent;
attribute vec3 a_normal;
attribute vec4 a_blendIndices;
uniform mat4 u_worldViewProjectionMatrix;
uniform mat4 u_worldMatrix;
varying vec4 v_value;
#ifdef SKINNING_JOINT_COUNT
uniform vec4 u_matrixPalette[SKINNING_JOINT_COUNT * 3];
#endif
void main() {
    vec4 position = a_position;
#if defined(SKINNING_JOINT_COUNT)
    position.x = dot(u_matrixPalette[int(a_blendIndices.x) * 3], position);
#endif
#if defined(COLORS)
    v_value = a_color;
#elif defined(TANGENTS)
    v_value = vec4(a_tangent, 1.0);
#elif defined(LIT)
    v_value = vec4(a_normal, 0.0);
#elif defined(PLACE)
    v_value = u_worldMatrix[3];
#else
    v_value = a_texCoord.xyxy;
#endif
    gl_Position = u_worldViewProjectionMatrix * position;
})";

constexpr const char* kFlatFragmentShader = R"(
#ifdef GL_ES
precision mediump float;
#endif
varying vec4 v_value;
uniform vec4 u_paint;
uniform sampler2D u_diffuseTexture;
uniform vec3 u_ambientColor;
uniform vec3 u_directionalLightColor[1];
uniform vec3 u_directionalLightDirection[1];
#ifdef LAYER_COUNT
uniform sampler2D u_layers[SAMPLER_COUNT];
#endif
void main() {
#if defined(COLORS) || defined(TANGENTS) || defined(PLACE)
    gl_FragColor = v_value;
#elif defined(LIT)
    float facing = max(-dot(v_value.xyz, u_directionalLightDirection[0]), 0.0);
    gl_FragColor = vec4(u_ambientColor + facing * u_directionalLightColor[0], 1.0);
#elif defined(TEXTURED)
    gl_FragColor = texture2D(u_diffuseTexture, v_value.xy);
#elif defined(BLEND_INDEX_1)
    gl_FragColor = mix(texture2D(u_layers[TEXTURE_INDEX_0], v_value.xy * TEXTURE_REPEAT_0),
                       texture2D(u_layers[TEXTURE_INDEX_1], v_value.xy),
                       texture2D(u_layers[BLEND_INDEX_1], v_value.xy)[BLEND_CHANNEL_1]);
#else
    gl_FragColor = u_paint;
#endif
})";

}  // namespace

std::string bundleOfNodes(const std::vector<BundleNode>& nodes, const std::string& moved) {
    SampleObject scene{"scene", 1, {}};
    writeBundleNodes(nodes, scene);
    scene.content.string("#").floats({0, 0, 0});
    std::vector<SampleObject> objects{
        {"square_Mesh", 34, squareMesh(false)}, {"skin_Mesh", 34, squareMesh(true)}, scene};
    if (!moved.empty()) {
        Bytes animations;
        animations.ints({1}).string("all").ints({1}).string(moved).ints({10});
        animations.ints({5, 0, 1000, 2000, 3000, 4000, 5}).floats({0, 1, 2, 3, 4}).ints({0, 0, 0});
        objects.push_back({"animations", 3, animations});
    }
    return gpbOf(objects);
}

std::string levelBlock(const std::string& header, const std::string& lines) {
    return header + "\n{\n" + lines + "\n}\n";
}

std::string flatMaterial(const std::string& id, const std::string& lines,
                         const std::string& defines) {
    const std::string pass = "vertexShader = flat.vert\nfragmentShader = flat.frag" +
                             (defines.empty() ? "" : "\ndefines = " + defines);
    return levelBlock("material " + id,
                      "u_worldViewProjectionMatrix = WORLD_VIEW_PROJECTION_MATRIX\n" + lines +
                          "\n" + levelBlock("technique", levelBlock("pass", pass)));
}

FileMap levelFiles() {
    return {{"flat.vert", kFlatVertexShader},
            {"flat.frag", kFlatFragmentShader},
            {"paint.material", flatMaterial("red", "u_paint = 1, 0, 0, 1") +
                                   flatMaterial("green", "u_paint = 0, 1, 0, 1") +
                                   flatMaterial("blue", "u_paint = 0, 0, 1, 1")}};
}

}  // namespace matc::test
