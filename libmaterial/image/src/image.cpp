#include "image/image.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/report.h"
#include "containers.h"

namespace matc {
namespace {

Checked<ImageFile> standInFor(ImageInfo info, const std::string& name) {
    constexpr int kSide = 64;
    constexpr int kSquare = 8;
    Image board{kSide, kSide};
    for (int i = 0; i < kSide * kSide; ++i) {
        const std::uint8_t grey = (i % kSide / kSquare + i / kSide / kSquare) % 2 == 0 ? 200 : 140;
        board.pixels.insert(board.pixels.end(), {grey, grey, grey, 255});
    }
    info.width = info.height = kSide;
    info.mipLevels = 1;
    info.alpha = false;
    return {ImageFile{info, std::vector(info.cube ? 6 : 1, board)},
            {makeDiagnostic(
                rules::kImageStandIn, spanOfFile(name),
                fmt::format("this kind of {} image is not decoded here, so a "
                            "chequerboard stands in for it",
                            toString(info.kind)),
                info.kind == ImageKind::Ccz ? "it is encrypted, or holds a rare format" : "")}};
}

std::vector<Image> decodeSurfaces(std::string_view bytes, ImageKind kind) {
    if (holdsGpuTexels(kind))
        return formats::decodeContainer(bytes, formats::openContainer(bytes, kind));
    std::vector<Image> one;
    one.push_back(kind == ImageKind::WebP ? formats::decodeWebp(bytes)
                                          : formats::decodeWithStb(bytes));
    return one;
}

}  // namespace

const Image& ImageFile::surface(int face, int level) const {
    return surfaces.at(static_cast<std::size_t>(face) * info.mipLevels + level);
}

Checked<ImageFile> decodeImage(std::string_view bytes, const std::string& name) {
    std::optional<std::string> unpacked;
    auto info = formats::probeAndUnpack(bytes, name, unpacked);
    if (unpacked) bytes = *unpacked;
    if (!info) return {std::nullopt, std::move(info).diagnostics()};
    if (!info->decodable) return standInFor(info.value(), name);
    try {
        return ImageFile{info.value(), decodeSurfaces(bytes, info->content)};
    } catch (const formats::DamagedImage& damage) {
        return formats::damagedImage(name, damage.what());
    }
}

void premultiplyAlpha(Image& image) {
    std::uint8_t* const end = image.pixels.data() + image.pixels.size();
    for (std::uint8_t* pixel = image.pixels.data(); pixel != end; pixel += 4) {
        for (int c = 0; c < 3; ++c)
            pixel[c] = static_cast<std::uint8_t>(pixel[c] * (pixel[3] + 1) >> 8);
    }
}

void flipRows(Image& image) {
    const auto row = [&](std::ptrdiff_t y) { return image.pixels.data() + y * image.width * 4; };
    for (int y = 0; y < image.height / 2; ++y) {
        std::swap_ranges(row(y), row(y + 1), row(image.height - 1 - y));
    }
}

}  // namespace matc
