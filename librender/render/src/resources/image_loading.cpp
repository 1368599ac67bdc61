#include "resources/image_loading.h"

#include <fmt/format.h>

#include "base/report.h"

namespace matc::detail {
namespace {

void handleAlpha(ImageFile& file, AlphaHandling alpha) {
    if (file.info.premultiplied) return;
    const bool isLikePng =
        file.info.content == ImageKind::Png || file.info.content == ImageKind::WebP;
    if (alpha == AlphaHandling::Premultiply ||
        (alpha == AlphaHandling::PremultiplyPng && isLikePng)) {
        for (Image& image : file.surfaces) premultiplyAlpha(image);
    }
}

/// `places` has one span for each face.
Checked<DecodedImage> joinFaces(std::vector<ImageFile> faces, std::span<const Span> places,
                                AlphaHandling alpha, DecodedImage image = {}) {
    for (ImageFile& face : faces) handleAlpha(face, alpha);
    image.premultiplied = alpha != AlphaHandling::Straight || faces.front().info.premultiplied;
    image.premultipliesUpdates = alpha == AlphaHandling::Premultiply;
    if (faces.size() == 1) {
        image.file = std::move(faces.front());
        return image;
    }
    const int side = faces.front().surfaces.front().width;
    for (std::size_t i = 0; i < faces.size(); ++i) {
        Image& face = faces[i].surfaces.front();
        if (face.width != side || face.height != side) {
            return makeDiagnostic(rules::kBadImage, places[i],
                                  fmt::format("face {} of the cube map is {}x{}, not {}x{}", i + 1,
                                              face.width, face.height, side, side),
                                  "the six faces must be squares of one size");
        }
        image.file.surfaces.push_back(std::move(face));
    }
    image.file.info = {.width = side, .height = side, .cube = true};
    return image;
}

}  // namespace

AlphaHandling alphaHandlingOf(const TextureOptions& options) {
    if (options.alreadyPremultiplied) return AlphaHandling::Premultiplied;
    return options.premultiply ? AlphaHandling::Premultiply : AlphaHandling::Straight;
}

Checked<DecodedImage> readImage(const FileSystem& files, const ImageRecipe& recipe) {
    DecodedImage image;
    std::vector<ImageFile> faces;
    std::vector<Span> places;
    for (const std::string& name : recipe.files) {
        image.stamps.add(files, name);
        auto bytes = files.read(name, kMaxImageFileBytes);
        if (!bytes) return {std::nullopt, std::move(bytes).diagnostics()};
        auto decoded = decodeImage(bytes.value(), name);
        if (!decoded) return {std::nullopt, std::move(decoded).diagnostics()};
        append(image.notes, decoded.diagnostics());
        faces.push_back(std::move(decoded).value());
        places.push_back(spanOfFile(name));
    }
    return joinFaces(std::move(faces), places, recipe.alpha, std::move(image));
}

Checked<DecodedImage> imageFromBytes(std::string_view bytes, AlphaHandling alpha) {
    auto decoded = decodeImage(bytes, "<memory>");
    if (!decoded) return {std::nullopt, std::move(decoded).diagnostics()};
    DecodedImage image;
    image.notes = decoded.diagnostics();
    std::vector<ImageFile> faces;
    faces.push_back(std::move(decoded).value());
    return joinFaces(std::move(faces), {}, alpha, std::move(image));
}

Checked<DecodedImage> imageFromPixels(std::span<Pixels> faces, AlphaHandling alpha) {
    std::vector<ImageFile> files;
    for (auto& [width, height, rgba] : faces) {
        if (width <= 0 || height <= 0 || rgba.size() != std::size_t{4} * width * height) {
            return makeDiagnostic(rules::kBadImage, {},
                                  fmt::format("{} bytes are no RGBA picture of {}x{} pixels",
                                              rgba.size(), width, height));
        }
        ImageFile& file = files.emplace_back(ImageFile{{.width = width, .height = height}});
        file.surfaces.push_back({width, height, std::move(rgba)});
    }
    return joinFaces(std::move(files), std::vector<Span>(faces.size()), alpha);
}

}  // namespace matc::detail
