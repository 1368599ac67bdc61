#include "glyph_page.h"

#include <algorithm>
#include <utility>

namespace matc::text {
namespace {

constexpr int kFirstSide = 256;

}  // namespace

GlyphPage::GlyphPage(detail::FontHost host, Filter filter, bool distanceField)
    : host_(std::move(host)),
      longestSide_(std::min(kLongestSide, host_.longestSide())),
      filter_(filter),
      distanceField_(distanceField) {
    startAgain();
}

void GlyphPage::startAgain() {
    texture_ = host_.makePage(glm::ivec2{kFirstSide}, filter_, distanceField_);
    shelves_ = {};
    tiles_.clear();
    isFull_ = false;
}

bool GlyphPage::grow() {
    glm::ivec2 size{texture_.width(), texture_.height()};
    int& side = size.x <= size.y ? size.x : size.y;
    side *= 2;
    if (side > longestSide_) return false;
    texture_ = host_.makePage(size, filter_, distanceField_, texture_);
    return true;
}

const GlyphPage::Tile* GlyphPage::add(const Key& key) {
    if (isFull_) return nullptr;
    auto [image, offset] = key.face->draw(
        key.glyph,
        {static_cast<float>(key.size) / 4, static_cast<float>(key.phase) / 4, distanceField_});
    if (image.pixels.empty()) return &tiles_[key];
    const glm::ivec2 size = glm::ivec2{image.width, image.height} + 2;
    if (std::max(size.x, size.y) > longestSide_) return nullptr;
    std::optional<glm::ivec2> corner;
    while (!(corner = shelves_.place(size, {texture_.width(), texture_.height()}))) {
        isFull_ = !grow();
        if (isFull_) return nullptr;
    }
    detail::FontHost::write(texture_, *corner + 1, std::move(image));
    const glm::vec4 area{*corner, size};
    return &(tiles_[key] = {{area.x, area.y, area.z, area.w}, offset - 1.0f});
}

}  // namespace matc::text
