#include "matc/render/sprite_batch.h"

#include <numbers>

#include "scene/sprite_batch_state.h"

namespace matc {

SpriteBatch::SpriteBatch(Renderer& renderer) {
    if (!detail::Access::data(renderer)) throw UsageError{"the Renderer was moved from"};
    state_ = std::make_unique<State>(detail::Access::data(renderer));
}

SpriteBatch::SpriteBatch(SpriteBatch&& from) noexcept = default;
SpriteBatch& SpriteBatch::operator=(SpriteBatch&& from) noexcept = default;
SpriteBatch::~SpriteBatch() = default;

inline SpriteBatch::State& SpriteBatch::state() const {
    if (!state_) throw UsageError{"the SpriteBatch was moved from"};
    return *state_;
}

void SpriteBatch::begin(const BatchOptions& options) { state().begin(options); }

void SpriteBatch::setUniform(std::string_view name, const UniformValue& value) {
    state().setUniform(name, value);
}

void SpriteBatch::setSpriteUniform(std::string_view name, const UniformValue& value) {
    state().setSpriteUniform(name, &value);
}

void SpriteBatch::resetSpriteUniform(std::string_view name) {
    state().setSpriteUniform(name, nullptr);
}

void SpriteBatch::draw(const Texture& texture, const BatchSprite& sprite) {
    state().draw(texture, sprite);
}

void SpriteBatch::draw(const Texture& texture, std::span<const BatchSprite> sprites) {
    state().draw(texture, sprites);
}

void SpriteBatch::drawFrame(const Texture& texture, const SpriteFrame& frame,
                            const BatchSprite& sprite) {
    const Rect rect = detail::rectOf(frame, detail::sizeInTexels(texture));
    // As a `source`, that would be the whole texture.
    if (rect.width == 0 || rect.height == 0) return draw(texture, std::span<const BatchSprite>{});
    const glm::vec2 size{rect.width, rect.height};
    const glm::vec2 offset = frame.offset * glm::vec2{sprite.flipX ? -1 : 1, sprite.flipY ? 1 : -1};
    BatchSprite placed = sprite;
    placed.source = rect;
    placed.origin -= (frame.untrimmedSize.value_or(size) - size) / 2.0f + offset;
    if (frame.rotated) {
        std::swap(placed.source.width, placed.source.height);
        std::swap(placed.scale.x, placed.scale.y);
        std::swap(placed.flipX, placed.flipY);
        placed.origin = {size.y - placed.origin.y, placed.origin.x};
        placed.rotation -= std::numbers::pi_v<float> / 2;
    }
    draw(texture, placed);
}

void SpriteBatch::drawFrame(const LoadedSheet& sheet, std::string_view name,
                            const BatchSprite& sprite) {
    const SpriteFrame& frame = detail::entryOf(sheet, name).second.frame;
    drawFrame(detail::Access::data(sheet)->texture, frame, sprite);
}

void SpriteBatch::drawText(const Font& font, std::string_view text, const BatchSprite& sprite,
                           const TextStyle& style) {
    state().drawText(font, text, sprite, style);
}

void SpriteBatch::end() { state().end(); }

}  // namespace matc
