#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "formats.h"

// How GPUs store texels. Every block format is decoded from its Khronos specification, so that all
// builds decode the same: no library for them is to be had on every platform.
namespace matc::formats {

enum class Codec : std::uint8_t {
    Plain,
    Dxt1,
    Dxt3,
    Dxt5,
    Atc,
    AtcExplicitAlpha,
    AtcInterpolatedAlpha,
    Etc2,  ///< ETC1 is a part of it.
    Etc2PunchThrough,
    Etc2Alpha,
    Astc,
    Pvrtc,
};

using Texel = std::array<std::uint8_t, 4>;
using ChannelMasks = std::array<std::uint32_t, 4>;

struct Encoding {
    Codec codec = Codec::Plain;
    int blockWidth = 1;
    int blockHeight = 1;
    std::size_t blockBytes = 0;
    bool alpha = false;
    ChannelMasks masks{};          ///< Of a plain texel, read lowest byte first.
    std::size_t rowAlignment = 1;  ///< In bytes.

    [[nodiscard]] static Encoding plain(std::size_t bytes, const ChannelMasks& masks);
    /// For a codec whose blocks are 4 x 4.
    [[nodiscard]] static Encoding of(Codec codec);
    [[nodiscard]] static Encoding pvrtc(int bitsPerTexel, bool alpha);
    /// `index` counts the block sizes as OpenGL and PVR files do. Nothing past the last.
    [[nodiscard]] static std::optional<Encoding> astc(std::uint32_t index);

    [[nodiscard]] std::size_t rowBytes(int width) const;
    [[nodiscard]] std::size_t bytesFor(int width, int height) const;
    /// `data` has bytesFor() the size.
    [[nodiscard]] Image decode(std::string_view data, int width, int height) const;
};

// Each fills the texels of one block, row by row.
void decodeS3tcBlock(std::string_view block, Codec codec, std::span<Texel> texels);
void decodeEtcBlock(std::string_view block, Codec codec, std::span<Texel> texels);
void decodeAstcBlock(std::string_view block, int width, int height, std::span<Texel> texels);
/// Its blocks depend on their neighbours. `image` has its size.
void decodePvrtc(std::string_view data, const Encoding& encoding, Image& image);

/// `count` bits, at most 31, from bit `first` upwards.
[[nodiscard]] constexpr int bitsOf(std::uint64_t word, int first, int count = 1) {
    return static_cast<int>(word >> first & ((1U << count) - 1));
}

/// Repeats the bits of a value until there are `to` of them.
[[nodiscard]] constexpr int widen(int value, int bits, int to = 8) {
    for (; bits < to; bits *= 2) value |= value << bits;
    return value >> (bits - to);
}

[[nodiscard]] constexpr Texel clampedTexel(int red, int green, int blue, int alpha = 255) {
    const auto byte = [](int value) {
        return static_cast<std::uint8_t>(std::clamp(value, 0, 255));
    };
    return {byte(red), byte(green), byte(blue), byte(alpha)};
}

}  // namespace matc::formats
