#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "matc/render/renderer.h"

namespace matc {

/// Sprites that compare equal stay in the order given.
enum class SortMode : std::uint8_t {
    Deferred,     ///< As given.
    Texture,      ///< Grouped by texture.
    FrontToBack,  ///< Smallest `order` first.
    BackToFront,  ///< Largest `order` first.
};

struct BatchOptions {
    LoadedMaterial material{};
    SortMode sort = SortMode::Deferred;
    /// Each texture's own when empty.
    std::optional<Wrap> wrap{};
    std::optional<Filter> filter{};
    /// To suit each texture when empty.
    std::optional<BlendFunc> blend{};
    /// The camera: from the sprites' space to pixels of the target.
    glm::mat4 transform{1};
    DrawOptions draw{};
    /// Nothing is drawn outside this, which neither `transform` nor the camera's view moves.
    std::optional<Rect> scissor{};
    /// Such as Camera::design, whose units then take the place of pixels, still with y down.
    std::optional<Camera> camera{};
    /// As Sprite::setPadding.
    float padding = 0;
};

struct BatchSprite {
    /// Where `origin` goes.
    glm::vec2 position{0};
    /// Clockwise about `origin`, in radians, as in XNA.
    float rotation = 0;
    /// Multiplies the texels as it is: premultiply it to fade a premultiplied texture.
    Color color{255};
    /// Texels from the top left; the whole texture when it has no size.
    Rect source{};
    /// Texels from the top left of `source`.
    glm::vec2 origin{0};
    glm::vec2 scale{1};
    /// For the sort modes: smaller is nearer.
    float order = 0;
    bool flipX = false;
    bool flipY = false;
};

/// Draws sprites without a Scene, in pixels from the top left of the target, y down.
/// A call out of the order begin, draw..., end throws UsageError, as does one after the Renderer
/// is gone. Nothing shows until end(), and the context must last from begin() until then.
class SpriteBatch {
public:
    explicit SpriteBatch(Renderer& renderer);
    SpriteBatch(SpriteBatch&& from) noexcept;
    SpriteBatch& operator=(SpriteBatch&& from) noexcept;
    ~SpriteBatch();

    void begin(const BatchOptions& options = {});
    /// A value for all the sprites between this begin() and end().
    void setUniform(std::string_view name, const UniformValue& value);
    /// A value for the sprites that are drawn from now until it is reset, or until end(), over any
    /// from setUniform(). Sprites with different values share a draw call. It needs a material.
    void setSpriteUniform(std::string_view name, const UniformValue& value);
    void resetSpriteUniform(std::string_view name);
    /// An empty texture is one white texel.
    void draw(const Texture& texture, const BatchSprite& sprite);
    void draw(const Texture& texture, std::span<const BatchSprite> sprites);
    /// The frame takes the place of `sprite.source`, and `origin` is within its untrimmed size.
    void drawFrame(const Texture& texture, const SpriteFrame& frame, const BatchSprite& sprite);
    /// A name that the sheet never had is a UsageError. Its pivot point is not used.
    void drawFrame(const LoadedSheet& sheet, std::string_view name, const BatchSprite& sprite);
    /// UTF-8 text, placed as a sprite of the size that Font::measure gives.
    void drawText(const Font& font, std::string_view text, const BatchSprite& sprite,
                  const TextStyle& style = {});
    void end();

private:
    class State;
    [[nodiscard]] State& state() const;
    std::unique_ptr<State> state_;
};

}  // namespace matc
