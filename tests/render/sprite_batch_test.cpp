#include "matc/render/sprite_batch.h"

#include <glad/gl.h>
#include <hwy/targets.h>

#include <limits>
#include <numbers>

#include "render/render_test.h"

namespace matc::test {
namespace {

class SpriteBatches : public RenderTest {
protected:
    void begin(BatchOptions options = {}) {
        options.draw.target = target;
        options.draw.clear = Clear{.color = glm::vec4{0, 0, 0, 1}};
        renderer.takeStatistics();
        batch.begin(options);
    }

    std::array<Rgba, 4> end() {
        batch.end();
        statistics = renderer.takeStatistics();
        return quartersOf(pictureOf(target));
    }

    std::array<Rgba, 4> show(const BatchSprite& sprite, const BatchOptions& options = {}) {
        begin(options);
        batch.draw(texture, sprite);
        return end();
    }

    RenderTarget target = renderer.makeTarget({8, 8}).value();
    Texture texture = quartersTexture(4);
    SpriteBatch batch{renderer};
};

TEST_F(SpriteBatches, FollowXnasConventionsOnEveryInstructionSet) {
    const BatchSprite turned{
        .position = {4, 4}, .rotation = std::numbers::pi_v<float> / 2, .origin = {4, 4}};
    const std::vector<std::pair<BatchSprite, std::array<Rgba, 4>>> cases{
        {{}, kUprightQuarters},
        {{.position = {4, 4}}, {kBlack, kBlack, kBlack, kRed}},
        {{.source = {4, 0, 4, 4}, .scale = {2, 1}}, {kGreen, kGreen, kBlack, kBlack}},
        {turned, {kBlue, kRed, kWhite, kGreen}},
        {{.flipX = true}, {kGreen, kRed, kWhite, kBlue}},
        {{.flipY = true}, {kBlue, kWhite, kRed, kGreen}},
        {{.color = colorOf(kBlue)}, {kBlack, kBlack, kBlue, kBlue}},
    };
    const BatchOptions withMaterial{.material = renderer.loadProgram("texture").value()};
    for (const std::int64_t instructions : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(instructions));
        hwy::SetSupportedTargetsForTest(instructions);
        for (const auto& [sprite, quarters] : cases) {
            EXPECT_EQ(show(sprite), quarters);
            EXPECT_EQ(show(sprite, withMaterial), quarters);
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_F(SpriteBatches, KeepEachSpriteInItsPlaceAcrossDrawCalls) {
    begin({.draw = {.batching = false}});
    for (int i = 0; i < 4; ++i) {
        batch.draw({}, {.position = glm::ivec2{i % 2, i / 2} * 4,
                        .color = colorOf(kUprightQuarters[i]),
                        .scale = {4, 4}});
    }
    EXPECT_EQ(end(), kUprightQuarters);
    EXPECT_EQ(statistics.drawCalls, 4U);
}

TEST_F(SpriteBatches, TakeACameraAWrapAndAFilter) {
    glm::mat4 camera{1};
    camera[3].x = -4;
    EXPECT_EQ(show({}, {.transform = camera}), (std::array{kGreen, kBlack, kWhite, kBlack}));
    EXPECT_EQ(show({.source = {12, 0, 8, 8}}, {.wrap = Wrap::Repeat}),
              (std::array{kGreen, kRed, kWhite, kBlue}));
    EXPECT_THAT(show({.source = {2, 0, 4, 1}, .scale = {1.25f, 4}}, {.filter = Filter::Linear})[0],
                isNear({128, 128, 0, 255}));
}

TEST_F(SpriteBatches, SortAndKeepTheOrderOfEquals) {
    const Texture other = plainTexture(8, 8, colorOf(kGreen));
    const auto topOf = [&](SortMode sort) {
        begin({.sort = sort});
        batch.draw({}, {.color = colorOf(kRed), .scale = {8, 8}, .order = 2});
        batch.draw({}, {.color = colorOf(kBlue), .scale = {8, 8}, .order = 2});
        batch.draw({}, {.color = colorOf(kRed), .scale = {8, 8}, .order = 0});
        batch.draw(other, {.order = 1});
        batch.draw({}, {.scale = {8, 8}, .order = 1});
        return end()[0];
    };
    EXPECT_EQ(topOf(SortMode::Deferred), kWhite);
    EXPECT_EQ(statistics.drawCalls, 1U);
    EXPECT_EQ(topOf(SortMode::Texture), kGreen);
    EXPECT_EQ(topOf(SortMode::FrontToBack), kBlue);
    EXPECT_EQ(topOf(SortMode::BackToFront), kRed);
}

TEST_F(SpriteBatches, DrawWithAMaterialAndItsValuesUntilTheEnd) {
    const LoadedMaterial material =
        materialWith({.color = "texture(u_texture, v_uv) * u_tint",
                      .declarations = "uniform sampler2D u_texture; uniform vec4 u_tint;",
                      .keys = "u_tint = 1, 1, 1, 1\nrenderState {\ncullFace = true\n}"});
    begin({.material = material});
    batch.draw(texture, BatchSprite{});
    batch.setUniform("u_tint", glm::vec4{1, 0, 0, 1});
    EXPECT_EQ(end(), (std::array{kRed, kBlack, kBlack, kRed}));
    EXPECT_EQ(show({}, {.material = material}), kUprightQuarters);
}

TEST_F(SpriteBatches, UnderAMaterialMergeWhatDoesNotOverlap) {
    // These blend differently.
    const std::array textures{
        renderer.makeTexture({1, 1, {255, 0, 0, 255}}, {.premultiply = false}).value(),
        plainTexture(1, 1, colorOf(kGreen))};
    begin({.material = renderer.loadProgram("texture").value()});
    for (int i = 0; i < 4; ++i)
        batch.draw(textures[i % 2], {.position = {2 * i, 0}, .scale = {2, 8}});
    EXPECT_EQ(end()[0], kGreen);
    EXPECT_EQ(statistics.drawCalls, 2U);
}

TEST_F(SpriteBatches, MayBeOpenWhileOthersDraw) {
    SpriteBatch other{renderer};
    begin();
    batch.draw(texture, BatchSprite{});
    other.begin({.draw = {.target = target}});
    other.draw({}, BatchSprite{});
    other.draw(texture, BatchSprite{});
    addCover(scene, {0, 0, 8, 8}, kRed);
    EXPECT_EQ(middle(), kRed);
    other.end();
    batch.draw(texture, {.position = {4, 4}});
    EXPECT_EQ(end(), (std::array{kRed, kGreen, kBlue, kRed}));
}

TEST_F(SpriteBatches, RefuseCallsOutOfOrder) {
    EXPECT_THROW(batch.draw(texture, BatchSprite{}), UsageError);
    EXPECT_THROW(batch.setUniform("u_k", 1.0), UsageError);
    EXPECT_THROW(batch.end(), UsageError);
    begin();
    batch.draw(texture, BatchSprite{});
    EXPECT_THROW(batch.begin(), UsageError);
    EXPECT_EQ(end(), kUprightQuarters);
    EXPECT_THROW(batch.end(), UsageError);
}

TEST_F(SpriteBatches, RefuseToOutliveTheirRendererOrContext) {
    std::optional<Renderer> brief = Renderer::create(assets, {.loadGl = loader()}).value();
    SpriteBatch orphan{*brief};
    orphan.begin();
    EXPECT_THROW(orphan.draw(texture, BatchSprite{}), UsageError);
    brief.reset();
    EXPECT_THROW(orphan.draw({}, BatchSprite{}), UsageError);
    EXPECT_THROW(orphan.begin(), UsageError);

    begin();
    recreateContext();
    ASSERT_TRUE(renderer.restoreContext().empty());
    EXPECT_THROW(batch.end(), UsageError);
    EXPECT_EQ(show({}), kUprightQuarters);
}

TEST_F(SpriteBatches, TheAdditiveBlendForPremultipliedTexturesAppliesOpacityOnce) {
    const Texture glow = plainTexture(8, 8, {200, 100, 0, 102});
    const auto twice = [&](BlendFunc blend) {
        begin({.blend = blend});
        batch.draw(glow, std::vector<BatchSprite>(2));
        return end()[0];
    };
    // An opacity of 0.4, and of its square.
    EXPECT_THAT(twice(kBlendAdditivePremultiplied), isNear({2 * 80, 2 * 40, 0, 255}));
    EXPECT_THAT(twice(kBlendAdditive), isNear({2 * 32, 2 * 16, 0, 255}));
}

TEST_F(SpriteBatches, DrawTheSameFromATableOfQuadsAsFromVertices) {
    // Many lines of the table.
    std::vector<BatchSprite> sprites;
    sprites.reserve(24'000);
    for (int i = 0; i < 24'000; ++i) {
        sprites.push_back({.position = {i * 37 % 64, i * 11 % 61},
                           .rotation = static_cast<float>(i % 7),
                           .color = {255, i % 256, 200, 255},
                           .source = {static_cast<float>(i % 3), 0, 2, 4},
                           .origin = {1, 2},
                           .order = static_cast<float>(i % 5),
                           .flipX = i % 2 == 0});
    }
    const auto pictureWith = [&](const LoadedMaterial& material, SortMode sort) {
        const RenderTarget canvas = renderer.makeTarget({64, 64}).value();
        batch.begin({.material = material, .sort = sort, .draw = {.target = canvas}});
        batch.draw(texture, sprites);
        batch.draw(Texture{}, {.color = colorOf(kGreen), .scale = {4, 4}});
        batch.end();
        return pictureOf(canvas);
    };
    for (const SortMode sort : {SortMode::Deferred, SortMode::BackToFront}) {
        const Image expected = pictureWith(renderer.loadProgram("texture").value(), sort);
        ASSERT_EQ(pixelAt(expected, 1, 1), kGreen);
        EXPECT_TRUE(looksLike(pictureWith({}, sort), expected));
    }
}

}  // namespace
}  // namespace matc::test
