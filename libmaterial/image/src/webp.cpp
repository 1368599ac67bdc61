#include "formats.h"

#ifdef MATC_HAS_WEBP
#include <webp/decode.h>
#endif

namespace matc::formats {

#ifdef MATC_HAS_WEBP

ImageInfo probeWebp(std::string_view bytes) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(),
                        &features) != VP8_STATUS_OK) {
        throw DamagedImage("its WebP header is damaged");
    }
    return {.kind = ImageKind::WebP,
            .decodable = features.has_animation == 0,
            .width = features.width,
            .height = features.height,
            .alpha = features.has_alpha != 0};
}

Image decodeWebp(std::string_view bytes) {
    const ImageInfo info = probeWebp(bytes);
    Image image{info.width, info.height,
                std::vector<std::uint8_t>(std::size_t{4} * info.width * info.height)};
    if (WebPDecodeRGBAInto(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(),
                           image.pixels.data(), image.pixels.size(), 4 * image.width) == nullptr) {
        throw DamagedImage("its WebP data is damaged or cut short");
    }
    return image;
}

#else

ImageInfo probeWebp(std::string_view /*bytes*/) {
    return {.kind = ImageKind::WebP, .decodable = false};
}
Image decodeWebp(std::string_view /*bytes*/) { throw DamagedImage("this build has no libwebp"); }

#endif

}  // namespace matc::formats
