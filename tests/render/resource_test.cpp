#include <glad/gl.h>

#include "render/render_test.h"

namespace matc::test {
namespace {

using testing::ElementsAre;
using Resources = RenderTest;

template <class T>
std::string ruleOfFailure(const Checked<T>& checked) {
    return checked ? "no failure" : checked.diagnostics().front().rule;
}

TEST_F(Resources, TexturesAreSharedByFileAndPremultiplication) {
    files->write("glass.png", pngOf({200, 0, 0, 127}));
    const Texture texture = renderer.loadTexture("glass.png").value();
    const Texture straight = renderer.loadTexture("glass.png", {.premultiply = false}).value();
    EXPECT_EQ(renderer.loadTexture("./glass.png").value(), texture);
    EXPECT_NE(straight, texture);
    EXPECT_FALSE(straight.isPremultiplied());
    for (const auto& [given, red] : {std::pair{texture, 100}, std::pair{straight, 200}}) {
        addCover(scene, {0, 0, 8, 8}, {.texture = given}).setBlend(kBlendOff);
        EXPECT_EQ(middle(), (Rgba{red, 0, 0, 127}));
    }
}

TEST_F(Resources, TexturesComeFromBytesAndFromTheWorker) {
    files->write("later.png", pngOf(quarters(4)));
    files->write("broken.png", "\x89PNG\r\n\x1a\n");
    const PendingTexture pending = renderer.loadTextureAsync("later.png");
    const PendingTexture twin = renderer.loadTextureAsync("later.png");
    const PendingTexture dropped = renderer.loadTextureAsync("later.png", {.premultiply = false});
    const Sprite sprite =
        addCover(scene, {0, 0, 8, 8}, {.texture = renderer.finish(pending).value()});
    EXPECT_TRUE(pending.ready());
    EXPECT_EQ(quartersOf(picture()), kUprightQuarters);
    EXPECT_EQ(renderer.finish(twin).value(), sprite.texture());
    EXPECT_EQ(renderer.finish(pending).value(), sprite.texture());
    EXPECT_EQ(ruleOfFailure(renderer.finish(renderer.loadTextureAsync("none.png"))),
              "missing-file");
    EXPECT_EQ(ruleOfFailure(renderer.finish(renderer.loadTextureAsync("broken.png"))), "bad-image");

    sprite.setTexture(renderer.decodeTexture(pngOf(kGreen, 8)).value());
    EXPECT_EQ(middle(), kGreen);
}

TEST_F(Resources, ACubeMapHasItsFacesInOrder) {
    std::array<std::string, 6> paths;
    for (int face = 0; face < 6; ++face) {
        paths[face] = "face" + std::to_string(face) + ".png";
        files->write(paths[face], pngOf({face * 40, 0, 0, 255}, 4));
    }
    const Sprite sprite = addCover(
        scene, {0, 0, 8, 8},
        {.material =
             materialWith({.color = "texture(u_sky, u_way)",
                           .declarations = "uniform samplerCube u_sky; uniform vec3 u_way;"})});
    sprite.setUniform("u_sky", renderer.loadCubeMap(paths).value());
    for (int face = 0; face < 6; ++face) {
        glm::vec3 way{0};
        way[face / 2] = face % 2 == 0 ? 1 : -1;
        sprite.setUniform("u_way", way);
        EXPECT_EQ(middle(), (Rgba{face * 40, 0, 0, 255}));
    }
    sprite.setUniform("u_sky", quartersTexture());
    EXPECT_EQ(middle(), kWhite);
    EXPECT_THAT(takeRules(), ElementsAre("ignored-value"));
}

TEST_F(Resources, BadPixelsAndMeshesAreErrors) {
    EXPECT_EQ(ruleOfFailure(renderer.makeTexture({2, 2, {1, 2, 3}})), "bad-image");
    EXPECT_EQ(ruleOfFailure(renderer.makeTexture({1 << 16, 1, std::vector<std::uint8_t>(1 << 18)})),
              "limit");
    EXPECT_EQ(ruleOfFailure(renderer.makeCubeMap(
                  {quarters(), quarters(), quarters(), quarters(2), quarters(), quarters()})),
              "bad-image");

    const std::array<float, 9> points{};
    const std::array<std::uint16_t, 3> indices{0, 1, 3};
    const MeshDesc good{{{"a_position"}}, 12, std::as_bytes(std::span{points})};
    EXPECT_TRUE(renderer.makeMesh(good));
    std::array bad{good, good, good, good, good};
    bad[0].stride = 0;
    bad[1].stride = 16;
    bad[2].attributes[0].offset = 4;
    bad[3].attributes[0].components = 0;
    bad[4].indices16 = indices;
    for (const MeshDesc& desc : bad) EXPECT_EQ(ruleOfFailure(renderer.makeMesh(desc)), "bad-mesh");
}

TEST_F(Resources, ServeOnlyTheirOwnRendererButMayOutliveIt) {
    std::optional<Renderer> other = Renderer::create(assets, {.loadGl = loader()}).value();
    const Sprite sprite =
        addCover(scene, {0, 0, 8, 8}, {.texture = other->makeTexture(quarters()).value()});
    const RenderTarget target = other->makeTarget({8, 8}).value();
    other->draw(scene, Camera::pixels(8, 8), {.target = target});
    other.reset();
    EXPECT_EQ(sprite.texture().width(), 2);
    EXPECT_THROW(middle(), UsageError);
    EXPECT_THROW(renderer.clear(target), UsageError);
    sprite.setTexture(plainTexture(8, 8, colorOf(kRed)));
    EXPECT_EQ(middle(), kRed);
}

TEST_F(Resources, AreDeletedOnceNothingHoldsThem) {
    GladGLContext gl{};
    gladLoadGLContext(&gl, loader());
    const auto textures = [&] {
        int count = 0;
        for (GLuint name = 1; name < 64; ++name) count += gl.IsTexture(name);
        return count;
    };
    {
        Renderer own = Renderer::create(assets, {.loadGl = loader()}).value();
        const RenderTarget target = own.makeTarget({8, 8}).value();
        const Sprite sprite = scene.addSprite({.texture = own.makeTexture(quarters()).value()});
        own.draw(scene, Camera::pixels(8, 8), {.target = target});
        EXPECT_EQ(textures(), 2);
        sprite.remove();
        own.clear(target);
        EXPECT_EQ(textures(), 1);
    }
    EXPECT_EQ(textures(), 0);
}

TEST_F(Resources, AWarmUpUploadsAllAndShowsNothing) {
    const RenderTarget target = renderer.makeTarget({8, 8}).value();
    addCover(scene, {50, 50, 8, 8}, {.texture = quartersTexture()})
        .setGroup(Group{.target = target, .clearColor = glm::vec4{1}});
    int calls = 0;
    scene.addCallback([&](const glm::mat4&, const Camera&) { ++calls; });
    renderer.warmUp(scene);
    EXPECT_EQ(calls, 0);
    EXPECT_EQ(pixelAt(pictureOf(target), 0, 0), (Rgba{0, 0, 0, 0}));
    picture(64);
    EXPECT_EQ(statistics.drawCalls, 1U);
    EXPECT_EQ(statistics.bytesUploaded, 0U);
}

TEST_F(Resources, ARendererNeedsAContext) {
    const auto nothing = [](const char*) -> GlFunction { return nullptr; };
    EXPECT_EQ(ruleOfFailure(Renderer::create(assets, {.loadGl = nothing})), "gl-context");
    EXPECT_THROW((void)Renderer::create(assets, {}), UsageError);
}

class Reloading : public RenderTest {
protected:
    Reloading() {
        writeMaterial("live", {.color = "vec4(1, 0, 0, 1)"});
        addCover(scene, {0, 0, 8, 8}, {.material = renderer.loadMaterial("live.material").value()});
        EXPECT_EQ(middle(), kRed);
    }
};

TEST_F(Reloading, KeepsTheLastGoodMaterialAndReportsEachBreakOnce) {
    EXPECT_EQ(renderer.reloadChanged(), 0);
    for (const Rgba& previous : {kRed, kGreen}) {
        writeMaterial("live", {.color = "vec4(1) +"});
        EXPECT_EQ(renderer.reloadChanged() + renderer.reloadChanged(), 0);
        EXPECT_THAT(takeRules(), ElementsAre("shader-compile"));
        EXPECT_EQ(middle(), previous);
        writeMaterial("live", {.color = "vec4(0, 1, 0, 1)"});
        EXPECT_EQ(renderer.reloadChanged(), 1);
        EXPECT_EQ(middle(), kGreen);
    }
}

TEST_F(Reloading, WatchesFilesThatOnlyTheBrokenVersionNames) {
    writeMaterial("live", {.color = "kColor", .declarations = "#include \"color.glsl\""});
    EXPECT_EQ(renderer.reloadChanged() + renderer.reloadChanged(), 0);
    EXPECT_THAT(takeRules(), ElementsAre("missing-file"));
    files->write("color.glsl", "const vec4 kColor = ;");
    EXPECT_EQ(renderer.reloadChanged(), 0);
    EXPECT_THAT(takeRules(), ElementsAre("shader-compile"));
    files->write("color.glsl", "const vec4 kColor = vec4(0, 0, 1, 1);");
    EXPECT_EQ(renderer.reloadChanged(), 1);
    EXPECT_EQ(middle(), kBlue);
}

TEST_F(Reloading, ReplacesATextureAtAnySizeEvenInTheAtlas) {
    files->write("live.png", pngOf(kGreen));
    scene.addSprite({.texture = quartersTexture()});
    addCover(scene, {0, 0, 8, 8}, {.texture = renderer.loadTexture("live.png", kNearest).value()});
    EXPECT_EQ(middle(), kGreen);
    files->write("live.png", "half a file");
    EXPECT_EQ(renderer.reloadChanged(), 0);
    EXPECT_THAT(takeRules(), ElementsAre("bad-image"));
    EXPECT_EQ(middle(), kGreen);
    files->write("live.png", pngOf(quarters(5)));
    EXPECT_EQ(renderer.reloadChanged(), 1);
    EXPECT_EQ(quartersOf(picture()), kUprightQuarters);
}

}  // namespace
}  // namespace matc::test
