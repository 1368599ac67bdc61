#include <glad/gl.h>
#include <gmock/gmock.h>

#include <random>

#include "gl_support/gl_test.h"
#include "gl_support/pictures.h"

namespace matc::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;

std::string words(std::initializer_list<std::size_t> values) {
    std::string bytes;
    for (const std::size_t value : values) {
        for (int i = 0; i < 4; ++i) bytes += static_cast<char>(value >> (8 * i));
    }
    return bytes;
}

std::string ktxOf(std::size_t format, std::size_t side, const std::string& level) {
    return "\xABKTX 11\xBB\r\n\x1A\n" +
           words({0x04030201, 0, 1, 0, format, 0, side, side, 0, 0, 1, 1, 0, level.size()}) + level;
}

std::string pvrOf(const std::string& format, std::size_t width, std::size_t height,
                  std::size_t faces = 1, std::size_t levels = 1) {
    return "PVR\3" + words({0}) + format + words({0, 0, height, width, 1, 1, faces, levels, 4}) +
           "meta";
}

std::vector<int> texelOf(const std::string& file, int x = 0, int y = 0) {
    const Image image = decodeImage(file, "a").value().surfaces.at(0);
    const auto first = image.pixels.begin() + std::ptrdiff_t{4} * (y * image.width + x);
    return {first, first + 4};
}

struct BlockFormat {
    GLenum name;
    int width = 4;
    int height = 4;
    int bytes = 16;
};

using GpuFormats = GlTest;

// Random bytes take every branch of the formats. The specifications leave the rounding of a colour
// between the end points open, which is worth one step.
TEST_F(GpuFormats, RandomBlocksDecodeAsTheDriverDecodesThem) {
    GladGLContext gl{};
    ASSERT_NE(gladLoadGLContext(&gl, loader()), 0);
    std::mt19937 random(1);
    for (const BlockFormat& format : {BlockFormat{0x83F1, 4, 4, 8},
                                      {0x83F2},
                                      {0x83F3},
                                      {0x9274, 4, 4, 8},
                                      {0x9276, 4, 4, 8},
                                      {0x9278},
                                      {0x93B0},
                                      {0x93B3, 6, 5},
                                      {0x93B4, 6, 6},
                                      {0x93B7, 8, 8},
                                      {0x93BC, 12, 10}}) {
        const int size = format.name < 0x93B0 ? 62 : 254;  // Most random ASTC blocks are illegal.
        const auto across = [&](int side) {
            return static_cast<std::size_t>((size + side - 1) / side);
        };
        std::string blocks(across(format.width) * across(format.height) * format.bytes, '\0');
        for (char& byte : blocks) byte = static_cast<char>(random());
        const Image ours =
            decodeImage(ktxOf(format.name, size, blocks), "a").value().surfaces.at(0);

        std::vector<std::uint8_t> drivers(ours.pixels.size());
        gl.CompressedTexImage2D(GL_TEXTURE_2D, 0, format.name, size, size, 0,
                                static_cast<GLsizei>(blocks.size()), blocks.data());
        if (gl.GetError() != GL_NO_ERROR)
            GTEST_SKIP() << "The driver lacks the format " << format.name;
        gl.GetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, drivers.data());
        for (std::size_t i = 0; i < drivers.size(); ++i) {
            ASSERT_NEAR(ours.pixels[i], drivers[i], 1) << std::hex << format.name << ", byte " << i;
        }
    }
}

TEST(PhoneFormats, AtcHasTwoPalettes) {
    const std::string mixed = ktxOf(0x8C92, 4, words({0x001F7C00, 0b11100100}));  // Red to blue.
    EXPECT_THAT(texelOf(mixed, 0), ElementsAre(255, 0, 0, 255));
    EXPECT_THAT(texelOf(mixed, 1), ElementsAre(255 * 5 / 8, 0, 255 * 3 / 8, 255));
    EXPECT_THAT(texelOf(mixed, 3), ElementsAre(0, 0, 255, 255));
    const std::string withBlack = ktxOf(0x8C93, 4, words({0x30, 0, 0x001FFFFF, 0b11100100}));
    EXPECT_THAT(texelOf(withBlack, 0), ElementsAre(0, 0, 0, 0));
    EXPECT_THAT(texelOf(withBlack, 1), ElementsAre(255, 255, 255 - 255 / 4, 3 * 17));
}

TEST(PhoneFormats, PvrtcMixesItsTwoColoursAndBlursBetweenBlocks) {
    const std::string header = pvrOf(words({3, 0}), 8, 8);
    const std::string redToBlue = words({0b11100100, 0x801FFC00});
    const std::string even = header + redToBlue + redToBlue + redToBlue + redToBlue;
    EXPECT_THAT(texelOf(even, 0), ElementsAre(255, 0, 0, 255));
    EXPECT_THAT(texelOf(even, 1), ElementsAre(255 * 5 / 8, 0, 255 * 3 / 8, 255));
    EXPECT_THAT(texelOf(even, 3), ElementsAre(0, 0, 255, 255));

    // The second block of the file lies below the first.
    const std::string black = words({0, 0x80008000});
    const std::string spot = header + black + words({0, 0x8000FC00}) + black + black;
    EXPECT_THAT(texelOf(spot, 2, 6), ElementsAre(255, 0, 0, 255));
    EXPECT_THAT(texelOf(spot, 4, 6), ElementsAre(127, 0, 0, 255));
    EXPECT_THAT(texelOf(spot, 6, 2), ElementsAre(0, 0, 0, 255));

    const std::string hole = words({0b10, 0x801FFC01});
    EXPECT_EQ(texelOf(header + hole + hole + hole + hole).at(3), 0);
    EXPECT_FALSE(decodeImage(pvrOf(words({3, 0}), 12, 8) + std::string(64, '\0'), "a"));
}

TEST(PhoneFormats, TwoBitPvrtcFillsInWhatItDoesNotStore) {
    // Of the four around (2, 1), only (1, 1) takes the second colour.
    const std::string block = words({0b11 << 8, 0x801FFC01});
    const std::string file = pvrOf(words({1, 0}), 16, 8) + block + block + block + block;
    EXPECT_THAT(texelOf(file, 1, 1), ElementsAre(0, 0, 255, 255));
    EXPECT_THAT(texelOf(file, 2, 1), ElementsAre(255 * 6 / 8, 0, 255 * 2 / 8, 255));
}

TEST(PhoneFormats, APvrNamesItsChannelsAndKeepsEachLevelTogether) {
    EXPECT_THAT(texelOf(pvrOf("bgra\x08\x08\x08\x08", 1, 1) + "\1\2\3\4"), ElementsAre(3, 2, 1, 4));
    EXPECT_THAT(texelOf(pvrOf("rgba\4\4\4\4", 1, 1) + "\x34\x12"), ElementsAre(17, 34, 51, 68));
    EXPECT_THAT(
        texelOf(words({52, 1, 1, 0, 0x17, 2, 16, 0, 0, 0, 0}) + "PVR!" + words({1}) + "\5\6"),
        ElementsAre(5, 5, 5, 6));

    const std::string cube =
        pvrOf("l\0\0\0\x08\0\0\0"s, 2, 2, 6, 2) + std::string(24, 'x') + "abcdef";
    EXPECT_EQ(decodeImage(cube, "a").value().surface(2, 1).pixels.at(0), 'c');
    EXPECT_FALSE(decodeImage(cube.substr(0, cube.size() - 1), "a"));
}

TEST(PhoneFormats, PkmAndAstcFilesGiveTheSizeBeforePadding) {
    const std::string pkm = "PKM 10\0\0\0\4\0\4\0\3\0\2"s + "\x10\x20\x30\0\0\0\0\0"s;
    EXPECT_EQ(decodeImage(pkm, "a")->surfaces.at(0).pixels.size(), 3U * 2 * 4);
    EXPECT_THAT(texelOf(pkm), ElementsAre(17 + 2, 34 + 2, 51 + 2, 255));
    const std::string astc = "\x13\xAB\xA1\x5C\6\5\1\5\0\0\2\0\0\1\0\0"s +
                             words({0xFFFFFDFC, 0xFFFFFFFF, 0x02000100, 0x04000300});
    EXPECT_THAT(texelOf(astc, 4, 1), ElementsAre(1, 2, 3, 4));
}

TEST(PhoneFormats, ArchivesAreOpened) {
    const std::string pvr = pvrOf("rgba\x08\x08\x08\x08", 1, 1) + "\1\2\3\4";
    const std::string stored = "\1" + words({pvr.size() | ~pvr.size() << 16}) + pvr;
    const std::string ccz = "CCZ!\0\0\0\2\0\0\0\0\0\0\0"s + static_cast<char>(pvr.size()) +
                            "\x78\1" + stored + words({0});
    const std::string gzip = "\x1F\x8B\x08\x08\0\0\0\0\0\0a.pvr\0"s + stored + words({0});
    EXPECT_THAT(texelOf(ccz), ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(texelOf(gzip + words({pvr.size()})), ElementsAre(1, 2, 3, 4));
    EXPECT_FALSE(decodeImage(gzip + words({pvr.size() + 1}), "a"));
    EXPECT_FALSE(decodeImage(gzip + words({200'000'000}), "a"));
}

TEST(PhoneFormats, AnArchivedPngIsStillAPng) {
    const std::string png = encodePng({1, 1, {200, 100, 50, 128}});
    const std::string gzip = "\x1F\x8B\x08\0\0\0\0\0\0\0\1"s +
                             words({png.size() | ~png.size() << 16}) + png + words({0, png.size()});
    const ImageInfo info = decodeImage(gzip, "a").value().info;
    EXPECT_EQ(info.kind, ImageKind::Gzip);
    EXPECT_EQ(info.content, ImageKind::Png);
    EXPECT_EQ(probeImage(scaleImageFile(gzip, "a", 1).value(), "a")->kind, ImageKind::Png);
}

TEST(PhoneFormats, WebpAndBmpAreDecoded) {
    // Made by ImageMagick of a red texel and a blue one with an alpha of 0.4.
    const std::string webp =
        "RIFF \0\0\0WEBPVP8L\x13\0\0\0\x2F\1\0\0\x10\x0F\x10\xFB\x3F\xFF\x3F\xFB\x8F\x0A\x15\x88\xE8\x7F\0\0"s;
    EXPECT_THAT(texelOf(webp, 1), ElementsAre(0, 0, 255, 102));
    EXPECT_FALSE(decodeImage(webp.substr(0, 30), "a"));
    const std::string bmp =
        "BM" + words({58, 0, 54, 40, 1, 1, 0x180001, 0, 4, 0, 0, 0, 0, 0x010203});
    EXPECT_THAT(texelOf(bmp), ElementsAre(1, 2, 3, 255));
    EXPECT_FALSE(decodeImage(bmp.substr(0, 55), "a"));
}

}  // namespace
}  // namespace matc::test
