#include "resources/wrapped_surface.h"

#include <fmt/format.h>

#include <utility>

namespace matc::detail {

WrappedSurface::WrappedSurface(Owner renderer, gl::Object texture, const GlTexture& described,
                               DiagnosticLog& log)
    : texture_(std::move(texture)), log_(log) {
    owner = std::move(renderer);
    width = described.width;
    height = described.height;
    premultiplied = described.premultiplied;
    bottomRowFirst = described.bottomRowFirst;
}

const gl::Object& WrappedSurface::texture(gl::Device& device, const SurfaceUse& use) {
    if (texture_)
        return use.bottomRowFirst == bottomRowFirst ? texture_ : flipped(device, use.mipmaps);
    if (!copy_) {
        warn("was lost with its context, and is transparent", "wrap its successor, and use that");
        copy_ = {device, {1, 1, false}};
    }
    return copy_.texture();
}

const gl::Object& WrappedSurface::flipped(gl::Device& device, bool mipmaps) {
    if (copiedIn_ == 0) {
        source_ = {device, texture_};
        if (source_) copy_ = {device, {width, height, false}};
        if (!copy_)
            warn("is upside down for a material, and has a format that cannot be copied",
                 "store its rows in the order of the material's image origin");
    }
    const bool isStale = std::exchange(copiedIn_, device.calls()) != device.calls();
    if (!copy_) return texture_;
    if (isStale) copy_.copyColorsFrom(device, source_, true);
    if (mipmaps && std::exchange(mipmappedIn_, copiedIn_) != copiedIn_)
        gl::generateMipmaps(device, copy_.texture(), kind);
    return copy_.texture();
}

void WrappedSurface::warn(std::string_view problem, std::string hint) const {
    Diagnostic warning = makeDiagnostic(
        rules::kGlContext, {}, fmt::format("the wrapped texture {} {}", texture_.name(), problem),
        std::move(hint));
    warning.severity = Severity::Warning;
    log_.addOnce(std::move(warning));
}

}  // namespace matc::detail
