#include "resources/surface.h"

#include "access.h"
#include "material/dialects.h"

namespace matc::detail {
namespace {

gl::Sampling samplingOf(const SamplerState& written) {
    const Filter shrinking =
        written.mipmap.value_or(false) ? Filter::LinearMipmapLinear : Filter::Linear;
    return {written.minFilter.value_or(shrinking),
            written.magFilter.value_or(Filter::Linear),
            written.wrapS.value_or(Wrap::ClampToEdge),
            written.wrapT.value_or(Wrap::ClampToEdge),
            written.wrapR.value_or(Wrap::ClampToEdge),
            usesMipmaps(written.minFilter.value_or(shrinking)) && !written.mipmap.value_or(false)};
}

const TextureView& requireView(const Texture& texture) {
    if (!texture) throw UsageError{"the Texture is empty"};
    return *viewOf(texture);
}

}  // namespace

Texture makeView(const std::shared_ptr<Surface>& surface, const SamplerState& written) {
    Texture texture;
    auto& view = Access::view(texture);
    std::erase_if(surface->views, [](const auto& known) { return known.expired(); });
    for (const auto& known : surface->views) {
        view = known.lock();
        if (view && view->written == written) return texture;
    }
    view = std::make_shared<const TextureView>(TextureView{surface, written, samplingOf(written)});
    surface->views.push_back(view);
    return texture;
}

const TextureView* viewOf(const Texture& texture) { return Access::view(texture).get(); }

TextureBinding bindingOf(const Texture& texture, bool bottomRowFirst) {
    const TextureView* view = viewOf(texture);
    if (view == nullptr) return {};
    return {view->surface.get(), view->sampling, bottomRowFirst};
}

}  // namespace matc::detail

namespace matc {

int Texture::width() const { return detail::requireView(*this).surface->width; }

int Texture::height() const { return detail::requireView(*this).surface->height; }

bool Texture::isCubeMap() const {
    return detail::requireView(*this).surface->kind == gl::TextureKind::Cube;
}

bool Texture::isPremultiplied() const { return detail::requireView(*this).surface->premultiplied; }

Texture Texture::withSampler(const SamplerState& sampler) const {
    const detail::TextureView& view = detail::requireView(*this);
    const auto either = [&](auto key) { return sampler.*key ? sampler.*key : view.written.*key; };
    return detail::makeView(view.surface,
                            {either(&SamplerState::mipmap), either(&SamplerState::wrapS),
                             either(&SamplerState::wrapT), either(&SamplerState::wrapR),
                             either(&SamplerState::minFilter), either(&SamplerState::magFilter)});
}

}  // namespace matc
