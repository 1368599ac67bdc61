#include <gmock/gmock.h>

#include "gl_support/drawing_test.h"
#include "gl_support/pictures.h"
#include "matc/content/model.h"
#include "rigged.h"
#include "samples.h"

namespace matc::test {
namespace {

constexpr Rgba kBlackPixel{0, 0, 0, 255};
constexpr Rgba kRedPixel{255, 0, 0, 255};

class Instances : public DrawingTest {
protected:
    Model load(const std::string& name, const std::string& bytes,
               const ModelOptions& options = {}) {
        files->write("/m/" + name, bytes);
        return loadModel(renderer, assets, "/m/" + name, options).value();
    }

    /// The colour at a point of the plane z = 0, through the model's camera.
    Rgba colorAt(float x, float y) {
        const Image image = pictureOf(scene, leg.camera(1).value(), {80, 80});
        return pixelAt(image, static_cast<int>(40 + 10 * x), static_cast<int>(40 - 10 * y));
    }

    testing::AssertionResult footIsAt(float degrees, const glm::vec3& offset = glm::vec3(0)) {
        return areNear({leg.node(scene, "knee").toWorld({1, 0, 0})},
                       {bentCorners(degrees, offset)[1]});
    }

    Scene scene;
    Model model = load("leg.glb", riggedGlb(), {.clips = {{"late", 1, 2, "bend"}}});
    ModelInstance leg = model.addTo(scene);
};

TEST_F(Instances, AModelTellsWhatItHolds) {
    EXPECT_EQ(model.clips().size(), 4U);
    EXPECT_EQ(model.clips().back().seconds, 1);
    const std::vector<ModelNode> nodes = model.nodes();
    EXPECT_EQ(nodes.at(2).name, "knee");
    EXPECT_EQ(nodes.at(nodes[2].parent.value()).name, "hip");
    EXPECT_TRUE(areNear({model.bounds().low, model.bounds().high}, {{0, 0, 0}, {2, 1, 0}}));
    for (const char* name : {"leg", "body", "skin"}) EXPECT_EQ(leg.findPart(name), 0U) << name;
    ASSERT_EQ(leg.lights().size(), 1U);
    EXPECT_EQ(leg.lights()[0].node.light().range, 7);
    EXPECT_FALSE(leg.camera(1, "knee"));
    EXPECT_FALSE(leg.node(scene, "tail"));
}

TEST_F(Instances, ItsOwnMaterialSkins) {
    EXPECT_EQ(colorAt(1, 0.5F), kRedPixel);
    leg.play("lift");
    leg.advance(0.5);
    EXPECT_EQ(colorAt(1, 0.5F), kBlackPixel);
    EXPECT_EQ(colorAt(1, 2.5F), kRedPixel);
    EXPECT_TRUE(areNear({leg.bounds().high}, {{2, 3, 0}}));
}

TEST_F(Instances, APartWithValuesOfItsOwnStillSkins) {
    leg.parts()[0].mesh.setUniform("u_tint", glm::vec4(0, 1, 0, 1));
    leg.play("lift");
    leg.advance(0.5);
    EXPECT_EQ(colorAt(1, 2.5F), (Rgba{0, 255, 0, 255}));
}

TEST_F(Instances, EveryStockSurfaceSkinsAndIsNotCulledByItsBindPose) {
    scene.addLight({});
    // The bind pose is below the view.
    const Node holder = scene.addNode();
    const ModelInstance other = model.addTo(scene, holder);
    holder.setPosition({0, -6});
    leg.parts()[0].mesh.setVisible(false);
    other.play("lift", {.loop = false});
    other.advance(1);
    for (const char* name : {"lit", "pbr", "toon", "normal-mapped", "glass", "unlit"}) {
        const LoadedMaterial material = renderer.loadMaterial(std::string("stock:") + name).value();
        other.setMaterial(0, material);
        EXPECT_EQ(other.material(0), material);
        EXPECT_NE(colorAt(1, -1.6F), kBlackPixel) << name;
    }
    other.setMaterial(0, {});
    EXPECT_FALSE(other.material(0));
    EXPECT_EQ(colorAt(1, -1.6F), kRedPixel);
}

TEST_F(Instances, InstancesShareAMeshAndHavePosesOfTheirOwn) {
    const ModelInstance other = model.addTo(scene);
    other.root().setPosition({-3, 0});
    other.play("lift");
    other.advance(0.5);
    EXPECT_EQ(colorAt(1, 0.5F), kRedPixel);
    EXPECT_EQ(colorAt(-2, 2.5F), kRedPixel);
    EXPECT_EQ(statistics.drawCalls, 1U) << statistics.fallbackReason;
    EXPECT_EQ(colorAt(-2, 0.5F), kBlackPixel);
    other.advance(-0.5);
    EXPECT_EQ(colorAt(-2, 0.5F), kRedPixel);
    other.advance(0.5);
    other.root().remove();
    EXPECT_FALSE(other);
    other.advance(0.1);
    EXPECT_EQ(colorAt(-2, 2.9F), kBlackPixel);
}

TEST_F(Instances, AClipLoopsOrHoldsAndMayRunBackwards) {
    leg.play("bend", {.speed = 2});
    leg.advance(1.25);
    EXPECT_TRUE(footIsAt(22.5F));
    leg.play("late", {.loop = false});
    EXPECT_TRUE(footIsAt(45));
    EXPECT_TRUE(leg.isPlaying("late"));
    leg.advance(9);
    EXPECT_TRUE(footIsAt(90));
    EXPECT_FALSE(leg.isPlaying("late"));
    leg.play("bend", {.speed = -1});
    leg.seek(0.5);
    EXPECT_TRUE(footIsAt(67.5F));
    leg.stop();
    EXPECT_TRUE(footIsAt(0));
}

TEST_F(Instances, ACrossFadeMovesTheWeightsEvenly) {
    leg.play("bend", {.loop = false});
    leg.advance(2);
    leg.play("lift", {.loop = false, .fade = 2});
    leg.advance(1);
    EXPECT_TRUE(footIsAt(45, {0, 2, 0}));
    leg.advance(1);
    EXPECT_TRUE(footIsAt(0, {0, 4, 0}));
}

TEST_F(Instances, WeightsAreSharedOutForEachNode) {
    leg.blend("bend", 1);
    leg.blend("lift", 3, {.loop = false});
    leg.blend("hop", 1);
    leg.advance(1.5);
    EXPECT_TRUE(footIsAt(67.5F, {0, 3, 0.25F}));
    leg.blend("lift", 0);
    leg.blend("hop", 0.5F);
    EXPECT_EQ(leg.weight("hop"), 0.5F);
    EXPECT_EQ(leg.weight("lift"), 0);
    EXPECT_TRUE(footIsAt(67.5F, {0, 0, 0.5F}));
}

TEST_F(Instances, APartsPictureIsUprightInEveryDialect) {
    // Red above green.
    const std::string image = encodePng({1, 2, {255, 0, 0, 255, 0, 255, 0, 255}});
    files->write("/m/skin.png", image);
    files->write("/m/skin.mtl", "newmtl m\nmap_Kd skin.png\n");
    files->write("/m/c.vert",
                 R"(attribute vec4 a_position; attribute vec2 a_texCoord; varying vec2 v;
        void main() { gl_Position = CC_MVPMatrix * a_position; v = vec2(0.5, 1.0 - a_texCoord.y); })");
    files->write("/m/c.frag",
                 "varying vec2 v; void main() { gl_FragColor = texture2D(CC_Texture0, v); }");
    const LoadedMaterial cocos =
        materialOf("/m/c.material", R"(material c { technique t { pass 0 { shader {
        vertexShader = /m/c.vert
        fragmentShader = /m/c.frag
        } } } })");
    leg.parts()[0].mesh.setVisible(false);
    const ModelInstance card = load("card.obj", sampleObj()).addTo(scene);
    card.root().setScale(3);
    for (const LoadedMaterial& material : {renderer.loadMaterial("stock:unlit").value(), cocos}) {
        card.setMaterial(0, material);
        EXPECT_GT(colorAt(0.2F, 2.2F)[0], 230);
        EXPECT_GT(colorAt(0.2F, 0.8F)[1], 230);
    }
}

TEST_F(Instances, ABundleWearsTheMaterialsBesideItWhichGetItsPalette) {
    files->write("/m/s.vert", R"(attribute vec4 a_position; attribute vec4 a_blendIndices;
        uniform mat4 u_matrix; uniform vec4 u_rows[6];
        void main() {
            int row = int(a_blendIndices.x) * 3;
            vec4 p = a_position;
            gl_Position = u_matrix * vec4(dot(p, u_rows[row]), dot(p, u_rows[row + 1]), -10.0, 1.0);
        })");
    files->write("/m/s.frag", "void main() { gl_FragColor = vec4(0.0, 0.0, 1.0, 1.0); }");
    files->write("/m/leg.material", R"(material skin {
        u_matrix = WORLD_VIEW_PROJECTION_MATRIX
        u_rows = MATRIX_PALETTE
        technique { pass {
        vertexShader = /m/s.vert
        fragmentShader = /m/s.frag
        } } })");
    leg.parts()[0].mesh.setVisible(false);
    load("leg.gpb", riggedGpb()).addTo(scene);
    EXPECT_EQ(colorAt(1.4F, 0.25F), (Rgba{0, 0, 255, 255}));
}

TEST_F(Instances, BadInputIsADiagnosticAndMisuseThrows) {
    EXPECT_FALSE(loadModel(renderer, assets, "/m/gone.glb"));
    EXPECT_FALSE(loadModel(renderer, assets, "/m/leg.glb", {.clips = {{"never", 5, 6}}}));
    files->write("/m/bare.c3b", sampleC3b());
    const auto bare = loadModel(renderer, assets, "/m/bare.c3b");
    EXPECT_TRUE(bare);
    EXPECT_THAT(describe(bare.diagnostics()), testing::HasSubstr("without its image"));

    EXPECT_THROW(leg.play("fly"), UsageError);
    EXPECT_THROW(leg.advance(std::nan("")), UsageError);
    EXPECT_THROW(leg.setMaterial(1, {}), UsageError);
    EXPECT_THROW(ModelInstance().advance(1), UsageError);
}

}  // namespace
}  // namespace matc::test
