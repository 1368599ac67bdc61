#include "image/memory.h"

#include <algorithm>
#include <bit>

#include "containers.h"

namespace matc {

Checked<std::uint64_t> textureMemory(std::string_view bytes, const std::string& name,
                                     bool makesMipmaps) {
    std::optional<std::string> unpacked;
    const Checked<ImageInfo> probed = formats::probeAndUnpack(bytes, name, unpacked);
    if (!probed) return {std::nullopt, probed.diagnostics()};
    const ImageInfo& info = probed.value();
    // The file's own size is the best measure of texels whose encoding is not known.
    if (!info.decodable) return std::uint64_t{bytes.size()};

    if (unpacked) bytes = *unpacked;
    const formats::Encoding encoding = holdsGpuTexels(info.content)
                                           ? *formats::openContainer(bytes, info.content).encoding
                                           : formats::Encoding{.blockBytes = 4};
    int levels = info.mipLevels;
    // No driver makes the levels of a compressed texture.
    if (makesMipmaps && encoding.codec == formats::Codec::Plain)
        levels = static_cast<int>(std::bit_width(unsigned(std::max(info.width, info.height))));
    std::uint64_t total = 0;
    for (int level = 0; level < levels; ++level)
        total +=
            encoding.bytesFor(std::max(info.width >> level, 1), std::max(info.height >> level, 1));
    return total * (info.cube ? 6 : 1);
}

}  // namespace matc
