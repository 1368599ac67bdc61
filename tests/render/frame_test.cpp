// Slices, padding and SPRITE_FRAME, on frames that are trimmed, turned and packed without a gap.
#include <fmt/format.h>

#include "matc/render/sprite_batch.h"
#include "render/render_test.h"

namespace matc::test {
namespace {

/// A picture of 12x10 in which only 9x7 from (1, 2) is opaque, with a colour to each texel.
constexpr glm::ivec2 kUntrimmed{12, 10};
constexpr PixelRect kKept{1, 2, 9, 7};

Rgba texelOfPicture(int x, int y) {
    const bool isKept =
        x >= kKept.x && x < kKept.x + kKept.width && y >= kKept.y && y < kKept.y + kKept.height;
    return isKept ? Rgba{20 * x, 20 * y, 255, 255} : Rgba{};
}

template <class Paint>
Pixels paintedPixels(glm::ivec2 size, Paint paint) {
    Pixels pixels{size.x, size.y};
    for (int i = 0; i < size.x * size.y; ++i) {
        const Rgba color = paint(i % size.x, i / size.x);
        pixels.rgba.insert(pixels.rgba.end(), color.begin(), color.end());
    }
    return pixels;
}

/// Upright at (2, 3) and turned at (11, 0), among red.
Pixels packedPictures() {
    return paintedPixels({20, 12}, [](int x, int y) {
        const Rgba found = x < 11
                               ? texelOfPicture(x - 2 + kKept.x, y - 3 + kKept.y)
                               : texelOfPicture(y + kKept.x, kKept.y + kKept.height - 1 - (x - 11));
        return found[3] != 0 ? found : kRed;
    });
}

SpriteFrame packedFrame(bool rotated) {
    return {rotated ? Rect{11, 0, 9, 7} : Rect{2, 3, 9, 7}, rotated, kUntrimmed, {-0.5f, -0.5f}};
}

/// The texel under a pixel, along one axis of a sprite of `size` pixels with borders of `each`
/// pixels to a texel.
int slicedTexel(int pixel, int size, int length, glm::ivec2 borders, double each) {
    const double at = pixel + 0.5;
    if (at < borders.x * each) return static_cast<int>(at / each);
    if (at > size - borders.y * each) return static_cast<int>(length - (size - at) / each);
    const int fixed = borders.x + borders.y;
    return borders.x +
           static_cast<int>((at - borders.x * each) / (size - fixed * each) * (length - fixed));
}

class Frames : public RenderTest {
protected:
    /// `color` is an expression of `u_frame`.
    LoadedMaterial framedMaterial(const std::string& color, const std::string& declarations = "") {
        return materialWith(
            {color, "uniform vec4 u_frame;\n" + declarations, "u_frame = SPRITE_FRAME"});
    }

    Image batched(const BatchOptions& options, const std::function<void(SpriteBatch&)>& fill) {
        BatchOptions used = options;
        used.draw = {.target = renderer.makeTarget({48, 48}).value(),
                     .clear = Clear{.color = glm::vec4{0, 0, 0, 1}}};
        SpriteBatch batch{renderer};
        renderer.takeStatistics();
        batch.begin(used);
        fill(batch);
        batch.end();
        statistics = renderer.takeStatistics();
        return pictureOf(used.draw.target);
    }

    Texture packed = renderer.makeTexture(packedPictures(), kNearest).value();
};

TEST_F(Frames, BordersKeepTheirSizeHoweverTheFrameIsPackedAndFlipped) {
    struct Case {
        glm::ivec2 size;
        float contentScale;
        glm::dvec2 each;
        glm::ivec4 borders{3, 4, 4, 2};
    };
    // Stretched; at half resolution; too small for its borders; with a border that was trimmed
    // away.
    for (const Case& c : {Case{{22, 26}, 1, {1, 1}}, Case{{29, 24}, 0.5f, {2, 2}},
                          Case{{14, 18}, 0.25f, {2, 3}}, Case{{32, 26}, 1, {1, 1}, {0, 1, 2, 1}}}) {
        for (int variant = 0; variant < 16; ++variant) {
            SCOPED_TRACE(fmt::format("{}x{}, variant {}", c.size.x, c.size.y, variant));
            const glm::bvec2 flip{(variant & 1) != 0, (variant & 2) != 0};
            Scene sliced{{.contentScale = c.contentScale}};
            const Sprite sprite =
                addCover(sliced, {0, 0, static_cast<float>(c.size.x), static_cast<float>(c.size.y)},
                         {.texture = packed, .frame = packedFrame((variant & 4) != 0)});
            const glm::vec4 sides{c.borders};
            sprite.setSlice({sides.x, sides.y, sides.z, sides.w});
            sprite.setFlip(flip.x, flip.y);
            // A second texture brings in the atlas.
            if ((variant & 8) != 0)
                sliced.addSprite({.texture = quartersTexture(), .position = {-9, -9}});
            const Pixels expected = paintedPixels(c.size, [&](int x, int y) {
                Rgba texel =
                    texelOfPicture(slicedTexel(flip.x ? c.size.x - 1 - x : x, c.size.x,
                                               kUntrimmed.x, {c.borders.x, c.borders.z}, c.each.x),
                                   slicedTexel(flip.y ? c.size.y - 1 - y : y, c.size.y,
                                               kUntrimmed.y, {c.borders.y, c.borders.w}, c.each.y));
                texel[3] = 255;
                return texel;
            });
            ASSERT_TRUE(pictureOf(sliced, c.size).pixels == expected.rgba);
        }
    }
}

TEST_F(Frames, BordersThatMeetStillFillTheSprite) {
    const Sprite sprite =
        addCover(scene, {0, 0, 8, 8}, {.texture = plainTexture(4, 4, colorOf(kGreen))});
    for (const float border : {2.0f, 50.0f}) {
        sprite.setSlice({border, border, border, border});
        EXPECT_TRUE(picture().pixels ==
                    paintedPixels({8, 8}, [](int, int) { return kGreen; }).rgba);
    }
    EXPECT_THROW(sprite.setSlice({-1, 0, 0, 0}), UsageError);
    EXPECT_THROW(sprite.setPadding(std::numeric_limits<float>::quiet_NaN()), UsageError);
}

TEST_F(Frames, BordersTooWideForTheFrameShrinkInProportion) {
    const Sprite sprite = addCover(scene, {0, 0, 16, 16}, {.texture = quartersTexture(3)});
    sprite.setSlice({5, 5, 1, 1});
    const Image meeting = picture(16);
    for (int tenths = 11; tenths < 60; ++tenths) {
        const float k = static_cast<float>(tenths) / 10;
        sprite.setSlice({5 * k, 5 * k, k, k});
        EXPECT_TRUE(picture(16).pixels == meeting.pixels) << k;
    }
}

TEST_F(Frames, AStretchedSliceKeepsItsSizeThroughFramesAndReloads) {
    files->write("ui.png", pngOf(packedPictures()));
    const auto writeSheet = [&](int x, int y, bool rotated) {
        files->write(
            "ui.json",
            fmt::format(
                R"({{"frames": {{"up": {{"frame": {{"x": {}, "y": {}, "w": 9, "h": 7}}, "rotated": {}, "trimmed": true,
            "spriteSourceSize": {{"x": 1, "y": 2, "w": 9, "h": 7}}, "sourceSize": {{"w": 12, "h": 10}}}}}}, "meta": {{"image": "ui.png"}}}})",
                x, y, rotated));
    };
    writeSheet(2, 3, false);
    const LoadedSheet sheet = renderer.loadSheet("ui.json", kNearest).value();
    const Sprite sprite = scene.addSprite({.position = {11, 13}});
    sprite.setSlice({3, 4, 4, 2});
    sprite.showFrame(sheet, "up");
    EXPECT_EQ(sprite.contentSize(), glm::vec2(kUntrimmed));
    EXPECT_EQ(sprite.frame(), packedFrame(false));
    sprite.setContentSize({22, 26});
    const Image before = picture(26);
    sprite.showFrame(sheet, "up");
    writeSheet(11, 0, true);
    ASSERT_EQ(renderer.reloadChanged(), 1);
    EXPECT_EQ(sprite.frame(), packedFrame(true));
    EXPECT_EQ(sprite.sheet(), sheet);
    EXPECT_EQ(sprite.frameName(), "up");
    EXPECT_EQ(picture(26), before);
    EXPECT_THROW(batched({}, [&](SpriteBatch& batch) { batch.drawFrame(sheet, "down", {}); }),
                 UsageError);
}

TEST_F(Frames, OutlineAndGlowLookAsOnAPictureWithAMargin) {
    const Texture alone =
        renderer
            .makeTexture(paintedPixels(kUntrimmed + 20,
                                       [](int x, int y) { return texelOfPicture(x - 10, y - 10); }),
                         kNearest)
            .value();
    for (const auto& [url, reach] :
         {std::pair{"stock:outline", "u_outlineWidth"}, {"stock:glow", "u_glowRadius"}}) {
        const LoadedMaterial material = renderer.loadMaterial(url).value();
        Scene plain;
        Scene tight;
        std::vector<Sprite> sprites;
        for (const bool rotated : {false, true}) {
            const glm::vec2 position{rotated ? 34 : 12, 24};
            sprites.push_back(
                plain.addSprite({.texture = alone, .material = material, .position = position}));
            sprites.push_back(tight.addSprite({packed, material, packedFrame(rotated), position}));
        }
        // The second is wider, with no other change to tell the renderer of it.
        for (const double texels : {1.3, 4.3}) {
            for (const Sprite& sprite : sprites) sprite.setUniform(reach, texels);
            const Image expected = pictureOf(plain, {48, 48});
            EXPECT_NE(pixelAt(expected, 6, 24), kBlack);
            EXPECT_TRUE(looksLike(pictureOf(tight, {48, 48}), expected)) << url << texels;
            EXPECT_EQ(statistics.drawCalls, 1U);
            EXPECT_TRUE(looksLike(pictureOf(tight, {48, 48}, {.batching = false}), expected));
            const Image ofBatch = batched({.material = material}, [&](SpriteBatch& batch) {
                batch.setUniform(reach, texels);
                batch.drawFrame(packed, packedFrame(false),
                                {.position = {12, 24}, .origin = {6, 5}});
                batch.drawFrame(packed, packedFrame(true),
                                {.position = {34, 24}, .origin = {6, 5}});
            });
            EXPECT_TRUE(looksLike(ofBatch, expected)) << url << texels;
            EXPECT_EQ(statistics.drawCalls, 1U);
        }
    }
}

TEST_F(Frames, AShaderLearnsEachFrameAndIsPaddedAsAsked) {
    const LoadedMaterial material = framedMaterial("vec4(u_frame.xyz, 1.0)");
    const Sprite sprite = scene.addSprite({packed, material, packedFrame(true), {10, 10}});
    const Rgba turned{255 * 11 / 20, 0, 255 * 18 / 20, 255};
    EXPECT_THAT(pixelAt(picture(20), 5, 10), isNear(turned));
    EXPECT_FALSE(sprite.uniform("u_frame"));
    EXPECT_EQ(pixelAt(picture(20), 4, 10), kBlack);
    sprite.setPadding(2);
    EXPECT_THAT(pixelAt(picture(20), 3, 10), isNear(turned));
    EXPECT_EQ(pixelAt(picture(20), 2, 10), kBlack);
    EXPECT_EQ(sprite.bounds(), (Rect{5, 6, 9, 7}));

    // It is not left behind for a material that means something else by the name.
    sprite.setMaterial(materialWith({"u_frame", "uniform vec4 u_frame;", "u_frame = 0, 1, 0, 1"}));
    EXPECT_EQ(pixelAt(picture(20), 3, 10), kGreen);
    sprite.setMaterial({});
    EXPECT_EQ(pixelAt(picture(20), 4, 10), kBlack);
    sprite.setMaterial(material);
    sprite.setFrame({});
    EXPECT_EQ(pixelAt(picture(20), 10, 10), kBlue);
}

TEST_F(Frames, PaddingFollowsAReloadedMaterialIntoView) {
    const auto write = [&](int reach) {
        writeMaterial("halo", {"vec4(0.0, u_frame.z * u_reach, 0.0, 1.0)",
                               "uniform vec4 u_frame;\nuniform float u_reach; // @padding",
                               fmt::format("u_frame = SPRITE_FRAME\nu_reach = {}", reach)});
    };
    write(1);
    scene.addSprite({.texture = quartersTexture(),
                     .material = renderer.loadMaterial("halo.material").value(),
                     .position = {-10, 4}});
    EXPECT_EQ(middle(), kBlack);
    write(20);
    ASSERT_EQ(renderer.reloadChanged(), 1);
    EXPECT_EQ(middle(), kGreen);
}

TEST_F(Frames, ABatchPlacesAFrameAsItWouldTheUntrimmedPicture) {
    const Texture untrimmed =
        renderer.makeTexture(paintedPixels(kUntrimmed, texelOfPicture), kNearest).value();
    for (int variant = 0; variant < 16; ++variant) {
        const BatchSprite sprite{.position = {24, 24},
                                 .rotation = (variant & 8) != 0 ? 0.7f : 0,
                                 .origin = {4, 7},
                                 .scale = {2, 3},
                                 .flipX = (variant & 1) != 0,
                                 .flipY = (variant & 2) != 0};
        EXPECT_TRUE(
            looksLike(batched({},
                              [&](SpriteBatch& batch) {
                                  batch.drawFrame(packed, packedFrame((variant & 4) != 0), sprite);
                              }),
                      batched({}, [&](SpriteBatch& batch) { batch.draw(untrimmed, sprite); })))
            << variant;
    }
}

TEST_F(Frames, ABatchIsCutToItsScissorInItsCamerasUnits) {
    const auto cover = [](SpriteBatch& batch) {
        batch.draw({}, {.position = {-500, -500}, .scale = {1000, 1000}});
    };
    const auto white = [](const PixelRect& lit) {
        return paintedPixels({48, 48},
                             [&](int x, int y) {
                                 return x >= lit.x && x < lit.x + lit.width && y >= lit.y &&
                                                y < lit.y + lit.height
                                            ? kWhite
                                            : kBlack;
                             })
            .rgba;
    };
    EXPECT_TRUE(batched({.scissor = Rect{1, 2, 3, 4}}, cover).pixels == white({1, 2, 3, 4}));
    EXPECT_TRUE(batched({.scissor = Rect{9, 9, -3, 4}}, cover).pixels == white({}));
    // Three pixels to a unit, under a bar of 12.
    const Camera camera = Camera::design({16, 8}, {48, 48});
    EXPECT_TRUE(
        batched({.scissor = Rect{1, 2, 3, 40}, .camera = camera.scrolled({5, 5})}, cover).pixels ==
        white({3, 18, 9, 18}));
    EXPECT_TRUE(batched({.camera = camera.scrolled({1, 1})}, [](SpriteBatch& batch) {
                    batch.draw({}, {.position = {2, 3}});
                }).pixels == white({3, 18, 3, 3}));
}

}  // namespace
}  // namespace matc::test
