#include "rigged.h"

#include <fmt/format.h>

#include <glm/ext/matrix_transform.hpp>
#include <numbers>

#include "samples.h"
#include "support/gltf_writer.h"

namespace matc::test {
namespace {

constexpr float kRootHalf = std::numbers::sqrt2_v<float> / 2;
const glm::mat4 kUnmoved(1);
const glm::mat4 kToKnee = glm::translate(glm::mat4(1), {1, 0, 0});
const glm::mat4 kFromKnee = glm::translate(glm::mat4(1), {-1, 0, 0});

/// Positions, weights and joints.
std::vector<float> riggedVertices(float width = 1) {
    return {0,         0, 0, 1,    0,    0, 0, 0, 0, 0, 0,  //
            2 * width, 0, 0, 1,    0,    0, 0, 1, 0, 0, 0,  //
            width,     1, 0, 0.5F, 0.5F, 0, 0, 0, 1, 0, 0};
}

Bytes c3bBend(int version) {
    Bytes bend;
    if (version == 3 || version == 4) bend.ints({1});
    bend.string("bend").floats({2}).ints({1}).string("knee").ints({2});
    for (const float time : {0.0F, 1.0F}) {
        bend.floats({time});
        if (version >= 4) bend.ints({time == 0 ? 7U : 1U}, 1);
        bend.floats({0, 0, time * kRootHalf, time == 0 ? 1 : kRootHalf});
        if (version < 4 || time == 0) bend.floats({1, 1, 1, 1, 0, 0});
    }
    return bend;
}

}  // namespace

std::string riggedGlb() {
    GltfWriter file;
    file.floats(3, {0, 0, 0, 2, 0, 0, 1, 1, 0});
    file.shorts(4, {0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0});
    file.floats(4, {1, 0, 0, 0, 1, 0, 0, 0, 0.5F, 0.5F, 0, 0});
    file.floats(16, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1,
                     1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1});
    file.floats(1, {0, 2});
    file.floats(4, {0, 0, 0, 1, 0, 0, -kRootHalf, -kRootHalf});  // The far side of the sphere.
    file.floats(1, {0, 1});
    file.floats(3, {0, 0, 0, 0, 4, 0});
    file.floats(1, {0, 1, 2});
    file.floats(3, {0, 0, 0, 0, 0, 1, 0, 0, 0});
    return file.glb(R"("nodes": [
            {"name": "body", "mesh": 0, "skin": 0, "translation": [9, 9, 9]},
            {"name": "knee", "translation": [1, 0, 0]}, {"name": "hip", "children": [1]},
            {"name": "eye", "camera": 0, "translation": [0, 0, 5]},
            {"name": "lamp", "extensions": {"KHR_lights_punctual": {"light": 0}}}],
        "meshes": [{"name": "leg", "primitives": [
            {"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2, "_HEAT": 0}, "material": 0}]}],
        "materials": [{"name": "skin", "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]},
                       "extensions": {"KHR_materials_unlit": {}}}],
        "skins": [{"joints": [2, 1], "inverseBindMatrices": 3}],
        "cameras": [{"type": "orthographic",
                     "orthographic": {"xmag": 4, "ymag": 4, "znear": 1, "zfar": 9}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "range": 7}]}},
        "animations": [
            {"name": "bend", "samplers": [{"input": 4, "output": 5}],
             "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}}]},
            {"name": "lift", "samplers": [{"input": 6, "output": 7}],
             "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]},
            {"name": "hop", "samplers": [{"input": 8, "output": 9, "interpolation": "STEP"}],
             "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]}])");
}

std::string riggedC3t(const std::string& version, bool animationAlone) {
    const auto moved = [](int x) {
        return fmt::format("[1,0,0,0, 0,1,0,0, 0,0,1,0, {},0,0,1]", x);
    };
    const std::string attributes = R"("attributes": [
        {"size": 3, "attribute": "VERTEX_ATTRIB_POSITION"},
        {"size": 4, "attribute": "VERTEX_ATTRIB_BLEND_WEIGHT"},
        {"size": 4, "attribute": "VERTEX_ATTRIB_BLEND_INDEX"}])";
    const std::string vertices =
        R"("vertices": [0,0,0, 1,0,0,0, 0,0,0,0,  2,0,0, 1,0,0,0, 1,0,0,0,  1,1,0, 0.5,0.5,0,0, 0,1,0,0])";
    const std::string bend =
        R"([{"id": "bend", "length": 2, "bones": [{"boneId": "knee", "keyframes": [
        {"keytime": 0, "rotation": [0, 0, 0, 1], "translation": [1, 0, 0], "scale": [1, 1, 1]},
        {"keytime": 1, "rotation": [0, 0, 0.70710678, 0.70710678]}]}]}])";
    if (animationAlone)
        return fmt::format(R"({{"version": "{}", "animations": {}}})", version, bend);
    if (version == "0.2") {
        return fmt::format(
            R"({{"version": "0.2", "animation": {0},
            "mesh": [{{{1}, "vertex": [{{{2}}}], "submesh": [{{"indices": [0, 1, 2]}}]}}],
            "skin": [{{"bones": [{{"node": "hip", "bindshape": {3}}}, {{"node": "knee", "bindshape": {4}}}]}},
                     {{"id": "hip", "tansform": {3}, "children": [{{"id": "knee", "tansform": {5}}}]}}]}})",
            bend, attributes, vertices, moved(0), moved(-1), moved(1));
    }
    return fmt::format(
        R"({{"version": "{6}", "animations": {0},
        "meshes": [{{{1}, {2}, "parts": [{{"id": "leg", "indices": [0, 1, 2]}}]}}],
        "nodes": [{{"id": "body", "transform": {5}, "parts": [{{"meshpartid": "leg", "bones": [
                      {{"node": "hip", "transform": {3}}}, {{"node": "knee", "transform": {4}}}]}}]}},
                  {{"id": "hip", "skeleton": true, "transform": {3},
                    "children": [{{"id": "knee", "skeleton": true, "transform": {5}}}]}}]}})",
        bend, attributes, vertices, moved(0), moved(-1), moved(1), version);
}

std::string riggedC3b(int minorVersion) {
    Bytes bones;
    bones.ints({2}).string("hip").matrix(kUnmoved).string("knee").matrix(kFromKnee);
    Bytes mesh;
    Bytes tree;
    if (minorVersion < 3) {
        mesh.ints({3, 0, 3, 4, 4, 5, 4, 33}).floats(riggedVertices());
        if (minorVersion == 2) mesh.ints({1});
        mesh.ints({3}).ints({0, 1, 2}, 2);
        tree.string("body").matrix(kUnmoved).raw(bones.text).string("hip").matrix(kUnmoved);
        tree.ints({1}).string("knee").string("hip").matrix(kToKnee);
    } else {
        mesh.ints({1, 3, 3}).string("GL_FLOAT").string("VERTEX_ATTRIB_POSITION");
        mesh.ints({4}).string("GL_FLOAT").string("VERTEX_ATTRIB_BLEND_WEIGHT");
        mesh.ints({4}).string("GL_FLOAT").string("VERTEX_ATTRIB_BLEND_INDEX");
        mesh.ints({33})
            .floats(riggedVertices())
            .ints({1})
            .string("leg")
            .ints({3})
            .ints({0, 1, 2}, 2);
        if (minorVersion >= 6) mesh.floats({0, 0, 0, 2, 1, 0});
        tree.ints({2}).string("body").ints({0}, 1).matrix(kToKnee);
        tree.ints({1}).string("leg").string("m").raw(bones.text).ints({0, 0});
        tree.string("hip").ints({1}, 1).matrix(kUnmoved).ints({0, 1});
        tree.string("knee").ints({1}, 1).matrix(kToKnee).ints({0, 0});
    }
    return c3bOf(minorVersion, {{"mesh", 34, mesh},
                                {"tree", minorVersion < 3 ? 36U : 2U, tree},
                                {"bendanimation", 3, c3bBend(minorVersion)}});
}

std::string riggedGpb() {
    Bytes mesh;
    mesh.ints({3, 1, 3, 6, 4, 7, 4, 132})
        .floats(riggedVertices(0.5F))
        .floats(std::vector<float>(10));
    mesh.ints({0});

    SampleObject scene{"scene", 1, Bytes().ints({2})};
    const auto begin = [&](const std::string& id, std::uint32_t kind, const glm::mat4& matrix,
                           std::uint32_t children) -> Bytes& {
        scene.nodes.emplace_back(id, scene.content.text.size());
        return scene.content.ints({kind}).matrix(matrix).string("").ints({children});
    };
    begin("body", 1, glm::translate(kUnmoved, {0, 0, 10}), 0).ints({0, 0}, 1).string("#mesh");
    scene.content.ints({1}, 1).matrix(glm::scale(kUnmoved, {2, 1, 1}));
    scene.content.ints({2}).string("#hip").string("#knee").ints({32}).matrix(kUnmoved).matrix(
        kFromKnee);
    scene.content.ints({1}).string("skin");
    begin("hip", 2, kUnmoved, 1);
    begin("knee", 2, kToKnee, 0).ints({0, 0}, 1).string("");
    scene.content.ints({0, 0}, 1).string("").string("").floats({0, 0, 0});

    const float eighth = std::numbers::pi_v<float> / 8;
    Bytes clips;
    clips.ints({1}).string("bend").ints({2});
    clips.string("knee").ints({16, 3, 500, 1500, 2500, 21}).floats({0, 0, 0, 1, 1, 0, 0});
    clips.floats({0, 0, std::sin(eighth), std::cos(eighth), 1, 0, 0});
    clips.floats({0, 0, kRootHalf, kRootHalf, 1, 0, 0}).ints({0, 0, 0});
    clips.string("hip").ints({12, 2, 0, 1000, 2}).floats({0, 4}).ints({0, 0, 0});
    return gpbOf({{"mesh", 34, mesh}, scene, {"clips", 3, clips}});
}

std::vector<glm::vec3> bentCorners(float degrees, const glm::vec3& offset) {
    const float cos = std::cos(glm::radians(degrees));
    const float sin = std::sin(glm::radians(degrees));
    return {offset, offset + glm::vec3(1 + cos, sin, 0),
            offset + glm::vec3(1 - sin / 2, (1 + cos) / 2, 0)};
}

testing::AssertionResult areNear(const std::vector<glm::vec3>& actual,
                                 const std::vector<glm::vec3>& expected) {
    if (actual.size() != expected.size())
        return testing::AssertionFailure() << "there are " << actual.size() << " points";
    for (std::size_t at = 0; at < actual.size(); ++at) {
        const glm::vec3 is = actual[at];
        const glm::vec3 wanted = expected[at];
        if (glm::distance(is, wanted) < 1e-4F) continue;
        return testing::AssertionFailure()
               << fmt::format("point {} is {} {} {}, and not {} {} {}", at, is.x, is.y, is.z,
                              wanted.x, wanted.y, wanted.z);
    }
    return testing::AssertionSuccess();
}

}  // namespace matc::test
