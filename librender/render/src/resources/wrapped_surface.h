#pragma once

#include "gl/framebuffer.h"
#include "resources/diagnostic_log.h"
#include "resources/surface.h"

namespace matc::detail {

/// A texture of the application's. It may change unannounced, so a material that wants its rows in
/// the other order samples a copy that is made in each call of the application's.
class WrappedSurface final : public Surface {
public:
    /// `log` is the renderer's, which alone calls texture().
    WrappedSurface(Owner renderer, gl::Object texture, const GlTexture& described,
                   DiagnosticLog& log);

    const gl::Object& texture(gl::Device& device, const SurfaceUse& use) override;

private:
    const gl::Object& flipped(gl::Device& device, bool mipmaps);
    void warn(std::string_view problem, std::string hint) const;

    gl::Object texture_;
    DiagnosticLog& log_;
    gl::Framebuffer source_;
    gl::Framebuffer copy_;
    /// By Device::calls().
    std::uint64_t copiedIn_ = 0;
    std::uint64_t mipmappedIn_ = 0;
};

}  // namespace matc::detail
