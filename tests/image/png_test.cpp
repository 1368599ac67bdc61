#include <png.h>

#include "gl_support/drawing_test.h"

namespace matc::test {
namespace {

constexpr int kPngWidth = 13;
constexpr int kPngHeight = 5;

struct PngKind {
    const char* name;
    int colorType;
    int bits;
    bool interlaced = false;
    bool keyed = false;  ///< A tRNS chunk makes some colour transparent.
};

/// A file that libpng writes, and the picture that the PNG specification says it holds.
class PngSample {
public:
    explicit PngSample(const PngKind& kind) : kind_(kind) {
        png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
        png_infop info = png_create_info_struct(png);
        const auto collect = [](png_structp from, png_bytep data, std::size_t size) {
            static_cast<std::string*>(png_get_io_ptr(from))->append(data, data + size);
        };
        png_set_write_fn(png, &bytes, collect, [](png_structp) {});
        png_set_IHDR(png, info, kPngWidth, kPngHeight, kind.bits, kind.colorType,
                     kind.interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        addColorChunks(png, info);
        png_write_info(png, info);
        png_set_packing(png);
        std::vector<std::vector<png_byte>> rows(kPngHeight);
        std::vector<png_bytep> starts;
        for (int y = 0; y < kPngHeight; ++y) {
            for (int x = 0; x < kPngWidth; ++x) addPixel(y * kPngWidth + x, rows[y]);
            starts.push_back(rows[y].data());
        }
        png_write_image(png, starts.data());
        png_write_end(png, nullptr);
        png_destroy_write_struct(&png, &info);
    }

    std::string bytes;
    Image expected{kPngWidth, kPngHeight};

private:
    [[nodiscard]] bool hasPalette() const { return kind_.colorType == PNG_COLOR_TYPE_PALETTE; }
    [[nodiscard]] int levels() const { return 1 << std::min(kind_.bits, 8); }

    static Color paletteEntry(int index) {
        return {index * 37, 255 - index, index * 11, index * 85};
    }

    void addColorChunks(png_structp png, png_infop info) const {
        std::vector<png_color> palette;
        std::vector<png_byte> alphas;
        for (int i = 0; hasPalette() && i < levels(); ++i) {
            const Color color = paletteEntry(i);
            palette.push_back({color.r, color.g, color.b});
            alphas.push_back(color.a);
        }
        if (hasPalette()) png_set_PLTE(png, info, palette.data(), levels());
        png_color_16 black{};
        if (kind_.keyed)
            png_set_tRNS(png, info, alphas.data(), static_cast<int>(alphas.size()), &black);
    }

    void addPixel(int index, std::vector<png_byte>& row) {
        const bool colored = !hasPalette() && (kind_.colorType & PNG_COLOR_MASK_COLOR) != 0;
        const bool alpha = (kind_.colorType & PNG_COLOR_MASK_ALPHA) != 0;
        std::vector<int> samples;
        for (int channel = 0; channel < (colored ? 3 : 1) + (alpha ? 1 : 0); ++channel) {
            samples.push_back(index * (7 + 10 * channel) % levels());
            // Both bytes of a 16-bit sample are equal, so it has one right 8-bit value.
            row.insert(row.end(), kind_.bits == 16 ? 2 : 1, static_cast<png_byte>(samples.back()));
        }
        Color color = paletteEntry(samples[0]);
        if (!hasPalette()) {
            const glm::ivec3 rgb = colored ? glm::ivec3(samples[0], samples[1], samples[2])
                                           : glm::ivec3(samples[0] * 255 / (levels() - 1));
            color = Color(rgb, rgb == glm::ivec3(0) ? 0 : 255);
        }
        if (!kind_.keyed) color.a = alpha ? samples.back() : 255;
        expected.pixels.insert(expected.pixels.end(), {color.r, color.g, color.b, color.a});
    }

    PngKind kind_;
};

constexpr auto kPngKinds = std::to_array<PngKind>({
    {"grey 1", PNG_COLOR_TYPE_GRAY, 1},
    {"grey 2", PNG_COLOR_TYPE_GRAY, 2},
    {"grey 4", PNG_COLOR_TYPE_GRAY, 4},
    {"grey 8", PNG_COLOR_TYPE_GRAY, 8},
    {"grey 16", PNG_COLOR_TYPE_GRAY, 16},
    {"grey 4, keyed", PNG_COLOR_TYPE_GRAY, 4, false, true},
    {"grey 16, keyed", PNG_COLOR_TYPE_GRAY, 16, false, true},
    {"grey and alpha 8", PNG_COLOR_TYPE_GRAY_ALPHA, 8},
    {"grey and alpha 16", PNG_COLOR_TYPE_GRAY_ALPHA, 16},
    {"palette 1", PNG_COLOR_TYPE_PALETTE, 1},
    {"palette 2, keyed", PNG_COLOR_TYPE_PALETTE, 2, false, true},
    {"palette 4, interlaced", PNG_COLOR_TYPE_PALETTE, 4, true},
    {"palette 8, keyed", PNG_COLOR_TYPE_PALETTE, 8, false, true},
    {"RGB 8", PNG_COLOR_TYPE_RGB, 8},
    {"RGB 8, keyed", PNG_COLOR_TYPE_RGB, 8, false, true},
    {"RGB 16", PNG_COLOR_TYPE_RGB, 16},
    {"RGBA 8", PNG_COLOR_TYPE_RGBA, 8},
    {"RGBA 8, interlaced", PNG_COLOR_TYPE_RGBA, 8, true},
    {"RGBA 16", PNG_COLOR_TYPE_RGBA, 16},
    {"RGBA 16, interlaced", PNG_COLOR_TYPE_RGBA, 16, true},
});

TEST(Png, EveryKindDecodesExactly) {
    for (const PngKind& kind : kPngKinds) {
        SCOPED_TRACE(kind.name);
        const PngSample sample(kind);
        const ImageFile file = decodeImage(sample.bytes, "a.png").value();
        EXPECT_EQ(file.surfaces.at(0).pixels, sample.expected.pixels);
        EXPECT_EQ(file.info.width, kPngWidth);
        EXPECT_EQ(file.info.alpha, kind.keyed || (kind.colorType & PNG_COLOR_MASK_ALPHA) != 0);
    }
}

TEST(Png, AFileCutShortIsAnError) {
    const std::string whole = PngSample({"", PNG_COLOR_TYPE_RGBA, 8}).bytes;
    constexpr std::size_t kChecksumsAndEnd = 16;
    for (std::size_t size = 0; size < whole.size() - kChecksumsAndEnd; ++size) {
        const auto image = decodeImage(whole.substr(0, size), "a.png");
        ASSERT_FALSE(image) << size;
        EXPECT_EQ(image.diagnostics().at(0).rule, "bad-image");
    }
}

TEST(Png, WhatIsEncodedDecodesToTheSame) {
    for (const int colorType : {PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGBA}) {
        const Image image = PngSample({"", colorType, 8}).expected;
        const ImageFile file = decodeImage(encodePng(image), "a.png").value();
        EXPECT_EQ(file.surfaces.at(0), image);
        EXPECT_EQ(file.info.alpha, colorType == PNG_COLOR_TYPE_RGBA);
    }
}

using PngDrawing = DrawingTest;

TEST_F(PngDrawing, EveryKindIsDrawnTexelForPixel) {
    for (const PngKind& kind : kPngKinds) {
        const PngSample sample(kind);
        Scene scene;
        scene.addSprite({.texture = renderer.decodeTexture(sample.bytes).value()})
            .setAnchor({0, 0});
        Image onBlack = sample.expected;
        for (std::size_t i = 0; i < onBlack.pixels.size(); ++i) {
            onBlack.pixels[i] = onBlack.pixels[i] * sample.expected.pixels[i | 3] / 255;
        }
        EXPECT_TRUE(looksLike(pictureOf(scene, {kPngWidth, kPngHeight}), onBlack)) << kind.name;
    }
}

}  // namespace
}  // namespace matc::test
