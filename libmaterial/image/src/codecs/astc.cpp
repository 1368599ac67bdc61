#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "codecs/astc_integers.h"
#include "codecs/encoding.h"

// ASTC's two-dimensional profile for low dynamic range, which is the one that phones have.
namespace matc::formats {
namespace {

/// What a GPU shows for an illegal block, and for one of high dynamic range.
constexpr glm::ivec4 kAstcError{255, 0, 255, 255};

using Endpoints = std::array<glm::ivec4, 2>;

struct WeightGrid {
    glm::ivec2 size{0};
    int planes = 1;
    int range = 0;

    [[nodiscard]] int count() const { return size.x * size.y * planes; }
    [[nodiscard]] int bits() const { return astcSequenceBits(range, count()); }
};

struct AstcBlock {
    WeightGrid grid{};
    int partitions = 1;
    int seed = 0;
    int secondPlaneChannel = -1;
    std::array<Endpoints, 4> endpoints{};
    /// With room for the neighbours of the last, which count for nothing.
    std::array<int, 96> weights{};
};

std::optional<WeightGrid> weightGridOf(int mode) {
    const int a = bitsOf(mode, 5, 2);
    const int b = bitsOf(mode, 7, 2);
    const bool isShifted = bitsOf(mode, 0, 2) == 0;
    const int range = bitsOf(mode, isShifted ? 2 : 0, 2) << 1 | bitsOf(mode, 4);
    if (range < 2 || (isShifted && b == 3 && a > 1)) return std::nullopt;
    if (isShifted && b == 2) return WeightGrid{{a + 6, bitsOf(mode, 9, 2) + 6}, 1, range - 2};
    using Sizes = std::array<glm::ivec2, 4>;
    const Sizes sizes = isShifted
                            ? Sizes{{{12, a + 2}, {a + 2, 12}, {}, {6 + 4 * a, 10 - 4 * a}}}
                            : Sizes{{{b + 4, a + 2},
                                     {b + 8, a + 2},
                                     {a + 2, b + 8},
                                     b >= 2 ? glm::ivec2(b, a + 2) : glm::ivec2(a + 2, b + 6)}};
    return WeightGrid{sizes[isShifted ? b : bitsOf(mode, 2, 2)], 1 + bitsOf(mode, 10),
                      range - 2 + 6 * bitsOf(mode, 9)};
}

/// The second of each pair of values becomes the first plus a signed offset.
void applyOffsets(std::span<int> values) {
    for (std::size_t i = 0; i < values.size(); i += 2) {
        values[i] = values[i] >> 1 | (values[i + 1] & 0x80);
        values[i + 1] = values[i] + (bitsOf(values[i + 1], 1, 6) ^ 32) - 32;
    }
}

Endpoints endpointsOf(int mode, std::span<int> v) {
    const auto grey = [](int light, int alpha = 255) {
        return glm::ivec4(light, light, light, alpha);
    };
    const auto scaled = [&](int by, int alpha) {
        return glm::ivec4(v[0] * by >> 8, v[1] * by >> 8, v[2] * by >> 8, alpha);
    };
    const auto contracted = [](glm::ivec4 c) {
        return glm::ivec4((c.r + c.b) >> 1, (c.g + c.b) >> 1, c.b, c.a);
    };
    if (mode == 5 || mode == 9 || mode == 13) applyOffsets(v);
    switch (mode) {
        case 0: return {grey(v[0]), grey(v[1])};
        case 1:
            return {grey(v[0] >> 2 | (v[1] & 0xC0)),
                    grey((v[0] >> 2 | (v[1] & 0xC0)) + (v[1] & 0x3F))};
        case 4:
        case 5: return {grey(v[0], v[2]), grey(v[1], v[3])};
        case 6: return {scaled(v[3], 255), scaled(256, 255)};
        case 10: return {scaled(v[3], v[4]), scaled(256, v[5])};
        case 8:
        case 9:
        case 12:
        case 13: {
            const glm::ivec4 first{v[0], v[2], v[4], mode >= 12 ? v[6] : 255};
            const glm::ivec4 second{v[1], v[3], v[5], mode >= 12 ? v[7] : 255};
            if (v[1] + v[3] + v[5] >= v[0] + v[2] + v[4]) return {first, second};
            return {contracted(second), contracted(first)};
        }
        default: return {kAstcError, kAstcError};
    }
}

/// Each partition's way to code its endpoints. It moves `top` below the bits that it takes there.
std::array<int, 4> endpointModesOf(const AstcBits& bits, int partitions, int& top) {
    std::array<int, 4> modes{};
    modes.fill(partitions == 1 ? bits(13, 4) : bits(25, 4));
    if (partitions == 1 || bits(23, 2) == 0) return modes;
    top -= 3 * partitions - 4;
    const int code = bits(25, 4) | bits(top, 3 * partitions - 4) << 4;
    for (int i = 0; i < partitions; ++i) {
        modes[i] = (bits(23, 2) - 1 + bitsOf(code, i)) << 2 | bitsOf(code, partitions + 2 * i, 2);
    }
    return modes;
}

/// Nothing for an illegal block.
std::optional<AstcBlock> readAstcBlock(const AstcBits& bits, glm::ivec2 size) {
    const auto grid = weightGridOf(bits(0, 11));
    if (!grid || grid->size.x > size.x || grid->size.y > size.y || grid->count() > 64 ||
        grid->bits() < 24 || grid->bits() > 96) {
        return std::nullopt;
    }
    AstcBlock block{*grid, bits(11, 2) + 1, bits(13, 10)};
    int top = 128 - grid->bits();
    const std::array<int, 4> modes = endpointModesOf(bits, block.partitions, top);
    if (grid->planes == 2) block.secondPlaneChannel = bits(top -= 2, 2);

    const auto valuesOf = [&](int partition) { return modes[partition] / 4 * 2 + 2; };
    int count = 0;
    for (int i = 0; i < block.partitions; ++i) count += valuesOf(i);
    const int first = block.partitions == 1 ? 17 : 29;
    int range = kAstcRangeCount - 1;
    while (range >= kLeastAstcColorRange && astcSequenceBits(range, count) > top - first) --range;
    std::array<int, 18> values{};
    if (count > 18 || range < kLeastAstcColorRange || block.partitions * grid->planes == 8)
        return std::nullopt;

    std::span<int> rest = std::span(values).first(count);
    readAstcColors(bits, first, range, rest);
    for (int i = 0; i < block.partitions; ++i) {
        block.endpoints[i] = endpointsOf(modes[i], rest.first(valuesOf(i)));
        for (glm::ivec4& end : block.endpoints[i]) end = glm::clamp(end, 0, 255);
        rest = rest.subspan(valuesOf(i));
    }
    readAstcWeights(bits, grid->range, std::span(block.weights).first(grid->count()));
    return block;
}

std::uint32_t partitionHash(std::uint32_t p) {
    p ^= p >> 15;
    p *= 0xEEDE0891;
    p ^= p >> 5;
    p += p << 16;
    p ^= p >> 7;
    p ^= p >> 3;
    p ^= p << 6;
    return p ^ p >> 17;
}

/// That whose sawtooth is highest at the texel.
int partitionOf(const AstcBlock& block, glm::ivec2 at) {
    const std::uint32_t hash = partitionHash(block.seed + (block.partitions - 1) * 1024);
    glm::ivec2 shifts{bitsOf(block.seed, 1) != 0 ? 4 : 5, block.partitions == 3 ? 6 : 5};
    if (bitsOf(block.seed, 0) == 0) std::swap(shifts.x, shifts.y);
    std::array<int, 4> heights{};
    for (int i = 0; i < block.partitions; ++i) {
        const glm::ivec2 root{bitsOf(hash, 8 * i, 4), bitsOf(hash, 8 * i + 4, 4)};
        const glm::ivec2 rise = (root * root >> shifts) * at;
        heights[i] = (rise.x + rise.y + bitsOf(hash, 14 - 4 * i, 6)) & 63;
    }
    return static_cast<int>(std::ranges::max_element(heights) - heights.begin());
}

int infilledWeight(const AstcBlock& block, int plane, glm::ivec2 at, glm::ivec2 size) {
    const WeightGrid& grid = block.grid;
    const glm::ivec2 place = ((1024 + size / 2) / (size - 1) * at * (grid.size - 1) + 32) >> 6;
    const glm::ivec2 part = place & 15;
    const auto weight = [&](int right, int down) {
        return block
            .weights[((place.y / 16 + down) * grid.size.x + place.x / 16 + right) * grid.planes +
                     plane];
    };
    const int both = (part.x * part.y + 8) >> 4;
    return (weight(0, 0) * (16 - part.x - part.y + both) + weight(1, 0) * (part.x - both) +
            weight(0, 1) * (part.y - both) + weight(1, 1) * both + 8) >>
           4;
}

glm::ivec4 astcTexel(const AstcBlock& block, glm::ivec2 at, glm::ivec2 size) {
    const int partition =
        block.partitions == 1 ? 0 : partitionOf(block, size.x * size.y < 31 ? 2 * at : at);
    glm::ivec4 weights(infilledWeight(block, 0, at, size));
    if (block.secondPlaneChannel >= 0)
        weights[block.secondPlaneChannel] = infilledWeight(block, 1, at, size);
    const auto& [from, to] = block.endpoints[partition];
    return ((from * (64 - weights) + to * weights) * 257 + 32) >> 14;
}

/// A block of one colour may say how far that colour reaches.
glm::ivec4 constantColorOf(const AstcBits& bits) {
    const glm::ivec4 extent{bits(12, 13), bits(25, 13), bits(38, 13), bits(51, 13)};
    const bool isLegal =
        extent == glm::ivec4(0x1FFF) || (extent[0] < extent[1] && extent[2] < extent[3]);
    return isLegal && bits(9) == 0
               ? glm::ivec4(bits(72, 8), bits(88, 8), bits(104, 8), bits(120, 8))
               : kAstcError;
}

}  // namespace

void decodeAstcBlock(std::string_view block, int width, int height, std::span<Texel> texels) {
    const auto word = [&](std::size_t at) {
        return std::uint64_t{readLittleEndian(block, at + 4)} << 32 | readLittleEndian(block, at);
    };
    const AstcBits bits{word(0), word(8)};
    const glm::ivec4 constant = bits(0, 9) == 0x1FC ? constantColorOf(bits) : kAstcError;
    const std::optional<AstcBlock> read = readAstcBlock(bits, {width, height});
    for (int i = 0; i < width * height; ++i) {
        const glm::ivec4 color =
            read ? astcTexel(*read, {i % width, i / width}, {width, height}) : constant;
        texels[i] = clampedTexel(color.r, color.g, color.b, color.a);
    }
}

}  // namespace matc::formats
