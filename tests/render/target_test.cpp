#include "render/render_test.h"

namespace matc::test {
namespace {

using Targets = RenderTest;

TEST_F(Targets, StartTransparentAndClearOnlyWhatIsAsked) {
    const RenderTarget target = renderer.makeTarget({3, 2}).value();
    EXPECT_EQ(renderer.readPixels(target), (Pixels{3, 2, std::vector<std::uint8_t>(24)}));
    renderer.clear(target, {.color = glm::vec4{1, 0, 0, 1}});
    renderer.clear(target, {.color = std::nullopt, .depth = 0.0f});
    scene.addMesh({.mesh = square(8)});
    renderer.draw(scene, Camera::pixels(3, 2), {.target = target});
    EXPECT_EQ(pixelAt(pictureOf(target), 1, 1), kRed);
}

TEST_F(Targets, AreUprightTexturesWithOrWithoutSamplesAndMaterials) {
    Scene source;
    const Sprite shown = addCover(source, {0, 0, 8, 8}, {.texture = quartersTexture()});
    const Sprite screen = addCover(scene, {0, 0, 8, 8});
    for (const int samples : {1, 4, 1000}) {
        const RenderTarget target = renderer.makeTarget({8, 8, true, samples}).value();
        screen.setTexture(target.texture().withSampler(kNearest.sampler));
        for (const LoadedMaterial& material :
             {LoadedMaterial{}, renderer.loadProgram("texture").value()}) {
            screen.setMaterial(material);
            shown.setFlip(true, false);
            renderer.draw(source, Camera::pixels(8, 8), {.target = target});
            EXPECT_EQ(quartersOf(picture()), (std::array{kGreen, kRed, kWhite, kBlue}));
            shown.setFlip(false, false);
            renderer.draw(source, Camera::pixels(8, 8), {.target = target});
            EXPECT_EQ(quartersOf(picture()), kUprightQuarters);
        }
    }
}

TEST_F(Targets, WithSamplesSmoothAnEdge) {
    addCover(scene, {0, 0, 4.5f, 8}, kWhite);
    const RenderTarget target = renderer.makeTarget({8, 8, true, 4}).value();
    renderer.draw(scene, Camera::pixels(8, 8), {.target = target});
    EXPECT_THAT(pixelAt(pictureOf(target), 4, 4), isNear({128, 128, 128, 128}));
}

TEST_F(Targets, DrawnOnThemselvesShowWhatTheyHeldBefore) {
    const RenderTarget target = renderer.makeTarget({8, 8}).value();
    const Sprite sprite = addCover(scene, {0, 0, 8, 8}, {.texture = quartersTexture()});
    renderer.draw(scene, Camera::pixels(8, 8), {.target = target});
    sprite.setTexture(target.texture());
    sprite.setFlip(false, true);
    renderer.draw(scene, Camera::pixels(8, 8), {.target = target});
    EXPECT_EQ(quartersOf(pictureOf(target)), (std::array{kBlue, kWhite, kRed, kGreen}));
}

TEST_F(Targets, OfAnImpossibleSizeAreAnError) {
    for (const int width : {0, -1, 1 << 20}) {
        const auto target = renderer.makeTarget({width, 8});
        ASSERT_FALSE(target);
        EXPECT_EQ(target.diagnostics().front().rule, "limit");
    }
    EXPECT_THROW((void)RenderTarget{}.texture(), UsageError);
}

}  // namespace
}  // namespace matc::test
