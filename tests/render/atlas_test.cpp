#include "resources/atlas.h"
#include "render/render_test.h"

namespace matc::test {
namespace {

using Atlases = RenderTest;

TEST_F(Atlases, HoldTexturesOfAnySizeWithoutBleeding) {
    for (int i = 0; i < 4; ++i) {
        const glm::vec2 corner{i % 2 * 16, 16 - i / 2 * 16};
        addCover(
            scene, {corner.x, corner.y, 16, 16},
            {.texture = plainTexture(1 + i * i * 20, 3 - i / 2, colorOf(kUprightQuarters[i]))});
    }
    const Pixels expected = quarters(16);
    EXPECT_EQ(picture(32).pixels, expected.rgba);
    EXPECT_EQ(statistics.drawCalls, 1U);
}

TEST_F(Atlases, KeepEarlierTexturesWhenAPageGrows) {
    addCover(scene, {0, 0, 8, 8}, {.texture = plainTexture(2, 2, colorOf(kRed))});
    addCover(scene, {0, 0, 4, 4}, {.texture = plainTexture(2, 2, colorOf(kBlue))});
    const Image before = picture();
    Scene other;
    other.addSprite({.texture = plainTexture(300, 200, colorOf(kGreen))});
    other.addSprite();
    pictureOf(other, {8, 8});
    EXPECT_EQ(picture(), before);
}

TEST_F(Atlases, LeaveOutWhatWouldSampleDifferently) {
    const Texture clamped = quartersTexture();
    const Texture repeated = clamped.withSampler({.wrapS = Wrap::Repeat, .wrapT = Wrap::Repeat});
    addCover(scene, {0, 0, 8, 8}, {.texture = quartersTexture(2)});
    addCover(scene, {0, 0, 8, 8}, {.texture = quartersTexture(3)});
    const Sprite sprite = addCover(scene, {0, 0, 8, 8});
    const auto show = [&](const Texture& texture) {
        sprite.setTexture(texture, {.rect = Rect{3, 2, 2, 2}});
        sprite.setContentSize({8, 8});
        return quartersOf(picture());
    };
    EXPECT_EQ(show(repeated), (std::array{kGreen, kRed, kWhite, kBlue}));
    EXPECT_EQ(show(clamped), (std::array{kWhite, kWhite, kWhite, kWhite}));

    sprite.setTexture(renderer.makeTexture(quarters(8), {.sampler = {.mipmap = true}}).value());
    sprite.setContentSize({1, 1});
    EXPECT_THAT(pixelAt(picture(), 0, 7), isNear({128, 128, 128, 255}));
}

TEST_F(Atlases, GiveUpTheRoomOfTexturesThatAreGone) {
    addCover(scene, {0, 0, 4, 8}, {.texture = plainTexture(2, 2, colorOf(kRed))});
    const Sprite label = addCover(scene, {4, 0, 4, 8});
    for (int i = 0; i < 40; ++i) {
        label.setTexture(plainTexture(60, 60, {0, i, 0, 255}));
        const Rgba green{0, i, 0, 255};
        ASSERT_EQ(quartersOf(picture()), (std::array{kRed, green, kRed, green}));
    }
    // Forty of them would need a page of 512.
    const auto& image =
        static_cast<detail::ImageSurface&>(*detail::viewOf(label.texture())->surface);
    EXPECT_EQ(image.copies.back().page.lock()->width, 128);
}

}  // namespace
}  // namespace matc::test
