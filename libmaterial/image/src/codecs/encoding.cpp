#include "codecs/encoding.h"

#include <utility>

namespace matc::formats {
namespace {

constexpr auto kAstcBlockSizes = std::to_array<std::pair<int, int>>({{4, 4},
                                                                     {5, 4},
                                                                     {5, 5},
                                                                     {6, 5},
                                                                     {6, 6},
                                                                     {8, 5},
                                                                     {8, 6},
                                                                     {8, 8},
                                                                     {10, 5},
                                                                     {10, 6},
                                                                     {10, 8},
                                                                     {10, 10},
                                                                     {12, 10},
                                                                     {12, 12}});
constexpr std::size_t kMostBlockTexels = 144;

std::size_t blocksAcross(int texels, int blockSide, Codec codec) {
    return std::max((texels + blockSide - 1) / blockSide, codec == Codec::Pvrtc ? 2 : 1);
}

std::uint8_t channelOf(std::uint32_t pixel, std::uint32_t mask, std::uint8_t absent) {
    if (mask == 0) return absent;
    return static_cast<std::uint8_t>(((pixel & mask) * std::uint64_t{255} + mask / 2) / mask);
}

void decodeBlock(std::string_view block, const Encoding& encoding, std::span<Texel> texels) {
    switch (encoding.codec) {
        case Codec::Plain: {
            const std::uint32_t pixel = readLittleEndian(block, 0, block.size());
            for (std::size_t c = 0; c < 4; ++c) {
                texels[0][c] = channelOf(pixel, encoding.masks[c], c == 3 ? 255 : 0);
            }
            break;
        }
        case Codec::Etc2:
        case Codec::Etc2PunchThrough:
        case Codec::Etc2Alpha: decodeEtcBlock(block, encoding.codec, texels); break;
        case Codec::Astc:
            decodeAstcBlock(block, encoding.blockWidth, encoding.blockHeight, texels);
            break;
        default: decodeS3tcBlock(block, encoding.codec, texels);
    }
}

void decodeBlocks(std::string_view data, const Encoding& encoding, Image& image) {
    std::array<Texel, kMostBlockTexels> texels{};
    for (int top = 0; top < image.height; top += encoding.blockHeight) {
        std::string_view row =
            data.substr(top / encoding.blockHeight * encoding.rowBytes(image.width));
        const int height = std::min(encoding.blockHeight, image.height - top);
        for (int left = 0; left < image.width; left += encoding.blockWidth) {
            decodeBlock(row.substr(0, encoding.blockBytes), encoding, texels);
            row.remove_prefix(encoding.blockBytes);
            const int width = std::min(encoding.blockWidth, image.width - left);
            for (std::ptrdiff_t y = 0; y < height; ++y) {
                auto out = image.pixels.begin() + 4 * ((top + y) * image.width + left);
                for (int x = 0; x < width; ++x)
                    out = std::ranges::copy(texels[y * encoding.blockWidth + x], out).out;
            }
        }
    }
}

}  // namespace

Encoding Encoding::plain(std::size_t bytes, const ChannelMasks& masks) {
    return {.blockBytes = bytes, .alpha = masks[3] != 0, .masks = masks};
}

Encoding Encoding::of(Codec codec) {
    const bool isOpaque = codec == Codec::Atc || codec == Codec::Etc2;
    const bool isShort = isOpaque || codec == Codec::Dxt1 || codec == Codec::Etc2PunchThrough;
    return {codec, 4, 4, isShort ? 8U : 16U, !isOpaque};
}

Encoding Encoding::pvrtc(int bitsPerTexel, bool alpha) {
    return {Codec::Pvrtc, 16 / bitsPerTexel, 4, 8, alpha};
}

std::optional<Encoding> Encoding::astc(std::uint32_t index) {
    if (index >= kAstcBlockSizes.size()) return std::nullopt;
    return Encoding{Codec::Astc, kAstcBlockSizes[index].first, kAstcBlockSizes[index].second, 16,
                    true};
}

std::size_t Encoding::rowBytes(int width) const {
    const std::size_t bytes = blocksAcross(width, blockWidth, codec) * blockBytes;
    return (bytes + rowAlignment - 1) / rowAlignment * rowAlignment;
}

std::size_t Encoding::bytesFor(int width, int height) const {
    return rowBytes(width) * blocksAcross(height, blockHeight, codec);
}

Image Encoding::decode(std::string_view data, int width, int height) const {
    Image image{width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
    (codec == Codec::Pvrtc ? decodePvrtc : decodeBlocks)(data, *this, image);
    for (std::size_t at = 3; !alpha && at < image.pixels.size(); at += 4) image.pixels[at] = 255;
    return image;
}

}  // namespace matc::formats
