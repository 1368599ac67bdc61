// The members of SpriteBatch::State that place its camera, its scissor and padded frames.
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "scene/sprite_batch_state.h"

namespace matc {
namespace {

/// The pixels whose middles are in the box around `rect`.
PixelRect pixelsUnder(const Rect& rect, const glm::mat4& toClip, const PixelRect& viewport) {
    const glm::vec2 size{viewport.width, viewport.height};
    detail::Box box;
    for (const glm::vec2 corner :
         {glm::vec2{0, 0}, glm::vec2{1, 0}, glm::vec2{0, 1}, glm::vec2{1, 1}}) {
        const glm::vec2 point =
            glm::vec2{rect.x, rect.y} + corner * glm::max(glm::vec2{rect.width, rect.height}, 0.0f);
        const glm::vec4 clip = toClip * glm::vec4{point, 0, 1};
        box.add(
            {glm::round(glm::clamp((glm::vec2{clip} / clip.w + 1.0f) / 2.0f, 0.0f, 1.0f) * size),
             0});
    }
    if (box.low.x > box.high.x || box.low.y > box.high.y) return {};
    const glm::ivec2 low{box.low};
    const glm::ivec2 high{box.high};
    return {viewport.x + low.x, viewport.y + low.y, high.x - low.x, high.y - low.y};
}

}  // namespace

void SpriteBatch::State::placeCamera(const PixelRect& viewport) {
    if (options_.camera) {
        camera_ = *options_.camera;
        camera_.projection = glm::scale(glm::mat4{1}, {1, -1, 1}) * camera_.projection;
    } else {
        camera_ = {.projection = glm::ortho<float>(0, std::max(viewport.width, 1),
                                                   std::max(viewport.height, 1), 0, -1024, 1024)};
    }
    group_.scissor.reset();
    if (options_.scissor)
        group_.scissor =
            pixelsUnder(*options_.scissor, camera_.projection, camera_.viewport.value_or(viewport));
    camera_.view *= options_.transform;
}

void SpriteBatch::State::holdFramed(std::uint32_t source, BatchSprite sprite) {
    const detail::SpriteFraming& framing = material_->framing;
    const glm::vec2 whole = detail::sizeInTexels(textures_[source].texture);
    Rect& rect = sprite.source;
    if (rect.width == 0 && rect.height == 0) rect = {0, 0, whole.x, whole.y};
    const auto frame =
        detail::frameValueOf({rect.x, rect.y, rect.x + rect.width, rect.y + rect.height}, whole);
    for (const std::string& name : framing.frames)
        setSpriteUniform(name, frame ? &*frame : nullptr);

    const float padding = framing.padding(options_.padding, [&](std::string_view name) {
        auto own = values_->rows.find(row_, {name});
        return own ? own : overrides_.find({name});
    });
    const glm::vec2 grown{std::copysign(padding, rect.width), std::copysign(padding, rect.height)};
    rect = {rect.x - grown.x, rect.y - grown.y, rect.width + 2 * grown.x,
            rect.height + 2 * grown.y};
    sprite.origin += grown;
    hold(source, {&sprite, 1});
}

}  // namespace matc
