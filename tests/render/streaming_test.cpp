#include <glad/gl.h>

#include "matc/render/sprite_batch.h"
#include "render/render_test.h"

namespace matc::test {
namespace {

constexpr int kGridSide = 64;
constexpr int kGridCells = kGridSide * kGridSide;

/// The parameter is RendererOptions::persistentMapping.
class Streaming : public RenderTest, public testing::WithParamInterface<bool> {
protected:
    Streaming() : RenderTest({.persistentMapping = GetParam()}) {}

    /// One sprite to a pixel, row by row from the top.
    std::vector<Sprite> addGrid() {
        std::vector<Sprite> sprites;
        sprites.reserve(kGridCells);
        for (int i = 0; i < kGridCells; ++i) {
            const glm::vec2 corner{i % kGridSide, kGridSide - 1 - i / kGridSide};
            sprites.push_back(addCover(scene, {corner.x, corner.y, 1, 1}, colorAt(i, 0)));
        }
        return sprites;
    }

    static Rgba colorAt(int cell, int frame) { return {cell % 256, cell / 256, frame, 255}; }

    static int wrongCells(const Image& image, int frame, int count = kGridCells) {
        int wrong = 0;
        for (int i = 0; i < count; ++i) {
            wrong += pixelAt(image, i % kGridSide, i / kGridSide) != colorAt(i, frame) ? 1 : 0;
        }
        return wrong;
    }
};

INSTANTIATE_TEST_SUITE_P(, Streaming, testing::Bool(), [](const auto& given) {
    return given.param ? "persistent" : "orphaning";
});

TEST_P(Streaming, FramesInFlightDoNotOverwriteEachOther) {
    const std::vector<Sprite> sprites = addGrid();
    std::vector<RenderTarget> targets;
    for (int frame = 0; frame < 8; ++frame) {
        for (int i = 0; i < kGridCells; ++i) sprites[i].setColor(colorOf(colorAt(i, frame)));
        targets.push_back(renderer.makeTarget({kGridSide, kGridSide}).value());
        renderer.draw(scene, Camera::pixels(kGridSide, kGridSide), {.target = targets.back()});
    }
    for (int frame = 0; frame < 8; ++frame)
        EXPECT_EQ(wrongCells(pictureOf(targets[frame]), frame), 0);
    EXPECT_EQ(wrongCells(picture(kGridSide), 7), 0);
}

TEST_P(Streaming, OnlyWhatChangedIsUploaded) {
    const std::vector<Sprite> sprites = addGrid();
    picture(kGridSide);
    picture(kGridSide);
    EXPECT_EQ(statistics.bytesUploaded, 0U);
    EXPECT_EQ(statistics.uniformUploads, 0U);

    sprites[1000].setPosition({0, 0});
    sprites[1000].setColor({255, 0, 0});
    const Image image = picture(kGridSide);
    EXPECT_EQ(statistics.bytesUploaded, 4 * 24U);
    EXPECT_EQ(statistics.drawCalls, 1U);
    EXPECT_EQ(pixelAt(image, 1000 % kGridSide, 1000 / kGridSide), kBlack);
    EXPECT_EQ(wrongCells(image, 0), 1);
}

TEST_P(Streaming, ASpriteBatchGrowsAndShrinksInOneDrawCall) {
    SpriteBatch batch{renderer};
    const RenderTarget target = renderer.makeTarget({kGridSide, kGridSide}).value();
    int frame = 0;
    for (const int count :
         {10, 1500, 1500, kGridCells, 3, kGridCells, kGridCells, kGridCells, 900}) {
        std::vector<BatchSprite> sprites;
        sprites.reserve(count);
        for (int i = 0; i < count; ++i) {
            sprites.push_back(
                {.position = {i % kGridSide, i / kGridSide}, .color = colorOf(colorAt(i, frame))});
        }
        renderer.takeStatistics();
        batch.begin({.draw = {.target = target}});
        batch.draw({}, sprites[0]);
        batch.draw({}, std::span{sprites}.subspan(1));
        batch.end();
        EXPECT_EQ(renderer.takeStatistics().drawCalls, 1U);
        EXPECT_EQ(wrongCells(pictureOf(target), frame++, count), 0) << count;
    }
}

// So that the tests above are known to take both paths.
TEST_P(Streaming, KeepsABufferMappedOnlyWhenAllowedTo) {
    GladGLContext gl{};
    gladLoadGLContext(&gl, loader());
    SpriteBatch batch{renderer};
    batch.begin({.draw = {.target = renderer.makeTarget({1, 1}).value()}});
    batch.end();
    int mapped = 0;
    for (GLuint name = 1; name < 16; ++name) {
        if (gl.IsBuffer(name) == GL_FALSE) continue;
        GLint isMapped = 0;
        gl.BindBuffer(GL_ARRAY_BUFFER, name);
        gl.GetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_MAPPED, &isMapped);
        mapped += isMapped;
    }
    EXPECT_EQ(mapped, GetParam() && gl.ARB_buffer_storage != 0 ? 1 : 0);
}

}  // namespace
}  // namespace matc::test
