#include "resources/atlas.h"

#include <algorithm>

#include "material/dialects.h"

namespace matc::detail {
namespace {

constexpr int kFirstPageSide = 128;
constexpr int kTileBorder = 1;

}  // namespace

std::shared_ptr<const ImageSurface> AtlasPage::Tile::current() const {
    auto alive = image.lock();
    return alive && alive->revision() == revision ? alive : nullptr;
}

AtlasPage::AtlasPage(Owner renderer) {
    owner = std::move(renderer);
    width = height = kFirstPageSide;
}

std::optional<glm::ivec2> AtlasPage::add(ImageSurface& image) {
    const glm::ivec2 size = glm::ivec2{image.width, image.height} + 2 * kTileBorder;
    const std::optional<glm::ivec2> found = shelves_.place(size, {width, height});
    if (!found) return std::nullopt;
    const glm::ivec2 corner = *found;
    tiles_.push_back(
        {image.weak_from_this(), image.revision(), {corner.x, corner.y, size.x, size.y}});
    std::erase_if(image.copies, [](const auto& copy) { return copy.page.expired(); });
    image.copies.push_back({weak_from_this(), tiles_.size() - 1});
    markStale(tiles_.size() - 1, {0, 0, image.width, image.height});
    return corner + kTileBorder;
}

void AtlasPage::markStale(std::size_t tile, const PixelRect& region) {
    if (tiles_[tile].stale.empty()) staleTiles_.push_back(tile);
    tiles_[tile].stale.add(region);
}

void AtlasPage::upload(gl::Device& device, const Tile& tile, const PixelRect& region) {
    // Even a reloaded image is better than a hole, for sprites that were already given.
    const auto image = tile.image.lock();
    if (!image || image->width + 2 * kTileBorder != tile.area.width ||
        image->height + 2 * kTileBorder != tile.area.height) {
        return;
    }
    const glm::ivec2 size = glm::ivec2{region.width, region.height} + 2 * kTileBorder;
    gl::updateRegion(
        device, texture_, {tile.area.x + region.x, tile.area.y + region.y, size.x, size.y},
        image->texelsIn({region.x - kTileBorder, region.y - kTileBorder, size.x, size.y}, false,
                        room_));
}

bool AtlasPage::grow(int limit) {
    int& side = width <= height ? width : height;
    if (2 * side > limit) return false;
    side *= 2;
    texture_ = {};
    return true;
}

bool AtlasPage::isMostlyWaste() const {
    std::int64_t waste = 0;
    for (const Tile& tile : tiles_) {
        waste += (tile.current() ? -1 : 1) * tile.area.width * tile.area.height;
    }
    return waste > 0;
}

const gl::Object& AtlasPage::texture(gl::Device& device, const SurfaceUse& /*use*/) {
    if (!texture_) {
        texture_ = device.make(gl::ObjectKind::Texture);
        gl::defineLevel(device, texture_, {.width = width, .height = height}, nullptr);
        staleTiles_.clear();
        for (std::size_t i = 0; i < tiles_.size(); ++i) {
            const PixelRect& area = tiles_[i].area;
            tiles_[i].stale = {};
            markStale(i, {0, 0, area.width - 2 * kTileBorder, area.height - 2 * kTileBorder});
        }
    }
    for (const std::size_t index : staleTiles_) {
        Tile& tile = tiles_[index];
        tile.stale.flush([&](const PixelRect& region) { upload(device, tile, region); });
    }
    staleTiles_.clear();
    return texture_;
}

ImageSurface* Atlas::eligible(const TextureBinding& binding, int textureLimit) {
    const gl::Sampling& sampling = binding.sampling;
    const Surface& surface = *binding.surface;
    const int largest = std::min(kLargestImage, textureLimit / 4);
    const bool suits = sampling.wrapS == Wrap::ClampToEdge && sampling.wrapT == Wrap::ClampToEdge &&
                       !usesMipmaps(sampling.minFilter) && surface.kind == gl::TextureKind::Flat &&
                       surface.width <= largest && surface.height <= largest;
    return suits ? dynamic_cast<ImageSurface*>(binding.surface) : nullptr;
}

std::shared_ptr<AtlasPage> Atlas::place(ImageSurface& image, int textureLimit) {
    if (!image.copies.empty()) {
        if (auto page = image.copies.back().page.lock(); page && !page->retired) return page;
    }
    const int limit = std::min(kLargestPage, textureLimit);
    for (std::size_t i = 0;;) {
        if (i == pages_.size()) pages_.push_back(std::make_shared<AtlasPage>(image.owner));
        std::shared_ptr<AtlasPage>& page = pages_[i];
        if (const auto corner = page->add(image)) {
            image.placeOnPage = *corner;
            return page;
        }
        if (page->isMostlyWaste()) {
            page->retired = true;
            page = std::make_shared<AtlasPage>(image.owner);
        } else if (!page->grow(limit)) {
            ++i;
        }
    }
}

}  // namespace matc::detail
