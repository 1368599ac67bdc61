#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "samples.h"

namespace matc::test {
namespace {

using Corners = std::vector<glm::vec3>;
const Corners kAsModelled{{0, 0, 0}, {2, 0, 0}, {0, 1, 0}};
const Corners kAsPlaced{{2, 0, 0}, {6, 0, 0}, {2, 2, 0}};

Corners cornersOf(const tool::Model& model) {
    Corners corners;
    for (const std::uint32_t index : model.indices)
        corners.push_back(model.vertices[index].position);
    return corners;
}

void expectSample(const Checked<tool::Model>& model, const Corners& corners) {
    ASSERT_TRUE(model) << describe(model.diagnostics());
    ASSERT_EQ(cornersOf(model.value()), corners);
    const std::array<glm::vec2, 3> uvs{{{0, 0}, {1, 0}, {0, 1}}};
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const tool::ModelVertex& vertex = model->vertices[model->indices[corner]];
        EXPECT_EQ(vertex.uv[0], uvs[corner]);
        EXPECT_EQ(vertex.normal, glm::vec3(0, 0, 1));
        EXPECT_EQ(vertex.tangent, glm::vec3(1, 0, 0));
        EXPECT_EQ(vertex.binormal, glm::vec3(0, 1, 0));
        EXPECT_EQ(vertex.color, glm::vec4(1));
    }
}

TEST(ModelFormats, ObjWithItsTexture) {
    const auto model =
        loadSample("a.OBJ", sampleObj(), {{"skin.mtl", "newmtl m\nmap_Kd t/skin.png\n"}});
    expectSample(model, kAsModelled);
    EXPECT_EQ(model->texture, "/m/t/skin.png");
}

TEST(ModelFormats, ObjAsWindowsSavesItAndWithoutItsMtl) {
    std::string text = "\xEF\xBB\xBF";
    for (const char c : sampleObj()) text += c == '\n' ? std::string("\r\n") : std::string(1, c);
    expectSample(loadSample("a.obj", text), kAsModelled);
}

TEST(ModelFormats, ObjPolygonsBecomeTriangles) {
    const auto model = loadSample("a.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf -4 -3 -2 -1\n");
    EXPECT_EQ(model->indices.size(), 6U);
    EXPECT_EQ(model->vertices.size(), 4U);
}

TEST(ModelFormats, GltfWithInterleavedAndNormalisedAttributes) {
    const auto model = loadSample("a.gltf", sampleGltf());
    expectSample(model, kAsPlaced);
    EXPECT_EQ(model->texture, "/m/my skin.png");
}

TEST(ModelFormats, GltfWithItsImageInside) {
    const auto withImage = [](const std::string& image) {
        const std::string named = R"("uri": "my%20skin.png")";
        std::string text = sampleGltf();
        return loadSample("a.gltf", text.replace(text.find(named), named.size(), image)).value();
    };
    EXPECT_EQ(withImage(R"("uri": "data:image/png;base64,QUJD")").embeddedTexture, "ABC");
    const tool::Model inBuffer = withImage(R"("bufferView": 0, "mimeType": "image/png")");
    EXPECT_EQ(inBuffer.embeddedTexture, sampleGltfBuffer().substr(0, 48));
    EXPECT_EQ(inBuffer.texture, "");
}

TEST(ModelFormats, Glb) { expectSample(loadSample("a.glb", sampleGlb()), kAsPlaced); }

TEST(ModelFormats, AMirroredNodeKeepsItsFrontSide) {
    const auto model = loadSample("a.gltf", sampleGltf(R"([{"scale": [-1, 1, 1], "mesh": 0}])"));
    EXPECT_EQ(cornersOf(model.value()), (Corners{{0, 0, 0}, {0, 1, 0}, {-2, 0, 0}}));
}

TEST(ModelFormats, CocosText) {
    const auto model = loadSample("a.c3t", sampleC3t());
    expectSample(model, kAsPlaced);
    EXPECT_EQ(model->texture, "/m/skin.png");
}

TEST(ModelFormats, CocosBinary) {
    const auto model = loadSample("a.c3b", sampleC3b());
    expectSample(model, kAsPlaced);
    EXPECT_EQ(model->texture, "/m/skin.png");
}

TEST(ModelFormats, OlderCocosModelsWithOneRootIgnoreItsTransforms) {
    expectSample(loadSample("a.c3t", sampleC3t("0.6")), kAsModelled);
    expectSample(loadSample("a.c3b", sampleC3b(6)), kAsModelled);
    expectSample(loadSample("a.c3b", sampleC3b(3)), kAsModelled);
}

TEST(ModelFormats, GamePlayBundle) { expectSample(loadSample("a.gpb", sampleGpb()), kAsPlaced); }

TEST(ModelFormats, AModelKeepsItsOwnScale) {
    const auto model = loadSample("a.gpb", sampleGpb());
    EXPECT_EQ(model->center, glm::vec3(4, 1, 0));
    EXPECT_FLOAT_EQ(model->radius, std::sqrt(5.0F));
}

}  // namespace
}  // namespace matc::test
