#include <algorithm>
#include <utility>

#include "formats.h"

namespace matc {
namespace {

/// Colours count by their alpha, so that what is transparent does not tint an edge.
Image halved(const Image& image) {
    Image half{(image.width + 1) / 2, (image.height + 1) / 2};
    half.pixels.reserve(std::size_t{4} * half.width * half.height);
    const auto at = [&](int x, int y) {
        const std::size_t row = std::min(y, image.height - 1);
        return &image.pixels[4 * (row * image.width + std::min(x, image.width - 1))];
    };
    for (int y = 0; y < image.height; y += 2) {
        for (int x = 0; x < image.width; x += 2) {
            const auto four = {at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)};
            for (int channel = 0; channel < 4; ++channel) {
                int sum = 0;
                int weights = 0;
                for (const std::uint8_t* pixel : four) {
                    const int weight = channel < 3 ? pixel[3] + 1 : 1;
                    sum += weight * pixel[channel];
                    weights += weight;
                }
                half.pixels.push_back(static_cast<std::uint8_t>((sum + weights / 2) / weights));
            }
        }
    }
    return half;
}

}  // namespace

Checked<std::string> scaleImageFile(std::string_view bytes, const std::string& name, int side) {
    auto file = decodeImage(bytes, name);
    if (!file) return {std::nullopt, std::move(file).diagnostics()};
    const ImageInfo& info = file->info;
    std::vector<Image> faces(info.cube ? 6 : 1);
    for (std::size_t index = 0; index < faces.size(); ++index) {
        Image& face = faces[index] = std::move(file.value().surfaces[index * info.mipLevels]);
        while (std::max(face.width, face.height) > std::max(side, 1)) face = halved(face);
    }
    if (info.cube || holdsGpuTexels(info.content)) return formats::encodeDds(faces);
    if (info.content == ImageKind::Png || info.content == ImageKind::WebP)
        return encodePng(faces.front());
    return formats::encodeWithStb(faces.front(), info.content);
}

}  // namespace matc
