// Kinds of fault that users of other engines have reported, with sprites and shapes.

#include <algorithm>

#include "gl_support/drawing_test.h"
#include "matc/render/sprite_batch.h"
#include "support/fixtures.h"

namespace matc::test {
namespace {

class SpriteFault : public DrawingTest {
protected:
    SpriteFault() {
        files->write("sprite.vert", R"(attribute vec4 a_position;
            attribute vec2 a_texCoord;
            varying vec2 v_uv;
            void main() { v_uv = a_texCoord; gl_Position = CC_PMatrix * a_position; })");
        files->write("sprite.frag", R"(varying vec2 v_uv;
            uniform vec3 u_tint;
            uniform float u_fade;
            uniform sampler2D u_mask;
            void main() {
                vec4 texel = texture2D(CC_Texture0, v_uv) * texture2D(u_mask, v_uv);
                gl_FragColor = texel * vec4(u_tint, 1.0) * u_fade;
            })");
        files->write("mask.png", encodePng({1, 1, {255, 255, 255, 255}}));
        tinted = materialOf("tinted.material", R"(material tinted {
            technique { pass { shader {
                vertexShader = sprite.vert
                fragmentShader = sprite.frag
                u_tint = 1, 1, 1
                u_fade = 1
                sampler u_mask {
                    path = mask.png
                }
            } } }
        })");
    }

    LoadedMaterial tinted;
    Texture white = plainTexture(4, 4, Color(255));
};

TEST_F(SpriteFault, UnlikeValuesAreNotMerged) {
    Scene scene;
    std::vector<Sprite> sprites;
    for (const glm::vec3 tint : {glm::vec3(0, 1, 1), glm::vec3(1, 0, 1), glm::vec3(1, 1, 0)}) {
        sprites.push_back(scene.addSprite(
            {.texture = white, .material = tinted, .position = {2 + 4 * sprites.size(), 2}}));
        sprites.back().setUniform("u_tint", tint);
    }
    const auto colors = [&] {
        const Image picture = pictureOf(scene, {12, 4});
        return std::array{pixelAt(picture, 2, 2), pixelAt(picture, 6, 2), pixelAt(picture, 10, 2)};
    };
    constexpr Rgba kCyan{0, 255, 255, 255};
    constexpr Rgba kYellow{255, 255, 0, 255};
    EXPECT_EQ(colors(), (std::array{kCyan, Rgba{255, 0, 255, 255}, kYellow}));
    EXPECT_LE(statistics.drawCalls, 3U);
    sprites[1].setUniform("u_tint", glm::vec3(0, 1, 1));
    EXPECT_EQ(colors(), (std::array{kCyan, kCyan, kYellow}));
    EXPECT_LE(statistics.drawCalls, 2U);
}

TEST_F(SpriteFault, LikeValuesAreMergedWhereverTheyAreSet) {
    Material faded = loadMaterial(assets, "tinted.material").value();
    for (Uniform& uniform : faded.techniques[0].passes[0].settings.uniforms) {
        if (uniform.name == "u_fade") uniform.value.numbers = {0.25};
    }
    for (const bool onNodes : {true, false}) {
        SCOPED_TRACE(onNodes ? "on the nodes" : "in a material for each");
        Scene scene;
        for (int i = 0; i < 500; ++i) {
            const Sprite sprite =
                scene.addSprite({.texture = white, .position = glm::ivec2(i % 25, i / 25) * 3 + 2});
            sprite.setMaterial(onNodes ? tinted : renderer.loadMaterial(Material(faded)).value());
            if (onNodes) sprite.setUniform("u_fade", 0.25);
        }
        const Image batched = pictureOf(scene, {76, 61});
        EXPECT_EQ(statistics.drawCalls, 1U);
        EXPECT_NEAR(pixelAt(batched, 1, 1)[0], 64, 1);
        EXPECT_EQ(batched, pictureOf(scene, {76, 61}, {.batching = false}));
        EXPECT_EQ(statistics.drawCalls, 500U);
    }
}

TEST_F(SpriteFault, CopiesOfAMaterialThatDifferStayApart) {
    const Material original = loadMaterial(assets, "tinted.material").value();
    const LoadedMaterial loaded = renderer.loadMaterial(original).value();
    std::vector<Material> copies(5, original);
    const auto passOf = [&](int copy) -> Settings& {
        return copies[copy].techniques[0].passes[0].settings;
    };
    passOf(0).uniforms[0].value.numbers[0] = 0.999999;
    passOf(1).samplers[0].state.wrapS = Wrap::Repeat;
    passOf(2).defines = Text{"SOME"};
    copies[3].settings.state.blendDst = BlendFactor::One;
    copies[4].techniques[0].passes.push_back(original.techniques[0].passes[0]);
    for (const Material& copy : copies) EXPECT_NE(renderer.loadMaterial(copy).value(), loaded);
    files->write("sprite.frag", files->read("sprite.frag", 999).value() + "\n");
    EXPECT_NE(renderer.loadMaterial(original).value(), loaded);
}

TEST_F(SpriteFault, NoIndexWrapsAtSixteenBits) {
    constexpr int kSide = 256;
    const auto colorOf = [](int i) { return Color(i % kSide, i / kSide, 255, 255); };
    const auto cornerOf = [](int i) { return glm::vec2(glm::ivec2(i % kSide, i / kSide)); };
    const RenderTarget target = renderer.makeTarget({kSide, kSide}).value();
    for (const int count : {10'922, 10'923, 16'384, 16'385, 40'000}) {
        SCOPED_TRACE(count);
        Image expected{kSide, kSide};
        for (int i = 0; i < kSide * kSide; ++i) {
            const Color color = i < count ? colorOf(i) : Color(0, 0, 0, 255);
            expected.pixels.insert(expected.pixels.end(), {color.r, color.g, color.b, color.a});
        }
        Scene scene;
        SpriteBatch batch(renderer);
        batch.begin({.draw = {.target = target, .clear = Clear{.color = glm::vec4(0, 0, 0, 1)}}});
        for (int i = 0; i < count; ++i) {
            batch.draw({}, {.position = cornerOf(i), .color = colorOf(i)});
            scene.addSprite({.position = cornerOf(i) + 0.5F}).setColor(colorOf(i));
        }
        batch.end();
        EXPECT_TRUE(pictureOf(target) == expected);
        flipRows(expected);
        EXPECT_TRUE(pictureOf(scene, {kSide, kSide}) == expected);
    }
}

TEST_F(SpriteFault, AConcavePolygonIsFilledOnceFromAnyCorner) {
    std::vector<glm::vec2> outline{{0, 0},   {30, 0},  {30, 30}, {20, 30},
                                   {20, 10}, {10, 10}, {10, 30}, {0, 30}};
    for (int round = 0; round < 16; ++round) {
        std::ranges::rotate(outline, outline.begin() + 1);
        if (round == 8) std::ranges::reverse(outline);
        Scene scene;
        scene.addDrawNode().drawPolygon(outline, {.fill = {1, 1, 1, 0.5}});
        const Image picture = pictureOf(scene, {32, 32});
        std::map<Rgba, int> counts;
        for (int i = 0; i < 32 * 32; ++i) ++counts[pixelAt(picture, i % 32, i / 32)];
        const std::map<Rgba, int> expected{{{0, 0, 0, 255}, 32 * 32 - 700},
                                           {{127, 127, 127, 255}, 700}};
        EXPECT_EQ(counts, expected) << round;
    }
}

TEST_F(SpriteFault, OpacityReachesShapesThatAreDrawnAlready) {
    Scene scene;
    const DrawNode node = scene.addDrawNode();
    node.drawRect({0, 0, 8, 8}, {});
    EXPECT_EQ(pixelAt(pictureOf(scene, {8, 8}), 4, 4)[0], 255);
    node.setOpacity(64);
    EXPECT_NEAR(pixelAt(pictureOf(scene, {8, 8}), 4, 4)[0], 64, 1);
}

TEST_F(SpriteFault, EverythingSurvivesEachLossOfTheContext) {
    const RenderTarget offScreen =
        renderer.makeTarget({.width = 8, .height = 8, .samples = 4}).value();
    Scene inset;
    inset.addDrawNode().drawRect({0, 0, 8, 8}, {.fill = {0, 0, 1, 1}});
    // Drawn before the first loss and after the last, and never between.
    Scene heldAside;
    heldAside.addDrawNode().drawDot({4, 4}, 3, {1, 1, 0, 1});

    Scene scene;
    scene.addSprite(
        {.texture = plainTexture(8, 8, {255, 0, 0, 255}), .material = tinted, .position = {4, 4}});
    scene.addDrawNode().drawDot({12, 4}, 4, {0, 1, 0, 1});
    scene.addSprite({.texture = offScreen.texture(), .position = {20, 4}});
    scene.addSprite({.texture = white, .position = {28, 4}});
    const auto frame = [&] {
        renderer.draw(inset, Camera::pixels(8, 8), {.target = offScreen});
        return pictureOf(scene, {32, 8});
    };

    const Image first = frame();
    const Image firstAside = pictureOf(heldAside, {8, 8});
    ASSERT_EQ(pixelAt(first, 4, 4), (Rgba{255, 0, 0, 255}));
    ASSERT_EQ(pixelAt(first, 12, 4), (Rgba{0, 255, 0, 255}));
    ASSERT_EQ(pixelAt(first, 20, 4), (Rgba{0, 0, 255, 255}));
    ASSERT_EQ(pixelAt(firstAside, 4, 4), (Rgba{255, 255, 0, 255}));
    for (int loss = 1; loss <= 3; ++loss) {
        recreateContext();
        EXPECT_EQ(describe(renderer.restoreContext()), "");
        EXPECT_EQ(pixelAt(pictureOf(offScreen), 4, 4), (Rgba{0, 0, 0, 0}));
        EXPECT_EQ(frame(), first) << loss;
    }
    EXPECT_EQ(pictureOf(heldAside, {8, 8}), firstAside);
}

}  // namespace
}  // namespace matc::test
