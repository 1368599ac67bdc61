#include "render/font_data.h"

#include <cmath>
#include <utility>

#include "access.h"
#include "resources/image_loading.h"
#include "scene/renderer_data.h"

namespace matc {
namespace detail {
namespace {

ImageSurface& surfaceOfPage(const Texture& page) {
    return static_cast<ImageSurface&>(*viewOf(page)->surface);
}

}  // namespace

Font makeFont(std::shared_ptr<FontData> data) { return Access::wrap<Font>(std::move(data)); }

FontData& requireFont(const Font& font, const TextStyle& style) {
    if (!font) throw UsageError{"the Font is empty"};
    for (const float number : {style.size, style.width, style.lineSpacing}) {
        if (number < 0 || !std::isfinite(number)) {
            throw UsageError{"the numbers of a TextStyle must be finite, and not negative"};
        }
    }
    return *Access::data(font);
}

FontHost::FontHost(Renderer& renderer)
    : renderer_(Access::data(renderer)),
      owner_(dataOf(renderer).resources.owner),
      longestSide_(dataOf(renderer).resources.device.limits().textureSize) {}

Texture FontHost::makePage(glm::ivec2 size, Filter filter, bool distanceField,
                           const Texture& earlier) const {
    Pixels blank{size.x, size.y, std::vector<std::uint8_t>(std::size_t{4} * size.x * size.y)};
    const auto surface = std::make_shared<ImageSurface>(
        owner_, imageFromPixels({&blank, 1}, AlphaHandling::Premultiplied).value());
    surface->isDistanceField = distanceField;
    Texture page = makeView(surface, {.minFilter = filter, .magFilter = filter});
    if (earlier) write(page, {0, 0}, surfaceOfPage(earlier).file().surfaces.front());
    return page;
}

void FontHost::write(const Texture& page, glm::ivec2 corner, Image glyph) {
    surfaceOfPage(page).update(corner, {glyph.width, glyph.height, std::move(glyph.pixels)});
}

void FontHost::report(Diagnostic diagnostic) const {
    if (const auto renderer = renderer_.lock())
        renderer->resources.log.addOnce(std::move(diagnostic));
}

}  // namespace detail

glm::vec2 Font::measure(std::string_view text, const TextStyle& style) const {
    return detail::requireFont(*this, style).measure(text, style);
}

}  // namespace matc
