#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "samples.h"

namespace matc::test {
namespace {

using Corners = std::vector<glm::vec3>;
const Corners kAsModelled{{0, 0, 0}, {2, 0, 0}, {0, 1, 0}};
const Corners kAsPlaced{{2, 0, 0}, {6, 0, 0}, {2, 2, 0}};

const PartGeometry& geometryOf(const Checked<ModelDesc>& model) {
    const auto [node, part] = model->parts().at(0);
    return *model->nodes[node].parts[part].geometry;
}

void expectSample(const Checked<ModelDesc>& model, const Corners& corners) {
    using enum AttributeSlot;
    ASSERT_TRUE(model) << describe(model.diagnostics());
    ASSERT_EQ(cornersOf(model.value()), corners);
    const PartGeometry& geometry = geometryOf(model);
    VertexTable vertices = *geometry.vertices;
    EXPECT_EQ(vertices.attributes.size(), 2U);
    completeFrames(vertices, geometry.indices);
    const std::array<glm::vec2, 3> uvs{{{0, 0}, {1, 0}, {0, 1}}};
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const auto valueOf = [&](AttributeSlot slot) {
            return glm::vec3(vertices.column(slot)[geometry.indices[corner]]);
        };
        EXPECT_EQ(valueOf(Position), kAsModelled[corner]);
        EXPECT_EQ(glm::vec2(valueOf(TexCoord0)), uvs[corner]);
        EXPECT_EQ(valueOf(Normal), glm::vec3(0, 0, 1));
        EXPECT_EQ(valueOf(Tangent), glm::vec3(1, 0, 0));
        EXPECT_EQ(valueOf(Binormal), glm::vec3(0, 1, 0));
    }
}

TEST(ModelFormats, ObjWithItsTexture) {
    const auto model =
        loadSample("a.OBJ", sampleObj(), {{"skin.mtl", "newmtl m\nmap_Kd t/skin.png\n"}});
    expectSample(model, kAsModelled);
    EXPECT_EQ(imageOf(model).path, "/m/t/skin.png");
}

TEST(ModelFormats, ObjAsWindowsSavesItAndWithoutItsMtl) {
    std::string text = "\xEF\xBB\xBF";
    for (const char c : sampleObj()) text += c == '\n' ? std::string("\r\n") : std::string(1, c);
    expectSample(loadSample("a.obj", text), kAsModelled);
}

TEST(ModelFormats, ObjPolygonsBecomeTriangles) {
    const auto model = loadSample("a.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf -4 -3 -2 -1\n");
    EXPECT_EQ(geometryOf(model).indices.size(), 6U);
    EXPECT_EQ(geometryOf(model).vertices->count(), 4U);
}

TEST(ModelFormats, GltfWithInterleavedAndNormalisedAttributes) {
    const auto model = loadSample("a.gltf", sampleGltf());
    expectSample(model, kAsPlaced);
    EXPECT_EQ(imageOf(model).path, "/m/my skin.png");
}

TEST(ModelFormats, GltfWithItsImageInside) {
    const auto withImage = [](const std::string& image) {
        const std::string named = R"("uri": "my%20skin.png")";
        std::string text = sampleGltf();
        return imageOf(loadSample("a.gltf", text.replace(text.find(named), named.size(), image)));
    };
    EXPECT_EQ(*withImage(R"("uri": "data:image/png;base64,QUJD")").embedded, "ABC");
    const ImageDesc inBuffer = withImage(R"("bufferView": 0, "mimeType": "image/png")");
    EXPECT_EQ(*inBuffer.embedded, sampleGltfBuffer().substr(0, 48));
    EXPECT_EQ(inBuffer.path, "");
}

TEST(ModelFormats, Glb) { expectSample(loadSample("a.glb", sampleGlb()), kAsPlaced); }

TEST(ModelFormats, AMirroredNodeKeepsItsFrontSide) {
    const auto model = loadSample("a.gltf", sampleGltf(R"([{"scale": [-1, 1, 1], "mesh": 0}])"));
    EXPECT_EQ(cornersOf(model.value()), (Corners{{0, 0, 0}, {0, 1, 0}, {-2, 0, 0}}));
}

TEST(ModelFormats, CocosText) {
    const auto model = loadSample("a.c3t", sampleC3t());
    expectSample(model, kAsPlaced);
    EXPECT_EQ(imageOf(model).path, "/m/skin.png");
}

TEST(ModelFormats, CocosBinary) {
    const auto model = loadSample("a.c3b", sampleC3b());
    expectSample(model, kAsPlaced);
    EXPECT_EQ(imageOf(model).path, "/m/skin.png");
}

TEST(ModelFormats, OlderCocosModelsWithOneRootIgnoreItsTransforms) {
    expectSample(loadSample("a.c3t", sampleC3t("0.6")), kAsModelled);
    expectSample(loadSample("a.c3b", sampleC3b(6)), kAsModelled);
    expectSample(loadSample("a.c3b", sampleC3b(3)), kAsModelled);
}

TEST(ModelFormats, GamePlayBundle) { expectSample(loadSample("a.gpb", sampleGpb()), kAsPlaced); }

TEST(ModelFormats, AModelKeepsItsOwnScale) {
    const auto model = loadSample("a.gpb", sampleGpb());
    const ModelBounds bounds = boundsOf(model.value(), poseOf(model.value()));
    EXPECT_EQ(bounds.low, glm::vec3(2, 0, 0));
    EXPECT_EQ(bounds.high, glm::vec3(6, 2, 0));
    EXPECT_FLOAT_EQ(bounds.radius, std::sqrt(5.0F));
}

TEST(ModelFormats, ABundleHasItsNamesCameraLightAndAmbientColour) {
    const ModelDesc model = loadSample("a.gpb", sampleGpb()).value();
    const NodeDesc& top = model.nodes[model.activeCamera.value()];
    EXPECT_EQ(top.name, "top");
    EXPECT_EQ(model.nodes[top.children.at(0)].name, "leaf");
    EXPECT_EQ(top.camera.value().fieldOfView, 45);
    EXPECT_EQ(top.camera.value().farPlane, 100);
    EXPECT_EQ(top.light.value().kind, LightKind::Point);
    EXPECT_EQ(top.light.value().range, 9);
    EXPECT_EQ(model.ambientColor, glm::vec3(0.25F, 0.5F, 0.75F));
}

TEST(ModelFormats, ObjHasAPartForEachMaterialOfEachObject) {
    const auto model = loadSample(
        "a.obj",
        "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\no door\nusemtl oak wood\nf 1 2 3\nusemtl glass\n"
        "f 3 2 1\no wall\nf 1 2 3\n",
        {{"a.mtl", "newmtl oak wood\nKd 0.5 0.25 0\nNs 10\nnewmtl glass\nKd 1\nd 0.5\n"}});
    std::vector<std::string> parts;
    for (const auto [node, part] : model->parts()) {
        const NodeDesc& owner = model->nodes[node];
        parts.push_back(owner.name + ":" +
                        model->materials[owner.parts[part].material.value()].name);
    }
    EXPECT_EQ(parts, (std::vector<std::string>{"door:oak wood", "door:glass", "wall:glass"}));
    EXPECT_EQ(model->materials[0].color, glm::vec4(0.5F, 0.25F, 0, 1));
    EXPECT_EQ(model->materials[1].color, glm::vec4(1, 1, 1, 0.5F));
    EXPECT_TRUE(model->materials[1].blends);
}

TEST(ModelFormats, OnlyAHashWithAnIdLinksAGamePlayNodeToAMesh) {
    for (const char* link : {"#", "m", "other.gpb#mesh"}) {
        expectSample(loadSample("a.gpb", sampleGpb(2, link)), kAsPlaced);
    }
}

Checked<ModelDesc> objNaming(const std::string& libraries, FileMap files) {
    files.insert({{"Wood.png", ""}, {"t/old wood.png", ""}});
    return loadSample("a.obj", "mtllib " + libraries + "\r\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
                      files);
}

TEST(ObjTextures, TheMtlIsFoundHoweverItIsNamed) {
    const std::string wood = "newmtl m\nmap_Kd Wood.png\n";
    const FileMap files{{"q.mtl", wood},
                        {"my q.mtl", wood},
                        {"t/up.mtl", "map_Kd ../Wood.png"},
                        {"t/flat.mtl", wood},
                        {"no map.mtl", "newmtl n\n"}};
    for (const char* libraries :
         {"my q.mtl", "\"my q.mtl\"", "my\\ q.mtl", "Q.MTL", "q.mtl # exported", ".\\T\\up.mtl",
          "t/flat.mtl", "no map.mtl my q.mtl", "gone.mtl\tq.mtl", "no map.mtl\nmtllib q.mtl"}) {
        const auto model = objNaming(libraries, files);
        EXPECT_EQ(imageOf(model).path, "/m/Wood.png") << libraries;
        EXPECT_EQ(describe(model.diagnostics()), "") << libraries;
    }
}

TEST(ObjTextures, TheImageIsFoundHoweverItIsNamed) {
    for (const char* line : {"\xEF\xBB\xBFmap_Kd t/old wood.png", "\tMAP_KD T\\OLD WOOD.PNG \r\n",
                             "map_Kd \"t/old wood.png\"", "map_Kd -s 2 2 t/old wood.png",
                             "map_Kd -clamp on -o -1 -cc off -mm 0 1 t/old wood.png"}) {
        EXPECT_EQ(imageOf(objNaming("q.mtl", {{"q.mtl", line}})).path, "/m/t/old wood.png") << line;
    }
}

TEST(ObjTextures, AnMtlThatCannotBeReadIsAWarningThatNamesIt) {
    for (const FileMap& files :
         {FileMap{}, FileMap{{"my q.mtl", std::string("\xFF\xFEn\0e\0", 6)}}}) {
        const auto model = objNaming("my q.mtl", files);
        ASSERT_TRUE(model);
        ASSERT_EQ(model.diagnostics().size(), 1U);
        EXPECT_EQ(model.diagnostics()[0].severity, Severity::Warning);
        EXPECT_NE(model.diagnostics()[0].message.find("'my q.mtl'"), std::string::npos);
    }
}

}  // namespace
}  // namespace matc::test
