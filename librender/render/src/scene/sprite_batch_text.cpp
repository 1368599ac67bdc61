// Text in a SpriteBatch: a sprite for each glyph.
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "render/font_data.h"
#include "scene/sprite_batch_state.h"

namespace matc {

float SpriteBatch::State::pixelsPerUnit() const {
    // In steps, so that a camera which zooms does not have every glyph drawn anew in every frame.
    constexpr float kStep = 0.25f;
    const Camera camera = options_.camera.value_or(Camera{});
    const float zoom = glm::length(glm::vec2{camera.view * options_.transform[0]});
    float scale = zoom > 1 ? std::round(zoom / kStep) * kStep : 1;
    if (options_.camera) {
        const RenderTarget& target = options_.draw.target;
        const int whole = target ? target.width() : camera.targetSize.value_or(glm::ivec2{0}).x;
        const int width = camera.viewport ? camera.viewport->width : whole;
        scale *= std::abs(camera.projection[0].x) * static_cast<float>(width) / 2;
    }
    return scale > 0 ? scale : 1;
}

void SpriteBatch::State::drawText(const Font& font, std::string_view text, const BatchSprite& whole,
                                  const TextStyle& style) {
    requireOpen();
    const float grid = pixelsPerUnit();
    const detail::TextQuads quads = detail::requireFont(font, style).layOut(text, style, grid);
    if (detail::viewOf(quads.page)->surface->isDistanceField && !options_.material &&
        fieldLooks_[0] == nullptr) {
        const gl::Device::Scope scope{resources_.device};
        fieldLooks_ = {&resources_.builtin(detail::BuiltinShading::Field),
                       &resources_.builtin(detail::BuiltinShading::FlatField)};
    }

    const glm::bvec2 flips{whole.flipX, whole.flipY};
    glm::vec2 start = glm::mix(glm::vec2{0}, quads.size, flips) - whole.origin;
    if (quads.fitsPixels) start = glm::floor(start * grid + 0.5f) / grid;
    BatchSprite glyph = whole;
    for (const auto& [place, texels] : quads.glyphs) {
        const glm::vec2 topLeft{place.x, place.y};
        const glm::vec2 corner =
            glm::mix(topLeft, -topLeft - glm::vec2{place.width, place.height}, flips);
        const float unitsPerTexel = place.width / texels.width;
        glyph.source = texels;
        glyph.origin = -(start + corner) / unitsPerTexel;
        glyph.scale = whole.scale * unitsPerTexel;
        draw(quads.page, glyph);
    }
    if (!options_.material) return;
    textLengths_.resize(waiting_ - quads.glyphs.size());
    textLengths_.push_back(static_cast<std::uint32_t>(quads.glyphs.size()));
}

}  // namespace matc
