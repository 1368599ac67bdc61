#include "codecs/encoding.h"

// EXT_texture_compression_s3tc, and AMD's ATC, which differs only in its palette.
namespace matc::formats {
namespace {

using Palette = std::array<Texel, 4>;

std::uint8_t between(int a, int b, int partsOfB, int parts) {
    return static_cast<std::uint8_t>(((parts - partsOfB) * a + partsOfB * b) / parts);
}

Texel between(const Texel& a, const Texel& b, int partsOfB, int parts) {
    const auto mix = [&](std::size_t c) { return between(a[c], b[c], partsOfB, parts); };
    return {mix(0), mix(1), mix(2), 255};
}

Texel fromPacked(std::uint32_t color, int greenBits) {
    return clampedTexel(widen(bitsOf(color, 5 + greenBits, 5), 5),
                        widen(bitsOf(color, 5, greenBits), greenBits),
                        widen(bitsOf(color, 0, 5), 5));
}

Palette s3tcPalette(std::uint32_t first, std::uint32_t second, Codec codec) {
    const Texel a = fromPacked(first, 6);
    const Texel b = fromPacked(second, 6);
    if (codec == Codec::Dxt1 && first <= second) return {a, b, between(a, b, 1, 2), Texel{}};
    return {a, b, between(a, b, 1, 3), between(a, b, 2, 3)};
}

Palette atcPalette(std::uint32_t first, std::uint32_t second) {
    const Texel a = fromPacked(first, 5);
    const Texel b = fromPacked(second, 6);
    if (bitsOf(first, 15) == 0) return {a, between(a, b, 3, 8), between(a, b, 5, 8), b};
    return {clampedTexel(0, 0, 0), clampedTexel(a[0] - b[0] / 4, a[1] - b[1] / 4, a[2] - b[2] / 4),
            a, b};
}

std::uint8_t explicitAlpha(std::string_view block, int texel) {
    return static_cast<std::uint8_t>(
        widen(bitsOf(readLittleEndian(block, texel / 2, 1), texel % 2 * 4, 4), 4));
}

std::uint8_t interpolatedAlpha(std::string_view block, int texel) {
    const int first = readCount(block, 0, 1);
    const int second = readCount(block, 1, 1);
    const int code = readCount(block, 2 + texel / 8 * 3, 3) >> (texel % 8 * 3) & 7;
    if (code < 2) return static_cast<std::uint8_t>(code == 0 ? first : second);
    if (first <= second && code >= 6) return code == 6 ? 0 : 255;
    return between(first, second, code - 1, first > second ? 7 : 5);
}

}  // namespace

void decodeS3tcBlock(std::string_view block, Codec codec, std::span<Texel> texels) {
    const std::string_view colors = block.substr(block.size() - 8);
    const std::uint32_t first = readLittleEndian(colors, 0, 2);
    const std::uint32_t second = readLittleEndian(colors, 2, 2);
    const bool isAtc = codec >= Codec::Atc;
    const Palette palette = isAtc ? atcPalette(first, second) : s3tcPalette(first, second, codec);
    const std::uint32_t choices = readLittleEndian(colors, 4);
    const bool isExplicit = codec == Codec::Dxt3 || codec == Codec::AtcExplicitAlpha;
    for (int i = 0; i < 16; ++i) {
        texels[i] = palette[bitsOf(choices, 2 * i, 2)];
        if (block.size() > 8)
            texels[i][3] = isExplicit ? explicitAlpha(block, i) : interpolatedAlpha(block, i);
    }
}

}  // namespace matc::formats
