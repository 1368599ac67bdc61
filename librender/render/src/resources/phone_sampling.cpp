#include "resources/phone_sampling.h"

#include <fmt/format.h>

#include <bit>

#include "material/dialects.h"
#include "resources/image_surface.h"

namespace matc::detail {
namespace {

bool fileHoldsMipmaps(const Surface& surface) {
    const auto* image = dynamic_cast<const ImageSurface*>(&surface);
    return image != nullptr && image->file().surfaces.size() > (image->file().info.cube ? 6U : 1U);
}

}  // namespace

// OpenGL ES 2.0, section 3.8.2.
std::optional<Diagnostic> sampleAsPhone(TextureBinding& binding, Dialect dialect,
                                        const Span& place) {
    const Surface& surface = *binding.surface;
    gl::Sampling& sampling = binding.sampling;
    const bool isOdd = !std::has_single_bit(static_cast<unsigned>(surface.width)) ||
                       !std::has_single_bit(static_cast<unsigned>(surface.height));
    if (const Engine* engine = engineOf(dialect)) {
        if (isOdd && engine->oddSizeRepeat == OddSizeRepeat::ClampsBothAxes) {
            sampling.wrapS = sampling.wrapT = Wrap::ClampToEdge;
        }
        if (!engine->nameWithoutMipmaps.empty())
            sampling.minFilter = gl::withoutMipmaps(sampling.minFilter);
    }
    const bool repeats = sampling.wrapS == Wrap::Repeat || sampling.wrapT == Wrap::Repeat;
    const bool readsLevels = usesMipmaps(sampling.minFilter);
    if (isOdd && (repeats || readsLevels)) {
        return makeDiagnostic(
            rules::kPhoneTexture, place,
            fmt::format(
                "an image of {}x{} is black on the phone: OpenGL ES 2 can {} only powers of two",
                surface.width, surface.height, repeats ? "repeat" : "mipmap"));
    }
    if (readsLevels && sampling.lacksMipmaps && !fileHoldsMipmaps(surface)) {
        return makeDiagnostic(
            rules::kMissingMipmaps, place,
            "an image is black on the phone: its filter reads mipmaps, and it has none",
            "write 'mipmap = true', or use the filter LINEAR");
    }
    return std::nullopt;
}

}  // namespace matc::detail
