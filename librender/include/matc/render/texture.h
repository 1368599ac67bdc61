#pragma once

#include <memory>

#include "matc/material/checked.h"
#include "matc/render/types.h"

namespace matc {

namespace detail {
struct TextureView;
struct TargetData;
struct TextureRequest;
}  // namespace detail

struct TextureOptions {
    /// Multiply colour by alpha on loading.
    bool premultiply = true;
    /// The pixels come multiplied by alpha already, and are left alone.
    bool alreadyPremultiplied = false;
    /// Unset keys mean linear filtering, clamped to the edge, without mipmaps.
    SamplerState sampler{};
};

/// A shared reference to a picture or a cube map, with a way to sample it. Each material sees the
/// picture upright by its own dialect's image origin. Empty when made by default.
class Texture {
public:
    Texture() = default;

    explicit operator bool() const noexcept { return view_ != nullptr; }
    bool operator==(const Texture&) const = default;

    [[nodiscard]] int width() const;
    [[nodiscard]] int height() const;
    [[nodiscard]] bool isCubeMap() const;
    [[nodiscard]] bool isPremultiplied() const;

    /// The same picture, with the keys that `sampler` sets changed.
    [[nodiscard]] Texture withSampler(const SamplerState& sampler) const;

private:
    friend struct detail::Access;
    std::shared_ptr<const detail::TextureView> view_;
};

/// A texture as OpenGL knows it: a GL_TEXTURE_2D, unless it is a cube map of the Renderer's.
struct GlTexture {
    unsigned int name = 0;
    int width = 0;
    int height = 0;
    /// Its colours are multiplied by alpha.
    bool premultiplied = false;
    /// As in whatever OpenGL has drawn. Image files have the top row first.
    bool bottomRowFirst = false;
};

/// A texture that a worker thread is reading and decoding.
class PendingTexture {
public:
    /// Whether Renderer::finish would return without waiting.
    [[nodiscard]] bool ready() const;

private:
    friend struct detail::Access;
    std::shared_ptr<detail::TextureRequest> request_;
};

struct TargetOptions {
    int width = 0;
    int height = 0;
    /// A 24-bit depth buffer with an 8-bit stencil buffer.
    bool depthStencil = true;
    /// Above 1, multisampling: as many samples as the driver has, at most.
    int samples = 1;
};

/// A shared reference to an RGBA surface to draw on, at first transparent black. Where a target is
/// asked for, an empty one means the framebuffer and viewport that the application has set; see
/// Camera::targetSize for a window that resizes.
class RenderTarget {
public:
    RenderTarget() = default;

    explicit operator bool() const noexcept { return data_ != nullptr; }
    bool operator==(const RenderTarget&) const = default;

    [[nodiscard]] int width() const;
    [[nodiscard]] int height() const;

    /// Whatever was last drawn, as a premultiplied texture.
    [[nodiscard]] Texture texture() const;

private:
    friend struct detail::Access;
    std::shared_ptr<detail::TargetData> data_;
};

}  // namespace matc
