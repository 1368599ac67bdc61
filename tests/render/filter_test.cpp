#include "render/render_test.h"
#include "scene/renderer_data.h"

namespace matc::test {
namespace {

class Filters : public RenderTest {
protected:
    /// `color` can use `at(x, y)`, the picture so many texels away, y up.
    LoadedMaterial filterOf(const std::string& color, const std::string& declarations = "") {
        return materialWith({color, declarations + R"(
uniform sampler2D u_texture;
vec4 at(float x, float y) {
    return texture(u_texture, v_uv + vec2(x, -y) / vec2(textureSize(u_texture, 0)));
})"});
    }

    std::size_t pooled() { return detail::dataOf(renderer).resources.targets.size(); }

    Node layer = scene.addNode();
    LoadedMaterial same = filterOf("at(0., 0.)");
};

TEST_F(Filters, RunInTurnAndNest) {
    const Sprite sprite = addCover(scene, {0, 0, 8, 8}, {200, 0, 0, 255}, layer);
    const LoadedMaterial turn = filterOf("at(0., 0.).brga");
    const LoadedMaterial dim =
        filterOf("at(0., 0.) * vec4(1, u_green, 1, 1)", "uniform float u_green = 0.5;");
    layer.setFilters({turn, dim});
    EXPECT_THAT(middle(), isNear({0, 100, 0, 255}));
    layer.setFilterUniform(1, "u_green", 0.25);
    EXPECT_THAT(middle(), isNear({0, 50, 0, 255}));
    EXPECT_EQ(layer.filterUniform(1, "u_green")->numbers()[0], 0.25);
    layer.setFilters({dim, turn});
    EXPECT_EQ(middle(), (Rgba{0, 200, 0, 255}));
    EXPECT_FALSE(layer.filterUniform(1, "u_green"));
    sprite.setFilters({turn});
    EXPECT_THAT(middle(), isNear({0, 0, 100, 255}));
    EXPECT_EQ(layer.filters(), (std::vector{dim, turn}));

    EXPECT_THROW(layer.setFilterUniform(2, "u_green", 1.0), UsageError);
    EXPECT_THROW(layer.setFilters({LoadedMaterial{}}), UsageError);
}

TEST_F(Filters, ThatChangeNothingLeaveEveryKindOfAlphaAsItWas) {
    addCover(scene, {0, 0, 8, 8}, {40, 80, 120, 255}).setLocalZ(-1);
    const Pixels half{1, 1, {200, 100, 0, 128}};
    addCover(scene, {0, 0, 5, 2}, {renderer.makeTexture(half).value(), {}, {}, {}, layer});
    addCover(scene, {3, 1, 5, 3}, {renderer.makeTexture(half, {false}).value(), {}, {}, {}, layer});
    addCover(scene, {0, 3, 5, 3}, {90, 0, 0, 200}, layer).setBlend(kBlendAdditivePremultiplied);
    addCover(scene, {3, 5, 5, 3}, {0, 90, 0, 60}, layer).setBlend(kBlendOff);
    addCover(scene, {0, 7, 1.5f, 1}, kWhite, layer);
    for (const int samples : {1, 4}) {
        const RenderTarget target = renderer.makeTarget({8, 8, true, samples}).value();
        const auto shown = [&](const std::vector<LoadedMaterial>& filters) {
            layer.setFilters(filters);
            renderer.draw(scene, Camera::pixels(8, 8), {.target = target});
            Image image = pictureOf(target);
            for (std::size_t at = 3; at < image.pixels.size(); at += 4) image.pixels[at] = 255;
            return image;
        };
        const Image plain = shown({});
        const Image filtered = shown({same, same});
        for (int at = 0; at < 64; ++at)
            EXPECT_THAT(pixelAt(filtered, at % 8, at / 8), isNear(pixelAt(plain, at % 8, at / 8)));
    }
}

TEST_F(Filters, DrawBeyondTheirNodesButWithinTheClipAndTheViewport) {
    const Sprite dot = addCover(scene, {1, 1, 2, 1}, kRed, layer);
    layer.setFilters({filterOf("at(-3., -2.)")});
    Camera camera = Camera::pixels(8, 8);
    camera.viewport = PixelRect{5, 2, 8, 8};
    const auto redPixels = [&] {
        const Image image = pictureOf(scene, camera, {16, 16});
        std::vector<std::pair<int, int>> found;
        for (int at = 0; at < 256; ++at) {
            if (pixelAt(image, at % 16, at / 16) == kRed) found.emplace_back(at % 16, 15 - at / 16);
        }
        return found;
    };
    using testing::ElementsAre;
    EXPECT_THAT(redPixels(), ElementsAre(std::pair{9, 5}, std::pair{10, 5}));
    const Sprite shape = addCover(scene, {5, 0, 3, 8});
    layer.setClip(shape);
    EXPECT_THAT(redPixels(), ElementsAre(std::pair{10, 5}));
    layer.setClip(shape, true);
    EXPECT_THAT(redPixels(), ElementsAre(std::pair{9, 5}));
    shape.remove();

    // Under a filter, a scissor is still in the pixels of the target.
    dot.setGroup(Group{.scissor = PixelRect{7, 0, 9, 16}});
    EXPECT_THAT(redPixels(), ElementsAre(std::pair{10, 5}));
    dot.setGroup({});
    dot.setClip(addCover(scene, {1, 0, 1, 1}), true);
    EXPECT_THAT(redPixels(), ElementsAre(std::pair{9, 5}));
}

TEST_F(Filters, OfEveryDialectSeeThePictureUprightWithItsSizeAndTheTime) {
    addCover(scene, {0, 0, 8, 8}, {.texture = quartersTexture(), .parent = layer});
    struct Legacy {
        Dialect dialect;
        std::string vertex, sampler, time;
    };
    for (const auto& [dialect, vertex, sampler, time] : {
             Legacy{Dialect::GamePlay, "void main() { gl_Position = vec4(a_position.xy, 0.0, 1.0);",
                    "u_texture", "u_time"},
             Legacy{Dialect::Cocos3, "void main() { gl_Position = CC_PMatrix * a_position;",
                    "CC_Texture0", "CC_Time.y"},
             Legacy{
                 Dialect::Cocos4,
                 "uniform mat4 u_MVPMatrix;\nvoid main() { gl_Position = u_MVPMatrix * a_position;",
                 "u_texture", "u_time"},
         }) {
        files->write(
            "old.vert",
            "attribute vec4 a_position;\nattribute vec2 a_texCoord;\nvarying vec2 v_uv;\n" +
                vertex + " v_uv = a_texCoord; }");
        files->write("old.frag", R"(#ifdef GL_ES
precision mediump float;
#endif
varying vec2 v_uv;
uniform sampler2D u_texture;
uniform vec2 resolution, u_texelSize;
uniform float u_time;
void main() {
    bool isRight = resolution == vec2(8.0) && u_texelSize == vec2(0.125) && )" +
                                     time + R"( == 3.0;
    gl_FragColor = isRight ? texture2D()" +
                                     sampler + ", v_uv) : vec4(0.0);\n}");
        files->write("old.material",
                     "material m {\ntechnique t {\npass p {\nvertexShader = old.vert\n"
                     "fragmentShader = old.frag\n}\n}\n}");
        Material material = loadMaterial(assets, "old.material").value();
        material.dialect = dialect;
        const LoadedMaterial old = renderer.loadMaterial(material).value();
        for (const std::size_t count : {1, 2}) {
            layer.setFilters(std::vector(count, old));
            EXPECT_EQ(quartersOf(picture(8, {.time = 3})), kUprightQuarters) << vertex;
        }
    }
}

TEST_F(Filters, KeepTheDepthTestOfMeshesWithinAndAcross) {
    const auto addSquare = [&](const glm::vec3& at, const Rgba& color, const Node& parent) {
        scene.addMesh({.mesh = square(6), .position = at, .parent = parent})
            .setColor(colorOf(color));
    };
    const Node second = scene.addNode();
    addSquare({0, 0, 9}, kWhite, {});
    addSquare({4, 2, 5}, kRed, layer);
    addSquare({2, 4, 1}, kGreen, layer);
    addSquare({7, 6, 0}, kBlue, second);
    const Image plain = picture(16);
    layer.setFilters({same});
    second.setGroup(Group{});
    EXPECT_EQ(picture(16), plain);
    second.setFilters({same});
    EXPECT_EQ(picture(16), plain);

    // What a clip cuts away hides nothing.
    for (const bool inverted : {false, true}) {
        layer.setClip(addCover(scene, {inverted ? 7.0f : 0.0f, 0, 7, 16}), inverted);
        EXPECT_EQ(pixelAt(picture(16), 8, 15 - 7), kBlue);
        layer.clip().remove();
    }
}

TEST_F(Filters, NestedPastTheLimitAreLeftOutWithOneWarning) {
    Node inner = layer;
    for (int depth = 0; depth < 100; ++depth) {
        inner = scene.addNode(inner);
        inner.setFilters({same});
    }
    addCover(scene, {0, 0, 8, 8}, kRed, inner);
    EXPECT_EQ(middle(), kRed);
    EXPECT_EQ(pooled(), detail::TargetPool::kMostLent);
    EXPECT_THAT(takeRules(), testing::ElementsAre("limit"));
}

TEST_F(Filters, OverNothingInViewCostNothing) {
    addCover(scene, {0, 0, 2, 2}, kRed).setLocalZ(-1);
    addCover(scene, {100, 0, 2, 2}, kRed, layer);
    addCover(scene, {4, 0, 2, 2}, kRed);
    layer.setFilters({same, same});
    picture();
    EXPECT_EQ(statistics.drawCalls, 1U);
    EXPECT_EQ(pooled(), 0U);
}

TEST_F(Filters, ShareTheirTargetsAndFreeThem) {
    for (int i = 0; i < 5; ++i)
        addCover(scene, {0, 0, 8, 8}, kRed, layer).setFilters({same, same, same});
    EXPECT_EQ(middle(), kRed);
    EXPECT_EQ(pooled(), 3U) << "the picture, and two for the steps to take turns on";
    for (int side = 9; side < 30; ++side) ASSERT_EQ(pixelAt(picture(side), 0, side - 1), kRed);
    EXPECT_LE(pooled(), 3 + detail::TargetPool::kMostIdle);

    recreateContext();
    ASSERT_THAT(renderer.restoreContext(), testing::IsEmpty());
    EXPECT_EQ(pixelAt(picture(29), 0, 28), kRed);
    layer.setVisible(false);
    for (std::uint64_t draw = 0; draw <= detail::TargetPool::kDrawsKept; ++draw) picture(1);
    EXPECT_EQ(pooled(), 0U);
}

TEST_F(Filters, GiveAPassThatAsksForItWhatThoseBeforeDrew) {
    addCover(scene, {0, 0, 8, 8}, {200, 0, 0, 255}, layer);
    writeMaterial("turn", {"texture(u_texture, v_uv).brga", "uniform sampler2D u_texture;"});
    writeMaterial("join", {"(texture(u_texture, v_uv) + texture(u_previous, v_uv)) * 0.5",
                           "uniform sampler2D u_texture, u_previous;"});
    const auto pass = [](const std::string& name) {
        return "pass {\nvertexShader = turn.vert\nfragmentShader = " + name + ".frag\n}\n";
    };
    layer.setFilters({materialOf(
        "three.material", "material m {\nu_mvp = WORLD_VIEW_PROJECTION_MATRIX\ntechnique {\n" +
                              pass("turn") + pass("join") + pass("join") + "}\n}")});
    EXPECT_THAT(middle(), isNear({150, 50, 0, 255}));
}

TEST_F(Filters, FollowAReloadAndGetMipmapsIfTheyAskForALevel) {
    addCover(scene, {0, 0, 4, 8}, kWhite, layer);
    writeMaterial("f", {"vec4(1, 0, 0, 1)"});
    layer.setFilters({renderer.loadMaterial("f.material").value()});
    EXPECT_EQ(middle(), kRed);
    writeMaterial("f", {"textureLod(u_texture, v_uv, 3.0)", "uniform sampler2D u_texture;"});
    EXPECT_EQ(renderer.reloadChanged(), 1);
    EXPECT_THAT(middle(), isNear({128, 128, 128, 255}));
}

}  // namespace
}  // namespace matc::test
