#include <bit>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "codecs/encoding.h"

// PVRTC 1: two images of a colour to a block, enlarged smoothly, and mixed texel by texel. It
// wraps.
namespace matc::formats {
namespace {

constexpr std::array kPvrtcWeights{0, 3, 5, 8};

struct PvrtcBlock {
    std::uint32_t modulation = 0;
    bool secondMode = false;
    std::array<glm::ivec4, 2> colors{};  ///< With 5 bits to a colour, and 4 of alpha.
};

/// The first colour of a block gives the lowest bit of its blue to the mode.
glm::ivec4 pvrtcColor(std::uint32_t half, int bitsGiven) {
    const bool isOpaque = bitsOf(half, 15) != 0;
    const int bits = isOpaque ? 5 : 4;
    return {widen(bitsOf(half, 2 * bits, bits), bits, 5), widen(bitsOf(half, bits, bits), bits, 5),
            widen(bitsOf(half, bitsGiven, bits - bitsGiven), bits - bitsGiven, 5),
            isOpaque ? 15 : bitsOf(half, 12, 3) << 1};
}

/// The bits of y and x alternate, as far as the shorter side goes.
std::size_t mortonIndex(int x, int y, glm::ivec2 count) {
    std::size_t index = 0;
    int bit = 0;
    for (; 1 << bit < std::min(count.x, count.y); ++bit) {
        index |= static_cast<std::size_t>(bitsOf(x, bit) << 1 | bitsOf(y, bit)) << (2 * bit);
    }
    return index | static_cast<std::size_t>((x | y) >> bit) << (2 * bit);
}

class PvrtcImage {
public:
    PvrtcImage(std::string_view data, int blockWidth, glm::ivec2 size)
        : side_(blockWidth, 4), count_(std::max(size.x / blockWidth, 2), std::max(size.y / 4, 2)) {
        blocks_.reserve(static_cast<std::size_t>(count_.x) * count_.y);
        for (int i = 0; i < count_.x * count_.y; ++i) {
            const std::size_t at = 8 * mortonIndex(i % count_.x, i / count_.x, count_);
            const std::uint32_t colors = readLittleEndian(data, at + 4);
            blocks_.push_back({readLittleEndian(data, at),
                               bitsOf(colors, 0) != 0,
                               {pvrtcColor(colors, 1), pvrtcColor(colors >> 16, 0)}});
        }
    }

    [[nodiscard]] Texel texel(glm::ivec2 at) const {
        const PvrtcBlock& block = blockAt(at);
        int weight = 0;
        bool isHole = false;
        if (side_.x == 8) {
            weight = twoBitWeight(at);
        } else {
            const int code = bitsOf(block.modulation, 2 * (at.y % 4 * 4 + at.x % 4), 2);
            weight = block.secondMode && code % 3 != 0 ? 4 : kPvrtcWeights[code];
            isHole = block.secondMode && code == 2;
        }
        const glm::ivec4 mixed = (enlarged(at, 0) * (8 - weight) + enlarged(at, 1) * weight) / 8;
        return clampedTexel(mixed.r, mixed.g, mixed.b, isHole ? 0 : mixed.a);
    }

private:
    [[nodiscard]] const PvrtcBlock& blockAt(glm::ivec2 at) const {
        const glm::ivec2 cell = (at & (count_ * side_ - 1)) / side_;
        return blocks_[cell.y * count_.x + cell.x];
    }

    [[nodiscard]] glm::ivec4 enlarged(glm::ivec2 at, std::size_t which) const {
        const glm::ivec2 from = at - side_ / 2;
        const glm::ivec2 past = from & (side_ - 1);
        const auto row = [&](int y) {
            return blockAt({from.x, y}).colors[which] * (side_.x - past.x) +
                   blockAt({from.x + side_.x, y}).colors[which] * past.x;
        };
        const glm::ivec4 sum = row(from.y) * (4 - past.y) + row(from.y + 4) * past.y;
        const int finer = side_.x / 8;
        return (sum >> (glm::ivec4(1, 1, 1, 0) + finer)) +
               (sum >> (glm::ivec4(6, 6, 6, 4) + finer));
    }

    /// In the second mode only the texels of a chequerboard are stored, and two lend a bit to
    /// flags.
    [[nodiscard]] int storedWeight(glm::ivec2 at) const {
        const PvrtcBlock& block = blockAt(at);
        const int index = (at.y & 3) * 8 + (at.x & 7);
        if (!block.secondMode) return 8 * bitsOf(block.modulation, index);
        const int first = index & ~1;
        const bool lendsBit = first == 0 || (first == 20 && bitsOf(block.modulation, 0) != 0);
        return lendsBit ? 8 * bitsOf(block.modulation, first + 1)
                        : kPvrtcWeights[bitsOf(block.modulation, first, 2)];
    }

    [[nodiscard]] int twoBitWeight(glm::ivec2 at) const {
        const PvrtcBlock& block = blockAt(at);
        if (!block.secondMode || (at.x + at.y) % 2 == 0) return storedWeight(at);
        const auto pair = [&](glm::ivec2 step) {
            return storedWeight(at - step) + storedWeight(at + step);
        };
        if (bitsOf(block.modulation, 0) == 0) return (pair({1, 0}) + pair({0, 1}) + 2) / 4;
        return ((bitsOf(block.modulation, 20) != 0 ? pair({0, 1}) : pair({1, 0})) + 1) / 2;
    }

    glm::ivec2 side_;
    glm::ivec2 count_;
    std::vector<PvrtcBlock> blocks_;
};

}  // namespace

void decodePvrtc(std::string_view data, const Encoding& encoding, Image& image) {
    if (!std::has_single_bit(static_cast<unsigned>(image.width)) ||
        !std::has_single_bit(static_cast<unsigned>(image.height))) {
        throw DamagedImage("the sides of a PVRTC image must be powers of two");
    }
    const PvrtcImage source(data, encoding.blockWidth, {image.width, image.height});
    auto out = image.pixels.begin();
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x)
            out = std::ranges::copy(source.texel({x, y}), out).out;
    }
}

}  // namespace matc::formats
