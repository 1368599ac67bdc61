#include "gl/textures.h"

#include <array>
#include <utility>

#include "gl/api.h"

namespace matc::gl {
namespace {

constexpr auto kGlFilters = std::to_array<GLint>(
    {GL_NEAREST, GL_LINEAR, GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST,
     GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR});

Setting bindingOf(TextureKind kind) {
    return kind == TextureKind::Cube ? Setting::TextureCube : Setting::Texture2d;
}

/// Returns its target.
GLenum bindForChanges(Device& device, const Object& texture, TextureKind kind) {
    StateCache& state = device.state();
    const std::uint32_t unit = device.limits().textureUnits;
    state.set(bindingOf(kind), {texture.name()}, unit);
    state.activateUnit(unit);
    state.set(Setting::UnpackBuffer, {0});
    state.set(Setting::UnpackLayout, initialValue(Setting::UnpackLayout));
    return kind == TextureKind::Cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
}

void countPixels(Device& device, int width, int height) {
    device.statistics().bytesUploaded += static_cast<std::size_t>(width) * height * 4;
}

std::array<std::pair<GLenum, GLint>, 5> parametersOf(const Sampling& sampling) {
    const auto filter = [](Filter mode) { return kGlFilters.at(static_cast<std::size_t>(mode)); };
    const auto wrap = [](Wrap mode) { return mode == Wrap::Repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE; };
    return {{{GL_TEXTURE_MIN_FILTER, filter(sampling.minFilter)},
             {GL_TEXTURE_MAG_FILTER, filter(withoutMipmaps(sampling.magFilter))},
             {GL_TEXTURE_WRAP_S, wrap(sampling.wrapS)},
             {GL_TEXTURE_WRAP_T, wrap(sampling.wrapT)},
             {GL_TEXTURE_WRAP_R, wrap(sampling.wrapR)}}};
}

struct WordFormat {
    GLint stored;
    GLenum given;
};

WordFormat wordFormatOf(int texelWords) {
    if (texelWords == 1) return {GL_R32UI, GL_RED_INTEGER};
    if (texelWords == 2) return {GL_RG32UI, GL_RG_INTEGER};
    return {GL_RGBA32UI, GL_RGBA_INTEGER};
}

}  // namespace

void defineLevel(Device& device, const Object& texture, const TextureLevel& level,
                 const std::uint8_t* pixels) {
    GLenum target = bindForChanges(device, texture, level.kind);
    if (level.kind == TextureKind::Cube) target = GL_TEXTURE_CUBE_MAP_POSITIVE_X + level.face;
    device.api().TexImage2D(target, level.level, GL_RGBA8, level.width, level.height, 0, GL_RGBA,
                            GL_UNSIGNED_BYTE, pixels);
    if (pixels != nullptr) countPixels(device, level.width, level.height);
}

void updateRegion(Device& device, const Object& texture, const PixelRect& region,
                  const std::uint8_t* pixels) {
    device.api().TexSubImage2D(bindForChanges(device, texture, TextureKind::Flat), 0, region.x,
                               region.y, region.width, region.height, GL_RGBA, GL_UNSIGNED_BYTE,
                               pixels);
    countPixels(device, region.width, region.height);
}

void setLevelCount(Device& device, const Object& texture, TextureKind kind, int count) {
    device.api().TexParameteri(bindForChanges(device, texture, kind), GL_TEXTURE_MAX_LEVEL,
                               count - 1);
}

void generateMipmaps(Device& device, const Object& texture, TextureKind kind) {
    device.api().GenerateMipmap(bindForChanges(device, texture, kind));
}

void defineWords(Device& device, const Object& texture, int texelWords, glm::ivec2 size) {
    const GLenum target = bindForChanges(device, texture, TextureKind::Flat);
    const auto [stored, given] = wordFormatOf(texelWords);
    // Without these a driver makes room for mipmaps.
    device.api().TexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    device.api().TexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    device.api().TexImage2D(target, 0, stored, size.x, size.y, 0, given, GL_UNSIGNED_INT, nullptr);
}

void updateWords(Device& device, const Object& texture, int texelWords, const PixelRect& region,
                 const std::uint32_t* words) {
    device.api().TexSubImage2D(bindForChanges(device, texture, TextureKind::Flat), 0, region.x,
                               region.y, region.width, region.height,
                               wordFormatOf(texelWords).given, GL_UNSIGNED_INT, words);
    countPixels(device, region.width * texelWords, region.height);
}

Object makeSampler(Device& device, const Sampling& sampling) {
    Object sampler = device.make(ObjectKind::Sampler);
    for (const auto& [name, value] : parametersOf(sampling))
        device.api().SamplerParameteri(sampler.name(), name, value);
    return sampler;
}

void setOwnSampling(Device& device, const Object& texture, TextureKind kind,
                    const Sampling& sampling) {
    const GLenum target = bindForChanges(device, texture, kind);
    for (const auto& [name, value] : parametersOf(sampling))
        device.api().TexParameteri(target, name, value);
}

Object borrowTexture(Device& device, std::uint32_t name) {
    if (device.api().IsTexture(name) == GL_FALSE) return {};
    return device.adopt(ObjectKind::Borrowed, name);
}

void bindTexture(Device& device, std::uint32_t unit, TextureKind kind, const Object& texture,
                 const Object& sampler) {
    device.state().set(bindingOf(kind), {texture.name()}, unit);
    device.state().set(Setting::Sampler, {sampler.name()}, unit);
}

}  // namespace matc::gl
