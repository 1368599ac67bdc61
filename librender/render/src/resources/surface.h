#pragma once

#include <memory>
#include <vector>

#include "gl/textures.h"
#include "matc/render/texture.h"
#include "resources/owned.h"

namespace matc::detail {

/// What a draw call needs of a surface.
struct SurfaceUse {
    bool bottomRowFirst = false;
    bool mipmaps = false;
    /// The framebuffer being drawn to, which must not be sampled too.
    std::uint32_t framebuffer = 0;
};

/// Anything that can be sampled: an image, a page of the atlas, or a render target.
class Surface : public Owned {
public:
    virtual ~Surface() = default;

    /// Makes or refreshes the OpenGL texture as needed, which may change the framebuffer binding.
    virtual const gl::Object& texture(gl::Device& device, const SurfaceUse& use) = 0;

    int width = 0;
    int height = 0;
    gl::TextureKind kind = gl::TextureKind::Flat;
    bool premultiplied = true;
    /// It holds glyphs as distances, which have a built-in look of their own.
    bool isDistanceField = false;
    /// Which row is first in the texture that costs least.
    bool bottomRowFirst = false;
    /// So that equal textures are one object.
    std::vector<std::weak_ptr<const TextureView>> views;
};

struct TextureView {
    std::shared_ptr<Surface> surface;
    SamplerState written;
    gl::Sampling sampling;
    /// Where a SpriteBatch last put this in its own list. Only a hint.
    mutable std::uint32_t batchIndex = 0;
};

[[nodiscard]] Texture makeView(const std::shared_ptr<Surface>& surface,
                               const SamplerState& written);

/// A surface as one draw call samples it. Someone else keeps the surface alive.
struct TextureBinding {
    Surface* surface = nullptr;
    gl::Sampling sampling{};
    bool bottomRowFirst = false;
    bool operator==(const TextureBinding&) const = default;
};

/// Null for an empty texture.
[[nodiscard]] const TextureView* viewOf(const Texture& texture);

/// Has no surface for an empty texture.
[[nodiscard]] TextureBinding bindingOf(const Texture& texture, bool bottomRowFirst);

}  // namespace matc::detail
