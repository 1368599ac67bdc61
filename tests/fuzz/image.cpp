// The header of every image format, and the texels of GPUs. Libraries decode the other formats.

#include "image/image.h"

#include "fuzzing.h"
#include "image/memory.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace matc;
    const std::string_view bytes = fuzz::bytesOf(data, size);
    const auto info = probeImage(bytes, "image");
    if (!fuzz::requireExplained(info) || !holdsGpuTexels(info->content)) return 0;
    fuzz::requireExplained(textureMemory(bytes, "image", true));
    const auto file = decodeImage(bytes, "image");
    if (!fuzz::requireExplained(file)) return 0;
    fuzz::require(!file->surfaces.empty(), "a file has a picture");
    for (const Image& surface : file->surfaces) {
        fuzz::require(surface.width > 0 && surface.height > 0 &&
                          surface.pixels.size() == std::size_t{4} * surface.width * surface.height,
                      "a picture has four bytes for each pixel");
    }
    return 0;
}
