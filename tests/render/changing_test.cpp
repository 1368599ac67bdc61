#include <glad/gl.h>

#include <random>

#include "render/render_test.h"

namespace matc::test {
namespace {

Pixels patchOf(int width, int height, const Rgba& color) {
    Pixels pixels{width, height};
    for (int i = 0; i < width * height; ++i)
        pixels.rgba.insert(pixels.rgba.end(), color.begin(), color.end());
    return pixels;
}

class ChangedResources : public RenderTest {
protected:
    ChangedResources() { (testsEs() ? gladLoadGLES2Context : gladLoadGLContext)(&gl, loader()); }

    /// It shows the node's texture, and stores images bottom row first.
    LoadedMaterial bottomUpMaterial() {
        files->write("gp.vert",
                     "uniform mat4 u_mvp; attribute vec4 a_position; attribute vec2 a_texCoord; "
                     "varying vec2 v;\n"
                     "void main() { v = a_texCoord; gl_Position = u_mvp * a_position; }");
        files->write("gp.frag",
                     "uniform sampler2D u_texture; varying vec2 v;\nvoid main() { gl_FragColor = "
                     "texture2D(u_texture, v); }");
        LoadedMaterial material =
            materialOf("gp.material",
                       "material m\n{\nu_mvp = "
                       "WORLD_VIEW_PROJECTION_MATRIX\ntechnique\n{\npass\n{\nvertexShader = "
                       "gp.vert\nfragmentShader = gp.frag\n}\n}\n}\n");
        EXPECT_EQ(material.dialect(), Dialect::GamePlay);
        return material;
    }

    GLuint ownTexture(const Pixels& pixels, GLuint name = 0) const {
        if (name == 0) gl.GenTextures(1, &name);
        gl.BindTexture(GL_TEXTURE_2D, name);
        gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, pixels.width, pixels.height, 0, GL_RGBA,
                      GL_UNSIGNED_BYTE, pixels.rgba.data());
        gl.BindTexture(GL_TEXTURE_2D, 0);
        return name;
    }

    Mesh triangleOver(const std::array<glm::vec2, 3>& corners) {
        return renderer
            .makeMesh({.attributes = {{"a_position", 2}},
                       .stride = sizeof(glm::vec2),
                       .vertices = std::as_bytes(std::span{corners})})
            .value();
    }

    GladGLContext gl{};
};

TEST_F(ChangedResources, UpdatesLookAsANewTextureDoesInEveryCopy) {
    const LoadedMaterial bottomUp = bottomUpMaterial();
    const auto fill = [&](Scene& into, const Texture& texture) {
        addCover(into, {0, 0, 24, 24}, {.texture = texture});
        addCover(into, {24, 0, 24, 24}, {.texture = texture, .material = bottomUp});
        addCover(into, {0, 24, 2, 2}, {.texture = texture.withSampler({.mipmap = true})});
        addCover(into, {8, 24, 8, 8}, {.texture = quartersTexture()});  // Brings in the atlas.
    };
    Pixels expected = patchOf(8, 8, kBlue);
    const Texture texture = renderer.makeTexture(expected).value();
    fill(scene, texture);
    std::mt19937 random{7};
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    for (const int updates : {0, 1, 3, 40, 2, 1}) {
        for (int i = 0; i < updates; ++i) {
            const glm::ivec2 at{below(8), below(8)};
            const Pixels patch = patchOf(1 + below(8 - at.x), 1 + below(8 - at.y),
                                         {below(256), below(256), below(256), below(256)});
            renderer.updateTexture(texture, at.x, at.y, patch);
            for (std::ptrdiff_t y = 0; y < patch.height; ++y) {
                std::copy_n(patch.rgba.begin(), patch.width * 4,
                            expected.rgba.begin() + ((at.y + y) * 8 + at.x) * 4);
            }
        }
        if (updates == 2) {
            recreateContext();
            ASSERT_THAT(renderer.restoreContext(), testing::IsEmpty());
        }
        Scene fresh;
        fill(fresh, renderer.makeTexture(expected).value());
        const Image shown = picture(48);
        ASSERT_EQ(shown, pictureOf(fresh, {48, 48})) << updates;
    }
}

TEST_F(ChangedResources, AnUpdateUploadsOnlyItsRegion) {
    const Texture texture = plainTexture(64, 64, colorOf(kRed));
    addCover(scene, {0, 0, 8, 8}, {.texture = texture});
    picture();
    renderer.updateTexture(texture, 5, 9, patchOf(3, 2, kGreen));
    picture();
    EXPECT_EQ(statistics.bytesUploaded, 3U * 2 * 4);
}

TEST_F(ChangedResources, AnUpdatedTexturePartsFromItsFile) {
    files->write("a.png", pngOf(kRed));
    const Texture first = renderer.loadTexture("a.png").value();
    const Sprite sprite =
        addCover(scene, {0, 0, 8, 8}, {.texture = renderer.loadTexture("a.png").value()});
    renderer.updateTexture(first, 0, 0, patchOf(1, 1, kGreen));
    files->write("a.png", pngOf(kBlue));
    EXPECT_EQ(renderer.reloadChanged(), 0);
    EXPECT_EQ(middle(), kGreen);
    sprite.setTexture(renderer.loadTexture("a.png").value());
    sprite.setContentSize({8, 8});
    EXPECT_EQ(middle(), kBlue);
}

TEST_F(ChangedResources, RefuseWhatDoesNotFit) {
    const Texture texture = quartersTexture();
    EXPECT_THROW(renderer.updateTexture(texture, 1, 0, patchOf(2, 1, kRed)), UsageError);
    EXPECT_THROW(renderer.updateTexture(texture, 0, -1, patchOf(1, 1, kRed)), UsageError);
    EXPECT_THROW(renderer.updateTexture(texture, 0, 0, {1, 1, {0}}), UsageError);
    EXPECT_THROW(renderer.updateTexture({}, 0, 0, {}), UsageError);
    EXPECT_THROW(renderer.updateTexture(renderer.makeTarget({2, 2})->texture(), 0, 0, {}),
                 UsageError);
    const std::array<std::byte, 40> bytes{};
    EXPECT_THROW(renderer.updateMesh(square(1), 3, bytes), UsageError);
    EXPECT_THROW(renderer.updateMesh(square(1), 0, std::span{bytes}.first(21)), UsageError);
    EXPECT_FALSE(renderer.wrapTexture({9999, 2, 2}));
    EXPECT_FALSE(renderer.wrapTexture({ownTexture(quarters()), 0, 2}));
}

TEST_F(ChangedResources, AMeshThatIsUpdatedIntoViewIsNoLongerCulled) {
    const Mesh mesh = triangleOver({{{100, -9}, {130, -9}, {100, 30}}});
    scene.addMesh({.mesh = mesh});
    for (int frame = 0; frame < 40; ++frame) ASSERT_EQ(middle(), kBlack);
    EXPECT_EQ(statistics.culled, 1U);
    const std::array corner{glm::vec2{-20, 0}};
    renderer.updateMesh(mesh, 0, std::as_bytes(std::span{corner}));
    EXPECT_EQ(middle(), kWhite);

    const std::array back{glm::vec2{100, -9}};
    renderer.updateMesh(mesh, 0, std::as_bytes(std::span{back}));
    EXPECT_EQ(middle(), kBlack);
    EXPECT_EQ(statistics.culled, 1U);
    renderer.updateMesh(mesh, 0, std::as_bytes(std::span{corner}));
    recreateContext();
    ASSERT_THAT(renderer.restoreContext(), testing::IsEmpty());
    EXPECT_EQ(middle(), kWhite);
}

TEST_F(ChangedResources, ALentTextureIsCompleteAndFollowsUpdatesAtOnce) {
    const Texture texture = quartersTexture();
    const GlTexture lent = renderer.glTexture(texture);
    EXPECT_TRUE(lent.premultiplied);
    GLint filter = 0;
    gl.BindTexture(GL_TEXTURE_2D, lent.name);
    gl.GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &filter);
    EXPECT_EQ(filter, GL_NEAREST);

    addCover(scene, {0, 0, 8, 8},
             {.texture = renderer.wrapTexture(lent, kNearest.sampler).value()});
    renderer.updateTexture(texture, 1, 1, patchOf(1, 1, kRed));
    EXPECT_EQ(quartersOf(picture()), (std::array{kRed, kGreen, kBlue, kRed}));
    EXPECT_TRUE(renderer.glTexture(renderer.makeTarget({2, 2})->texture()).bottomRowFirst);
}

TEST_F(ChangedResources, AWrappedTextureIsUprightForEveryMaterialAndIsNeverDeleted) {
    const GLuint name = ownTexture(quarters());
    for (const LoadedMaterial& material :
         {LoadedMaterial{}, renderer.loadProgram("texture").value(), bottomUpMaterial()}) {
        for (const bool bottomRowFirst : {false, true}) {
            ownTexture(quarters(), name);
            const Texture texture =
                renderer.wrapTexture({name, 2, 2, true, bottomRowFirst}, kNearest.sampler).value();
            const Sprite sprite =
                addCover(scene, {0, 0, 8, 8}, {.texture = texture, .material = material});
            const std::array upsideDown{kBlue, kWhite, kRed, kGreen};
            EXPECT_EQ(quartersOf(picture()), bottomRowFirst ? upsideDown : kUprightQuarters);
            ownTexture(patchOf(2, 2, kGreen), name);
            EXPECT_EQ(middle(), kGreen);
            sprite.remove();
        }
    }
    picture();
    picture();
    EXPECT_TRUE(gl.IsTexture(name));
}

TEST_F(ChangedResources, AWrappedTextureIsTransparentAfterALostContext) {
    addCover(scene, {0, 0, 8, 8}, kRed);
    addCover(scene, {0, 0, 8, 8},
             {.texture = renderer.wrapTexture({ownTexture(patchOf(1, 1, kGreen)), 1, 1}).value()});
    EXPECT_EQ(middle(), kGreen);
    recreateContext();
    ASSERT_THAT(renderer.restoreContext(), testing::IsEmpty());
    EXPECT_EQ(middle(), kRed);
    EXPECT_THAT(takeRules(), testing::ElementsAre("gl-context"));
}

}  // namespace
}  // namespace matc::test
