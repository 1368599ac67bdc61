#include "resources/image_surface.h"

#include <fmt/format.h>

#include <algorithm>

#include "resources/atlas.h"

namespace matc::detail {
namespace {

constexpr std::size_t kTexelBytes = 4;

void checkUpdate(glm::ivec2 size, glm::ivec2 corner, const Pixels& pixels) {
    const auto& [width, height, rgba] = pixels;
    if (width < 0 || height < 0 || rgba.size() != kTexelBytes * width * height) {
        throw UsageError{fmt::format("{} bytes are no RGBA picture of {}x{} pixels", rgba.size(),
                                     width, height)};
    }
    if (corner.x < 0 || corner.y < 0 || corner.x > size.x - width || corner.y > size.y - height) {
        throw UsageError{fmt::format("{}x{} pixels at ({}, {}) do not fit in a texture of {}x{}",
                                     width, height, corner.x, corner.y, size.x, size.y)};
    }
}

}  // namespace

ImageSurface::ImageSurface(Owner renderer, DecodedImage image) {
    owner = std::move(renderer);
    replace(std::move(image));
}

void ImageSurface::replace(DecodedImage image) {
    file_ = std::move(image.file);
    stamps = std::move(image.stamps);
    notes = std::move(image.notes);
    premultiplied = image.premultiplied;
    width = file_.surfaces.front().width;
    height = file_.surfaces.front().height;
    kind = file_.info.cube ? gl::TextureKind::Cube : gl::TextureKind::Flat;
    uploads_ = {};
    copies.clear();
    premultipliesUpdates_ = image.premultipliesUpdates;
    ++revision_;
}

void ImageSurface::update(glm::ivec2 corner, const Pixels& pixels) {
    checkUpdate({width, height}, corner, pixels);
    if (pixels.rgba.empty()) return;
    Image patch{pixels.width, pixels.height, std::move(room_)};
    patch.pixels = pixels.rgba;
    if (premultipliesUpdates_) premultiplyAlpha(patch);
    // The file's own mipmaps would show the old picture.
    file_.surfaces.resize(1);
    const std::size_t row = kTexelBytes * patch.width;
    for (std::size_t y = 0; y < static_cast<std::size_t>(patch.height); ++y) {
        std::copy_n(
            &patch.pixels[y * row], row,
            &file_.surfaces.front().pixels[((corner.y + y) * width + corner.x) * kTexelBytes]);
    }
    room_ = std::move(patch.pixels);
    edited = true;

    const PixelRect region{corner.x, corner.y, pixels.width, pixels.height};
    for (Upload& uploaded : uploads_) {
        if (uploaded.texture) uploaded.stale.add(region);
    }
    for (const AtlasCopy& copy : copies) {
        if (const auto page = copy.page.lock()) page->markStale(copy.tile, region);
    }
}

const std::uint8_t* ImageSurface::texelsIn(const PixelRect& region, bool flipped,
                                           std::vector<std::uint8_t>& room) const {
    room.resize(kTexelBytes * region.width * region.height);
    const int first = std::max(region.x, 0);
    const int end = std::min(region.x + region.width, width);
    std::uint8_t* out = room.data();
    for (int i = 0; i < region.height; ++i) {
        const int y = std::clamp(region.y + (flipped ? region.height - 1 - i : i), 0, height - 1);
        const std::uint8_t* row = &file_.surfaces.front().pixels[kTexelBytes * width * y];
        const auto copy = [&](int x, int count) {
            out = std::copy_n(row + kTexelBytes * x, kTexelBytes * count, out);
        };
        for (int x = region.x; x < first; ++x) copy(0, 1);
        copy(first, end - first);
        for (int x = end; x < region.x + region.width; ++x) copy(width - 1, 1);
    }
    return room.data();
}

const gl::Object& ImageSurface::texture(gl::Device& device, const SurfaceUse& use) {
    const bool flipped = use.bottomRowFirst && kind == gl::TextureKind::Flat;
    Upload& uploaded = uploads_[flipped ? 1 : 0];
    if (!uploaded.texture) upload(device, uploaded, flipped);
    uploaded.stale.flush([&](PixelRect region) {
        const std::uint8_t* texels = texelsIn(region, flipped, room_);
        if (flipped) region.y = height - region.y - region.height;
        gl::updateRegion(device, uploaded.texture, region, texels);
        uploaded.hasMipmaps = false;
    });
    if (use.mipmaps && !uploaded.hasMipmaps) {
        gl::generateMipmaps(device, uploaded.texture, kind);
        uploaded.hasMipmaps = true;
    }
    return uploaded.texture;
}

void ImageSurface::upload(gl::Device& device, Upload& into, bool flipped) const {
    const int faces = file_.info.cube ? 6 : 1;
    const int levels = static_cast<int>(file_.surfaces.size()) / faces;
    into = {device.make(gl::ObjectKind::Texture), levels > 1};
    for (int face = 0; face < faces; ++face) {
        for (int level = 0; level < levels; ++level) {
            const Image& image = file_.surfaces[face * levels + level];
            Image copy;
            if (flipped) flipRows(copy = image);
            gl::defineLevel(device, into.texture, {kind, face, level, image.width, image.height},
                            (flipped ? copy : image).pixels.data());
        }
    }
    if (levels > 1) gl::setLevelCount(device, into.texture, kind, levels);
}

}  // namespace matc::detail
