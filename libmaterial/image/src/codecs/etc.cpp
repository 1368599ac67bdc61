#include <glm/vec3.hpp>

#include "codecs/encoding.h"

// ETC2 with its EAC alpha. A block is a big-endian word, whose texels run down the columns.
namespace matc::formats {
namespace {

using EtcPalette = std::array<Texel, 4>;

constexpr std::array<std::array<int, 2>, 8> kEtcModifiers{
    {{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}}};
constexpr std::array kEtcDistances{3, 6, 11, 16, 23, 32, 41, 64};
/// Four steps down. Each step up is one shorter.
constexpr std::array<std::array<int, 4>, 16> kEacSteps{{{3, 6, 9, 15},
                                                        {3, 7, 10, 13},
                                                        {2, 5, 8, 13},
                                                        {2, 4, 6, 13},
                                                        {3, 6, 8, 12},
                                                        {3, 7, 9, 11},
                                                        {4, 7, 8, 11},
                                                        {3, 5, 8, 11},
                                                        {2, 6, 8, 10},
                                                        {2, 5, 8, 10},
                                                        {2, 4, 8, 10},
                                                        {2, 5, 7, 10},
                                                        {3, 4, 7, 10},
                                                        {1, 2, 3, 10},
                                                        {4, 6, 8, 9},
                                                        {3, 5, 7, 9}}};

std::uint64_t etcWord(std::string_view bytes) {
    return std::uint64_t{readBigEndian(bytes, 0)} << 32 | readBigEndian(bytes, 4);
}

Texel shifted(glm::ivec3 color, int by) {
    return clampedTexel(color.r + by, color.g + by, color.b + by);
}

glm::ivec3 widened(glm::ivec3 color, int bits) {
    return {widen(color.r, bits), widen(color.g, bits), widen(color.b, bits)};
}

/// Red from bit `first`, then green and blue, each `stride` lower.
glm::ivec3 channelsOf(std::uint64_t word, int first, int bits, int stride) {
    return {bitsOf(word, first, bits), bitsOf(word, first - stride, bits),
            bitsOf(word, first - 2 * stride, bits)};
}

EtcPalette modifiedPalette(glm::ivec3 base, int table, bool isOpaque) {
    const auto [slight, strong] = kEtcModifiers[table];
    return {shifted(base, isOpaque ? slight : 0), shifted(base, strong), shifted(base, -slight),
            shifted(base, -strong)};
}

EtcPalette paletteOfModeT(std::uint64_t word) {
    const glm::ivec3 first{bitsOf(word, 59, 2) << 2 | bitsOf(word, 56, 2), bitsOf(word, 52, 4),
                           bitsOf(word, 48, 4)};
    const glm::ivec3 second = channelsOf(word, 44, 4, 4) * 17;
    const int distance = kEtcDistances[bitsOf(word, 34, 2) << 1 | bitsOf(word, 32)];
    return {shifted(first * 17, 0), shifted(second, distance), shifted(second, 0),
            shifted(second, -distance)};
}

EtcPalette paletteOfModeH(std::uint64_t word) {
    const glm::ivec3 first{bitsOf(word, 59, 4), bitsOf(word, 56, 3) << 1 | bitsOf(word, 52),
                           bitsOf(word, 51) << 3 | bitsOf(word, 47, 3)};
    const glm::ivec3 second = channelsOf(word, 43, 4, 4);
    const int order = (first.r << 8 | first.g << 4 | first.b) >= bitsOf(word, 35, 12) ? 1 : 0;
    const int distance = kEtcDistances[bitsOf(word, 34) << 2 | bitsOf(word, 32) << 1 | order];
    return {shifted(first * 17, distance), shifted(first * 17, -distance),
            shifted(second * 17, distance), shifted(second * 17, -distance)};
}

void decodePlanar(std::uint64_t word, std::span<Texel> texels) {
    const auto color = [](int red, int green, int blue) {
        return glm::ivec3(widen(red, 6), widen(green, 7), widen(blue, 6));
    };
    const glm::ivec3 origin =
        color(bitsOf(word, 57, 6), bitsOf(word, 56) << 6 | bitsOf(word, 49, 6),
              bitsOf(word, 48) << 5 | bitsOf(word, 43, 2) << 3 | bitsOf(word, 39, 3));
    const glm::ivec3 right = color(bitsOf(word, 34, 5) << 1 | bitsOf(word, 32), bitsOf(word, 25, 7),
                                   bitsOf(word, 19, 6));
    const glm::ivec3 below = color(bitsOf(word, 13, 6), bitsOf(word, 6, 7), bitsOf(word, 0, 6));
    for (int i = 0; i < 16; ++i) {
        texels[i] =
            shifted((i % 4 * (right - origin) + i / 4 * (below - origin) + 4 * origin + 2) >> 2, 0);
    }
}

/// A sum that overflows in red, green or blue selects one of the modes that ETC1 lacks.
void decodeEtcColors(std::uint64_t word, bool punchesThrough, std::span<Texel> texels) {
    const bool isOpaque = !punchesThrough || bitsOf(word, 33) != 0;
    const glm::ivec3 base = channelsOf(word, 59, 5, 8);
    const glm::ivec3 sum = base + (channelsOf(word, 56, 3, 8) ^ 4) - 4;
    const auto overflows = [](int value) { return value < 0 || value > 31; };
    const auto pair = [&](glm::ivec3 first, glm::ivec3 second) {
        return std::array{modifiedPalette(first, bitsOf(word, 37, 3), isOpaque),
                          modifiedPalette(second, bitsOf(word, 34, 3), isOpaque)};
    };
    std::array<EtcPalette, 2> halves{};
    if (!punchesThrough && bitsOf(word, 33) == 0) {
        halves = pair(channelsOf(word, 60, 4, 8) * 17, channelsOf(word, 56, 4, 8) * 17);
    } else if (overflows(sum.r)) {
        halves.fill(paletteOfModeT(word));
    } else if (overflows(sum.g)) {
        halves.fill(paletteOfModeH(word));
    } else if (overflows(sum.b)) {
        decodePlanar(word, texels);
        return;
    } else {
        halves = pair(widened(base, 5), widened(sum, 5));
    }
    for (int i = 0; i < 16; ++i) {
        const int x = i / 4;
        const int y = i % 4;
        const int choice = bitsOf(word, 16 + i) << 1 | bitsOf(word, i);
        texels[4 * y + x] = !isOpaque && choice == 2
                                ? Texel{}
                                : halves[(bitsOf(word, 32) != 0 ? y : x) / 2][choice];
    }
}

void decodeEacAlpha(std::uint64_t word, std::span<Texel> texels) {
    for (int i = 0; i < 16; ++i) {
        const int choice = bitsOf(word, 45 - 3 * i, 3);
        const int step = kEacSteps[bitsOf(word, 48, 4)][choice % 4];
        const int alpha =
            bitsOf(word, 56, 8) + bitsOf(word, 52, 4) * (choice < 4 ? -step : step - 1);
        texels[i % 4 * 4 + i / 4][3] = static_cast<std::uint8_t>(std::clamp(alpha, 0, 255));
    }
}

}  // namespace

void decodeEtcBlock(std::string_view block, Codec codec, std::span<Texel> texels) {
    decodeEtcColors(etcWord(block.substr(block.size() - 8)), codec == Codec::Etc2PunchThrough,
                    texels);
    if (codec == Codec::Etc2Alpha) decodeEacAlpha(etcWord(block), texels);
}

}  // namespace matc::formats
