// Kinds of fault that users of other engines have reported, with materials on meshes.

#include <glm/ext/matrix_transform.hpp>

#include "content/geometry.h"
#include "gl_support/drawing_test.h"
#include "support/fixtures.h"

namespace matc::test {
namespace {

constexpr Rgba kUnlitPixel{0, 0, 0, 255};
constexpr Rgba kWhitePixel{255, 255, 255, 255};

/// A pass in cocos2d-x 3's structure.
std::string cocosPass(const std::string& vertexShader, const std::string& values,
                      const std::string& state = "") {
    return "pass\n{\nrenderState\n{\n" + state + "\n}\nshader\n{\nvertexShader = " + vertexShader +
           "\nfragmentShader = tint.frag\n" + values + "\n}\n}\n";
}

std::string cocosMaterial(const std::string& passes, const std::string& outer = "") {
    return "material m\n{\n" + outer + "\ntechnique\n{\n" + passes + "}\n}\n";
}

class MeshFault : public DrawingTest {
protected:
    MeshFault() {
        files->write("plain.vert", R"(attribute vec4 a_position;
            uniform float u_size;
            void main() { gl_Position = CC_MVPMatrix * vec4(a_position.xyz * u_size, 1.0); })");
        files->write("tint.frag", R"(uniform vec4 u_tint;
            uniform vec4 u_color;
            void main() { gl_FragColor = u_tint * u_color; })");
    }

    Mesh meshOf(std::vector<VertexAttribute> attributes, std::size_t floatsEach,
                const std::vector<float>& floats) {
        return renderer
            .makeMesh({.attributes = std::move(attributes),
                       .stride = floatsEach * sizeof(float),
                       .vertices = std::as_bytes(std::span(floats)),
                       .primitive = Primitive::TriangleStrip})
            .value();
    }

    /// Ten units square, facing the camera.
    Mesh square() { return meshOf({{"a_position", 2}}, 2, {0, 0, 10, 0, 0, 10, 10, 10}); }

    Mesh sphere(std::vector<VertexAttribute> attributes) {
        const Shape model = *makeShape("sphere");
        attributes.push_back({"a_position", 3, offsetof(ModelVertex, position)});
        return renderer
            .makeMesh({.attributes = attributes,
                       .stride = sizeof(ModelVertex),
                       .vertices = std::as_bytes(std::span(model.vertices)),
                       .indices32 = model.indices})
            .value();
    }

    const std::string whitePass = cocosPass("plain.vert", "u_size = 1\nu_tint = 1, 1, 1, 1");
};

TEST_F(MeshFault, MeshesOfOneMaterialKeepTheirOwnLayoutsAndValues) {
    const LoadedMaterial material = materialOf("a.material", cocosMaterial(whitePass));
    const Mesh padded = meshOf({{"a_normal", 3, 0}, {"a_position", 3, 12}}, 6,
                               {0, 0, 1, 10, 0,  0, 0, 0, 1, 20, 0,  0,  //
                                0, 0, 1, 10, 10, 0, 0, 0, 1, 20, 10, 0});
    Scene scene;
    scene.addMesh({.mesh = square(), .material = material})
        .setUniform("u_tint", glm::vec4(1, 0, 0, 1));
    scene.addMesh({.mesh = padded, .material = material})
        .setUniform("u_tint", glm::vec4(0, 1, 0, 1));
    const Image picture = pictureOf(scene, {24, 10});
    for (int i = 0; i < 240; ++i) {
        const int x = i % 24;
        ASSERT_EQ(pixelAt(picture, x, i / 24),
                  (Rgba{x < 10 ? 255 : 0, x / 10 == 1 ? 255 : 0, 0, 255}));
    }
}

TEST_F(MeshFault, ACopyOfAMaterialOwesNothingToItsOriginal) {
    files->write(
        "a.material",
        cocosMaterial(whitePass, "renderState\n{\ncullFace = true\ncullFaceSide = BACK\n}"));
    auto original = std::make_unique<Material>(loadMaterial(assets, "a.material").value());
    Material copy = *original;
    copy.settings.state.cullFaceSide = CullSide::Front;

    Scene scene;
    const MeshNode node =
        scene.addMesh({.mesh = square(), .material = renderer.loadMaterial(*original).value()});
    EXPECT_EQ(pixelAt(pictureOf(scene, {10, 10}), 5, 5), kWhitePixel);
    original.reset();
    node.setMaterial(renderer.loadMaterial(copy).value());
    EXPECT_EQ(pixelAt(pictureOf(scene, {10, 10}), 5, 5), kUnlitPixel);
}

TEST_F(MeshFault, AMissingAttributeIsReportedOnceAndASpareOneNever) {
    const VertexAttribute uv{"a_texCoord", 2, offsetof(ModelVertex, uv)};
    const VertexAttribute normal{"a_normal", 3, offsetof(ModelVertex, normal)};
    const auto messagesOf = [&](const char* url, const std::vector<VertexAttribute>& attributes) {
        Scene scene;
        const LoadedMaterial material = renderer.loadMaterial(url).value();
        for (int i = 0; i < 50; ++i)
            scene.addMesh({.mesh = sphere(attributes), .material = material});
        std::vector<Diagnostic> all;
        for (int frame = 0; frame < 10; ++frame) {
            pictureOf(scene, {4, 4});
            for (const Diagnostic& message : renderer.takeDiagnostics()) all.push_back(message);
        }
        return all;
    };
    EXPECT_EQ(describe(messagesOf("stock:unlit", {uv, normal})), "");
    const std::vector<Diagnostic> messages = messagesOf("stock:lit", {uv});
    ASSERT_EQ(messages.size(), 1U) << describe(messages);
    EXPECT_NE(messages[0].message.find("a_normal"), std::string::npos) << messages[0].message;
}

TEST_F(MeshFault, FadingLeavesTheFilesStateAlone) {
    const LoadedMaterial outlined = materialOf(
        "a.material", cocosMaterial(cocosPass("plain.vert", "u_size = 20\nu_tint = 1, 1, 1, 1",
                                              "depthWrite = true") +
                                    cocosPass("plain.vert", "u_size = 28\nu_tint = 0, 0, 0, 1",
                                              "cullFace = true\ncullFaceSide = FRONT")));
    Scene scene;
    const Sprite backdrop = scene.addSprite({.texture = plainTexture(128, 128, {0, 0, 255, 255})});
    backdrop.setGlobalZ(-1);
    const MeshNode ball =
        scene.addMesh({.mesh = sphere({}), .material = outlined, .position = {32, 32, 0}});
    for (const int opacity : {255, 254}) {
        ball.setOpacity(opacity);
        const Image picture = pictureOf(scene, {64, 64});
        for (int channel = 0; channel < 3; ++channel) {
            EXPECT_NEAR(pixelAt(picture, 32, 32)[channel], 255, 2) << opacity;
            EXPECT_NEAR(pixelAt(picture, 32 + 24, 32)[channel], 0, 2) << opacity;
        }
        EXPECT_EQ(pixelAt(picture, 1, 1), (Rgba{0, 0, 255, 255}));
    }
}

TEST_F(MeshFault, ACustomShaderSkinsOrSaysThatItDoesNot) {
    files->write("skin.vert", R"(attribute vec4 a_position;
        attribute vec4 a_blendIndex;
        uniform vec4 u_matrixPalette[60 * 3];
        void main() {
            int row = int(a_blendIndex.x) * 3;
            gl_Position = CC_MVPMatrix * vec4(dot(a_position, u_matrixPalette[row]),
                                              dot(a_position, u_matrixPalette[row + 1]),
                                              dot(a_position, u_matrixPalette[row + 2]), 1.0);
        })");
    // A strip along x, whose right half follows a joint at the origin.
    const Mesh strip = meshOf({{"a_position", 2, 0}, {"a_blendIndex", 1, 8}}, 3,
                              {-20, 3, 0, -20, -3, 0, -4, 3, 0, -4, -3, 0,  //
                               4,   3, 1, 4,   -3, 1, 20, 3, 1, 20, -3, 1});
    Scene scene;
    const MeshNode node = scene.addMesh(
        {.mesh = strip,
         .material =
             materialOf("a.material", cocosMaterial(cocosPass("skin.vert", "u_tint = 1, 1, 1, 1"))),
         .position = {24, 24, 0}});
    node.setJoints(
        std::array{glm::mat4(1), glm::rotate(glm::mat4(1), glm::radians(90.0F), {0, 0, 1})});
    const auto leftRightAndTop = [&] {
        const Image picture = pictureOf(scene, {48, 48});
        return std::array{pixelAt(picture, 9, 24), pixelAt(picture, 39, 24),
                          pixelAt(picture, 24, 9)};
    };
    EXPECT_EQ(leftRightAndTop(), (std::array{kWhitePixel, kUnlitPixel, kWhitePixel}));
    EXPECT_EQ(describe(renderer.takeDiagnostics()), "");

    node.setMaterial(materialOf("b.material", cocosMaterial(whitePass)));
    for (int frame = 0; frame < 3; ++frame) {
        EXPECT_EQ(leftRightAndTop(), (std::array{kWhitePixel, kWhitePixel, kUnlitPixel}));
    }
    const std::vector<Diagnostic> messages = renderer.takeDiagnostics();
    ASSERT_EQ(messages.size(), 1U) << describe(messages);
    EXPECT_EQ(messages[0].severity, Severity::Warning);
}

}  // namespace
}  // namespace matc::test
