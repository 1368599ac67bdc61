#include "matc/render/sprite_batch.h"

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

void SpriteBatch::end() { state().end(); }

}  // namespace matc
