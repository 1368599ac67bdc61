#include <gmock/gmock.h>
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include "gl_support/pictures.h"
#include "support/fixtures.h"

namespace matc::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

void putWord(std::string& bytes, std::size_t at, std::uint32_t word) {
    for (std::size_t i = 0; i < 4; ++i) bytes.at(at + i) = static_cast<char>(word >> (8 * i));
}

/// The fields of DDS_HEADER that matter.
struct DdsHeader {
    std::uint32_t width = 1;
    std::uint32_t height = 1;
    std::uint32_t levels = 0;
    std::string fourCc{};
    std::uint32_t flags = 0x41;  ///< RGB with alpha.
    std::uint32_t bits = 32;
    std::array<std::uint32_t, 4> masks{0xFF0000, 0xFF00, 0xFF, 0xFF000000};
    std::uint32_t caps2 = 0;

    [[nodiscard]] std::string with(const std::string& data) const {
        std::string bytes = "DDS " + std::string(124, '\0');
        putWord(bytes, 4, 124);
        putWord(bytes, 12, height);
        putWord(bytes, 16, width);
        putWord(bytes, 28, levels);
        putWord(bytes, 80, fourCc.empty() ? flags : 0x4);
        bytes.replace(84, fourCc.size(), fourCc);
        putWord(bytes, 88, bits);
        for (std::size_t i = 0; i < 4; ++i) putWord(bytes, 92 + 4 * i, masks[i]);
        putWord(bytes, 112, caps2);
        return bytes + data;
    }
};

Rgba decodedPixel(const std::string& bytes, int x = 0, int y = 0) {
    return pixelAt(decodeImage(bytes, "a").value().surfaces.at(0), x, y);
}

std::string refusalOf(const std::string& bytes) {
    const auto image = decodeImage(bytes, "a.png");
    return image ? "" : describe(image.diagnostics());
}

TEST(Dds, PlainPixelsFollowTheirMasks) {
    EXPECT_EQ(decodedPixel(DdsHeader{}.with("\1\2\3\4")), (Rgba{3, 2, 1, 4}));
    EXPECT_EQ(decodedPixel(DdsHeader{.flags = 0x40, .bits = 24}.with("\1\2\3")),
              (Rgba{3, 2, 1, 255}));
    const DdsHeader rgb565{.flags = 0x40, .bits = 16, .masks = {0xF800, 0x7E0, 0x1F, 0}};
    EXPECT_EQ(decodedPixel(rgb565.with("\x1F\xF8")), (Rgba{255, 0, 255, 255}));
    const DdsHeader luminance{.flags = 0x20000, .bits = 8, .masks = {0xFF, 0, 0, 0}};
    EXPECT_EQ(decodedPixel(luminance.with("\x50")), (Rgba{80, 80, 80, 255}));
}

TEST(Dds, CompressedBlocksAreDecodedAtAnySize) {
    // Red and blue as end points; each row is red, blue, two thirds red, two thirds blue.
    const std::string colors = "\x00\xF8\x1F\x00\xE4\xE4\xE4\xE4"s;
    const std::string dxt1 = DdsHeader{.width = 3, .height = 2, .fourCc = "DXT1"}.with(colors);
    EXPECT_EQ(decodedPixel(dxt1, 0, 1), (Rgba{255, 0, 0, 255}));
    EXPECT_EQ(decodedPixel(dxt1, 1, 1), (Rgba{0, 0, 255, 255}));
    EXPECT_EQ(decodedPixel(dxt1, 2, 1), (Rgba{170, 0, 85, 255}));
    EXPECT_EQ(decodedPixel(DdsHeader{.fourCc = "DXT3"}.with(std::string(8, '\x55') + colors)),
              (Rgba{255, 0, 0, 85}));
    EXPECT_EQ(decodedPixel(DdsHeader{.fourCc = "DXT5"}.with("\x40\0\0\0\0\0\0\0"s + colors)),
              (Rgba{255, 0, 0, 64}));

    std::string dx10(20, '\0');
    putWord(dx10, 0, 71);  // DXGI_FORMAT_BC1_UNORM
    EXPECT_EQ(decodedPixel(DdsHeader{.fourCc = "DX10"}.with(dx10 + colors)),
              (Rgba{255, 0, 0, 255}));
}

TEST(Dds, ACubeMapHoldsEachFaceWithItsLevels) {
    std::string data;
    for (char face = 0; face < 6; ++face) data += std::string(16, face) + std::string(4, face + 10);
    const std::string bytes =
        DdsHeader{.width = 2, .height = 2, .levels = 2, .caps2 = 0xFE00}.with(data);
    const ImageFile file = decodeImage(bytes, "sky.dds").value();
    EXPECT_TRUE(file.info.cube);
    for (int face = 0; face < 6; ++face) {
        EXPECT_EQ(pixelAt(file.surface(face, 0), 1, 1)[0], face);
        EXPECT_EQ(pixelAt(file.surface(face, 1), 0, 0)[0], face + 10);
    }
    for (std::size_t size = 4; size < bytes.size(); ++size) {
        ASSERT_THAT(refusalOf(bytes.substr(0, size)), HasSubstr("cut short")) << size;
    }
    EXPECT_THAT(refusalOf(DdsHeader{.caps2 = 0x600}.with(data)), HasSubstr("six faces"));
}

TEST(Tga, RowsComeOutTopFirst) {
    const std::string header = "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\2\0\x18"s;
    EXPECT_EQ(decodedPixel(header + "\0\1\2\3\4\5\6"s), (Rgba{6, 5, 4, 255}));
    EXPECT_EQ(decodedPixel(header + "\x20\1\2\3\4\5\6"s), (Rgba{3, 2, 1, 255}));
    EXPECT_THAT(refusalOf(header + "\0\1\2\3"s), HasSubstr("cut short"));
}

TEST(Jpeg, IsOpaqueWithItsTopRowFirst) {
    // An odd width, and a block of 8 rows to each colour.
    constexpr int kWidth = 5;
    std::string rgb;
    for (int i = 0; i < kWidth * 16; ++i) rgb += i < kWidth * 8 ? "\xC8\x28\x14" : "\x14\x28\xC8";
    std::string jpeg;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
    };
    ASSERT_NE(stbi_write_jpg_to_func(append, &jpeg, kWidth, 16, 3, rgb.data(), 100), 0);
    const auto isAbout = [](int value) {
        return testing::AllOf(testing::Ge(value - 2), testing::Le(value + 2));
    };
    EXPECT_THAT(decodedPixel(jpeg, 4, 0),
                testing::ElementsAre(isAbout(200), isAbout(40), isAbout(20), 255));
    EXPECT_THAT(decodedPixel(jpeg, 4, 15),
                testing::ElementsAre(isAbout(20), isAbout(40), isAbout(200), 255));
    EXPECT_THAT(refusalOf(jpeg.substr(0, 100)), HasSubstr("a.png"));
}

TEST(ImageFiles, AnotherEngineFormatGetsAStandInAndANote) {
    for (const std::string& start :
         {"II*"s, "CCZp"s, "\xABKTX 20"s, DdsHeader{.fourCc = "ATI2"}.with("")}) {
        const auto file = decodeImage(start + std::string(64, '\0'), "a");
        ASSERT_TRUE(file) << start;
        EXPECT_FALSE(file->surfaces.at(0).pixels.empty());
        EXPECT_EQ(rulesAndLines(file.diagnostics()), std::vector{"image-stand-in:1"s});
    }
}

TEST(ImageFiles, ARefusalNamesItsCause) {
    EXPECT_THAT(refusalOf("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"),
                HasSubstr("Git LFS pointer"));
    EXPECT_THAT(refusalOf(""), HasSubstr("empty"));
    EXPECT_THAT(refusalOf("<html>Not found</html>"), HasSubstr("not a PNG, JPEG, TGA or DDS"));
    EXPECT_THAT(refusalOf(DdsHeader{.width = 0}.with("")), HasSubstr("no pixels"));
}

TEST(ImageFiles, ASizePastTheLimitsIsRefusedFromTheHeader) {
    EXPECT_TRUE(probeImage(DdsHeader{.width = 8192, .height = 8192}.with(""), "a"));
    for (const DdsHeader& header :
         {DdsHeader{.width = 16385}, DdsHeader{.width = 8193, .height = 8192},
          DdsHeader{.width = 4096, .height = 4096, .caps2 = 0xFE00},
          DdsHeader{.width = ~0U, .height = ~0U}}) {
        EXPECT_THAT(refusalOf(header.with("")), HasSubstr("[limit]")) << header.width;
    }
    std::string png = encodePng({1, 1, {0, 0, 0, 255}});
    png.replace(16, 8, "\0\1\0\0\0\1\0\0"s);
    EXPECT_THAT(refusalOf(png), HasSubstr("the image is 65536x65536"));
}

TEST(ImageFiles, PremultiplyingRoundsAsCocosDoes) {
    Image image{2, 1, {255, 200, 1, 127, 255, 200, 1, 255}};
    premultiplyAlpha(image);
    EXPECT_EQ(image.pixels, (std::vector<std::uint8_t>{127, 100, 0, 127, 255, 200, 1, 255}));
}

}  // namespace
}  // namespace matc::test
