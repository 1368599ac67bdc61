// Text as it is drawn, in a scene and in a SpriteBatch.
#include <glm/ext/matrix_transform.hpp>
#include <limits>

#include "fonts.h"
#include "matc/render/sprite_batch.h"

namespace matc::test {
namespace {

class Labels : public Fonts {
protected:
    static constexpr Rgba kNothing{0, 0, 0, 255};

    /// A letter for each pixel: `r` and `g` for pure colours, and `.` for black.
    static std::string rowOf(const Image& image, int y) {
        std::string row;
        for (int x = 0; x < image.width; ++x) {
            const Rgba pixel = pixelAt(image, x, y);
            row += pixel == Rgba{255, 0, 0, 255}   ? 'r'
                   : pixel == Rgba{0, 255, 0, 255} ? 'g'
                   : pixel == kNothing             ? '.'
                                                   : '?';
        }
        return row;
    }

    /// How many pixels' worth of a channel a row has, and how many have only part of it.
    static std::pair<float, int> inkOf(const Image& image, int y, int channel = 0) {
        std::pair<float, int> ink;
        for (int x = 0; x < image.width; ++x) {
            const int value = pixelAt(image, x, y)[channel];
            ink.first += static_cast<float>(value) / 255;
            ink.second += value > 2 && value < 253 ? 1 : 0;
        }
        return ink;
    }

    template <class Draw>
    Image batchPicture(glm::ivec2 size, BatchOptions options, Draw draw) {
        options.draw = {.target = renderer.makeTarget({size.x, size.y}).value(),
                        .clear = Clear{.color = glm::vec4{0, 0, 0, 1}}};
        SpriteBatch batch{renderer};
        batch.begin(options);
        draw(batch);
        renderer.takeStatistics();
        batch.end();
        statistics = renderer.takeStatistics();
        return pictureOf(options.draw.target);
    }

    Font blocks = fontOf("blocks.fnt");
    Font plain = fontOf(MATC_FONT_FILE);
    Font field = fontOf(MATC_FONT_FILE, {.distanceField = true});
    Scene scene;
};

/// The stem of DejaVu's `I`, in ems.
constexpr float kStemOfI = 202 / kDejaVuEm;

TEST_F(Labels, PutsEachGlyphWhereItsFileSays) {
    const Label label = addText(scene, blocks, "ab a", {0, 12});
    const Image picture = pictureOf(scene, {18, 12});
    EXPECT_EQ(rowOf(picture, 2), "..................");
    EXPECT_EQ(rowOf(picture, 3), ".rrrr........rrrr.");
    EXPECT_EQ(rowOf(picture, 8), ".rrrrgg......rrrr.");
    EXPECT_EQ(rowOf(picture, 9), "..................");
    EXPECT_EQ(label.contentSize(), blocks.measure("ab a"));

    label.setText("b");
    EXPECT_EQ(rowOf(pictureOf(scene, {8, 12}), 8), "gg......");
    label.setText(" ");
    EXPECT_EQ(rowOf(pictureOf(scene, {8, 12}), 8), "........");
    EXPECT_EQ(statistics.drawCalls, 0U);
    label.setText("a");
    label.setColor({0, 255, 255});
    EXPECT_EQ(rowOf(pictureOf(scene, {8, 12}), 8), "........");
    EXPECT_EQ(statistics.drawCalls, 1U);
}

TEST_F(Labels, IsCrispAboutItsMiddleWhateverItsSize) {
    const Label label = addText(scene, plain, "Hill 1", {4, 24}, {.size = 13});
    const Image byCorner = pictureOf(scene, {48, 28});
    label.setAnchor({0.5f, 0.5f});
    label.setPosition(glm::vec2{4, 24} + glm::round(label.contentSize() / 2.0f) * glm::vec2{1, -1});
    EXPECT_TRUE(looksLike(pictureOf(scene, {48, 28}), byCorner));
}

TEST_F(Labels, HasGlyphsOfTheContentScale) {
    addText(scene, plain, "Hill 1", {4, 40}, {.size = 26});
    Scene doubled{{.contentScale = 2}};
    addText(doubled, plain, "Hill 1", {2, 20}, {.size = 13});
    const Image expected = pictureOf(scene, {80, 40});
    EXPECT_TRUE(looksLike(pictureOf(doubled, Camera::pixels(40, 20), {80, 40}), expected));
    EXPECT_TRUE(looksLike(batchPicture({80, 40}, {.transform = glm::scale(glm::mat4{1}, {2, 2, 1})},
                                       [&](SpriteBatch& batch) {
                                           batch.drawText(plain, "Hill 1", {.position = {2, 0}},
                                                          {.size = 13});
                                       }),
                          expected));
}

TEST_F(Labels, AsADistanceFieldIsSharpAtAnyScale) {
    const Label label =
        scene.addLabel({.font = field, .text = "I", .style = {.size = 1}, .position = {64, 4}});
    for (const float scale : {20.0f, 100.0f, 1000.0f}) {
        label.setScale(scale);
        const auto [width, blurred] = inkOf(pictureOf(scene, {128, 8}), 4);
        EXPECT_NEAR(width, kStemOfI * scale, 0.1f + scale / 640) << "a tenth of a texel";
        EXPECT_LE(blurred, 2);
    }
}

TEST_F(Labels, HasAStockOutlineAndShadow) {
    const Label label =
        scene.addLabel({.font = field, .text = "I", .style = {.size = 100}, .position = {32, 64}});
    label.setColor({255, 0, 0});
    label.setMaterial(renderer.loadMaterial("stock:text-outline").value());
    label.setUniform("u_outlineColor", glm::vec4{0, 1, 0, 1});
    label.setUniform("u_outlineWidth", 0.1f);
    const Image outlined = pictureOf(scene, {64, 128});
    EXPECT_NEAR(inkOf(outlined, 64, 0).first, 100 * kStemOfI, 0.3f);
    EXPECT_NEAR(inkOf(outlined, 64, 1).first, 20, 0.3f);

    label.setMaterial(renderer.loadMaterial("stock:text-shadow").value());
    label.setUniform("u_shadowColor", glm::vec4{0, 1, 0, 1});
    label.setUniform("u_shadowOffset", glm::vec2{0.1f, 0.1f});
    label.setUniform("u_shadowBlur", 0.0f);
    // The stem is from 27 to 37 across, and from 26 to 99 down.
    const Image shadowed = pictureOf(scene, {64, 128});
    EXPECT_EQ(rowOf(shadowed, 30).substr(30, 16), "rrrrrr?.........");
    EXPECT_EQ(rowOf(shadowed, 104).substr(30, 16), ".......?gggggggg");
}

TEST_F(Labels, InABatchIsAsInAScene) {
    const LoadedMaterial outline = renderer.loadMaterial("stock:text-outline").value();
    const TextStyle style{.size = 20, .width = 90, .align = TextAlign::Right};
    // Enough glyphs for each of the batch's two kinds of vertices.
    for (const int count : {1, 30}) {
        for (const auto& [font, material] :
             {std::pair{plain, LoadedMaterial{}}, {field, {}}, {field, outline}}) {
            Scene same;
            const Image batched = batchPicture(
                {100, 60}, {.material = material},
                [&, &font = font, &material = material](SpriteBatch& batch) {
                    for (int i = 0; i < count; ++i) {
                        const glm::vec2 corner{3 + 100 * i, 5};
                        addText(same, font, "Two short lines", {corner.x, 60 - corner.y}, style)
                            .setMaterial(material);
                        batch.drawText(font, "Two short lines", {.position = corner}, style);
                    }
                });
            EXPECT_LE(statistics.drawCalls, material ? 2U * count : 1U);
            EXPECT_TRUE(looksLike(batched, pictureOf(same, {100, 60})));
            EXPECT_GT(inkOf(batched, 18).first, 5);
        }
    }
}

TEST_F(Labels, InABatchTurnsAndFlipsAsOneSprite) {
    const auto drawn = [&](const BatchSprite& sprite) {
        return batchPicture({9, 12}, {},
                            [&](SpriteBatch& batch) { batch.drawText(blocks, "ab", sprite); });
    };
    EXPECT_EQ(rowOf(drawn({.flipX = true}), 8), "..ggrrrr.");
    EXPECT_EQ(rowOf(drawn({.flipY = true}), 3), ".rrrrgg..");
    EXPECT_EQ(rowOf(drawn({.rotation = glm::pi<float>(), .origin = {9, 12}}), 3), "..ggrrrr.");
}

TEST_F(Labels, ShareADrawCallWithSprites) {
    for (int i = 0; i < 3; ++i) {
        scene.addSprite({.texture = plainTexture(8, 8, {9, 9, 9, 255}), .position = {8, 8}});
        addText(scene, i == 1 ? blocks : plain, "ab", {0, 16});
    }
    pictureOf(scene, {16, 16});
    EXPECT_EQ(statistics.drawCalls, 1U);
    batchPicture({16, 16}, {}, [&](SpriteBatch& batch) {
        batch.drawText(plain, "ab", {});
        batch.draw(plainTexture(8, 8, {9, 9, 9, 255}), BatchSprite{});
        batch.drawText(blocks, "ab", {});
    });
    EXPECT_EQ(statistics.drawCalls, 1U);
}

TEST_F(Labels, OutliveTheGrowthOfTheirPageAndALostContext) {
    addText(scene, plain, "Hill", {2, 20});
    addText(scene, plain, "Hill", {32, 20})
        .setMaterial(renderer.loadMaterial("stock:grey").value());
    const Label later = addText(scene, plain, "", {62, 20});
    const Image before = pictureOf(scene, {62, 20});
    ASSERT_GT(inkOf(before, 10).first, 8);

    Scene other;
    addText(other, plain, "ABCDEFGH", {0, 0}, {.size = 200});
    later.setText("Hill");
    EXPECT_EQ(pictureOf(scene, {62, 20}), before);
    const Image all = pictureOf(scene, {92, 20});
    EXPECT_NEAR(inkOf(all, 10).first, 1.5f * inkOf(before, 10).first, 0.1f);
    recreateContext();
    ASSERT_TRUE(renderer.restoreContext().empty());
    EXPECT_EQ(pictureOf(scene, {92, 20}), all);
}

TEST_F(Labels, StartAFullPageAgainAndSayWhenOneTextIsTooMuch) {
    // With its border, `b` is wider than any page.
    files->write("wide.png",
                 encodePng({4095, 1, std::vector<std::uint8_t>(std::size_t{4} * 4095, 255)}));
    files->write("wide.fnt",
                 "common lineHeight=1 base=1\npage id=0 file=wide.png\n"
                 "char id=97 width=2 height=1 xadvance=4\nchar id=98 width=4095 height=1");
    const Font font = fontOf("wide.fnt");
    addText(scene, font, "a", {0, 1});
    addText(scene, font, "ba", {4, 1});
    const Diagnostics errors = renderer.takeDiagnostics();
    ASSERT_EQ(errors.size(), 1U);
    EXPECT_EQ(errors[0].rule, "limit");
    EXPECT_EQ(inkOf(pictureOf(scene, {8, 1}), 0).first, 4);
}

TEST_F(Labels, ArePickedBetweenTheirLettersToo) {
    const Node label = addText(scene, blocks, "a  a", {0, 12});
    EXPECT_EQ(scene.pick(Camera::pixels(24, 12), {9.0f / 24, 0.05f}), label);
    EXPECT_FALSE(scene.pick(Camera::pixels(24, 12), {19.0f / 24, 0.5f}));
    EXPECT_EQ(label.as<Label>().text(), "a  a");
    EXPECT_FALSE(label.as<Sprite>());
}

TEST_F(Labels, RefuseMisuse) {
    EXPECT_THROW(scene.addLabel({}), UsageError);
    EXPECT_THROW(scene.addLabel({.font = plain, .style = {.size = -1}}), UsageError);
    EXPECT_EQ(scene.size(), 0U);
    const Label label = addText(scene, plain, "a", {0, 9});
    EXPECT_THROW(label.setFont({}), UsageError);
    EXPECT_THROW(label.setStyle({.width = std::numeric_limits<float>::quiet_NaN()}), UsageError);
    EXPECT_EQ(label.font(), plain);
    EXPECT_EQ(label.style(), TextStyle{});
    EXPECT_THROW(std::ignore = Font{}.measure("a"), UsageError);
    EXPECT_THROW(SpriteBatch{renderer}.drawText(plain, "a", {}), UsageError);

    Font foreign;
    {
        Renderer other = Renderer::create(assets, {.loadGl = loader()}).value();
        foreign = loadFont(other, assets, MATC_FONT_FILE).value();
    }
    label.setFont(foreign);
    label.setText("水");
    EXPECT_THROW(pictureOf(scene, {9, 9}), UsageError);
    label.remove();
    EXPECT_THROW(label.setText("b"), UsageError);
}

}  // namespace
}  // namespace matc::test
