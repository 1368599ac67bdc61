#pragma once

#include <cstdint>

#include "gl/device.h"

// Textures are RGBA with a byte to a channel. They are changed on a unit that drawing never uses.
namespace matc::gl {

enum class TextureKind : std::uint8_t { Flat, Cube };

struct TextureLevel {
    TextureKind kind = TextureKind::Flat;
    int face = 0;
    int level = 0;
    int width = 0;
    int height = 0;
};

/// Null `pixels` leave the level undefined.
void defineLevel(Device& device, const Object& texture, const TextureLevel& level,
                 const std::uint8_t* pixels);
void updateRegion(Device& device, const Object& texture, const PixelRect& region,
                  const std::uint8_t* pixels);
void setLevelCount(Device& device, const Object& texture, TextureKind kind, int count);
void generateMipmaps(Device& device, const Object& texture, TextureKind kind);

// A texture for a `usampler2D`, with 1, 2 or 4 words to a texel.
void defineWords(Device& device, const Object& texture, int texelWords, glm::ivec2 size);
void updateWords(Device& device, const Object& texture, int texelWords, const PixelRect& region,
                 const std::uint32_t* words);

struct Sampling {
    Filter minFilter = Filter::Linear;
    Filter magFilter = Filter::Linear;
    Wrap wrapS = Wrap::ClampToEdge;
    Wrap wrapT = Wrap::ClampToEdge;
    Wrap wrapR = Wrap::ClampToEdge;
    /// The filter reads them, and nobody asked for them. Here they are made all the same.
    bool lacksMipmaps = false;
    bool operator==(const Sampling&) const = default;
};

/// The filters alternate between nearest and linear.
[[nodiscard]] constexpr Filter withoutMipmaps(Filter filter) {
    return static_cast<Filter>(static_cast<int>(filter) % 2);
}

[[nodiscard]] Object makeSampler(Device& device, const Sampling& sampling);
/// For those who bind it without a sampler.
void setOwnSampling(Device& device, const Object& texture, TextureKind kind,
                    const Sampling& sampling);

/// Empty if the context has no texture of that name.
[[nodiscard]] Object borrowTexture(Device& device, std::uint32_t name);

void bindTexture(Device& device, std::uint32_t unit, TextureKind kind, const Object& texture,
                 const Object& sampler);

}  // namespace matc::gl
