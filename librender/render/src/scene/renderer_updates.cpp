// The members of Renderer that change resources, and that share textures with the application.
#include <fmt/format.h>

#include "access.h"
#include "base/report.h"
#include "material/dialects.h"
#include "resources/wrapped_surface.h"
#include "scene/renderer_data.h"

namespace matc {
namespace detail {
namespace {

const TextureView& ownViewOf(const Texture& texture, const Resources& resources) {
    if (!texture) throw UsageError{"the Texture is empty"};
    viewOf(texture)->surface->requireOwner(resources.owner);
    return *viewOf(texture);
}

}  // namespace
}  // namespace detail

void Renderer::updateTexture(const Texture& texture, int x, int y, const Pixels& pixels) {
    detail::Resources& resources = detail::dataOf(*this).resources;
    resources.device.requireIdle();
    auto* image =
        dynamic_cast<detail::ImageSurface*>(detail::ownViewOf(texture, resources).surface.get());
    if (image == nullptr || texture.isCubeMap()) {
        throw UsageError{"a cube map, a render target or a wrapped texture cannot be updated"};
    }
    image->update({x, y}, pixels);
    if (!image->lent) return;
    const gl::Device::Scope scope{resources.device};
    image->texture(resources.device, {.mipmaps = image->lentWithMipmaps});
}

GlTexture Renderer::glTexture(const Texture& texture) {
    detail::Resources& resources = detail::dataOf(*this).resources;
    const detail::TextureView& view = detail::ownViewOf(texture, resources);
    detail::Surface& surface = *view.surface;
    const gl::Device::Scope scope{resources.device};
    const bool mipmaps = usesMipmaps(view.sampling.minFilter);
    const gl::Object& object = surface.texture(resources.device, {surface.bottomRowFirst, mipmaps});
    if (auto* image = dynamic_cast<detail::ImageSurface*>(&surface)) {
        image->lent = true;
        image->lentWithMipmaps = mipmaps;
    }
    if (dynamic_cast<detail::WrappedSurface*>(&surface) == nullptr) {
        gl::setOwnSampling(resources.device, object, surface.kind, view.sampling);
    }
    return {object.name(), surface.width, surface.height, surface.premultiplied,
            surface.bottomRowFirst};
}

Checked<Texture> Renderer::wrapTexture(const GlTexture& texture, const SamplerState& sampler) {
    detail::Resources& resources = detail::dataOf(*this).resources;
    const gl::Device::Scope scope{resources.device};
    const int limit = resources.device.limits().textureSize;
    if (std::min(texture.width, texture.height) < 1 ||
        std::max(texture.width, texture.height) > limit) {
        return makeDiagnostic(rules::kLimit, {},
                              fmt::format("a texture cannot be {}x{}: a side is from 1 to {}",
                                          texture.width, texture.height, limit));
    }
    gl::Object borrowed = gl::borrowTexture(resources.device, texture.name);
    if (!borrowed) {
        return makeDiagnostic(rules::kGlContext, {},
                              fmt::format("the context has no texture named {}", texture.name));
    }
    return detail::makeView(std::make_shared<detail::WrappedSurface>(
                                resources.owner, std::move(borrowed), texture, resources.log),
                            sampler);
}

void Renderer::updateMesh(const Mesh& mesh, std::size_t first,
                          std::span<const std::byte> vertices) {
    detail::RendererData& data = detail::dataOf(*this);
    data.resources.device.requireIdle();
    if (!mesh) throw UsageError{"the Mesh is empty"};
    detail::Access::data(mesh)->requireOwner(data.resources.owner);
    if (!detail::Access::data(mesh)->update(first, vertices)) return;
    // Any other scene follows when it is first drawn.
    for (const auto& entry : data.drawLists) {
        if (const auto scene = entry.first.lock()) scene->followBounds(mesh);
    }
}

}  // namespace matc
