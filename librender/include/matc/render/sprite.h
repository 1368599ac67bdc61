#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "matc/render/node.h"

namespace matc {

class LoadedSheet;

/// Part of a texture, as a sprite sheet packs it. All in texels.
struct SpriteFrame {
    /// From the top left, with the size of the upright picture. The whole texture when empty.
    std::optional<Rect> rect{};
    /// The picture is stored turned 90 degrees clockwise, and covers height x width texels.
    bool rotated = false;
    /// The size before transparent edges were cut off; that of `rect` when empty.
    std::optional<glm::vec2> untrimmedSize{};
    /// The middle of `rect` relative to the middle of the untrimmed picture, y up.
    glm::vec2 offset{0};
    bool operator==(const SpriteFrame&) const = default;
};

struct Borders {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;
    bool operator==(const Borders&) const = default;
};

struct SpriteDesc {
    /// One white texel when empty.
    Texture texture{};
    LoadedMaterial material{};
    SpriteFrame frame{};
    glm::vec2 position{0};
    Node parent{};
};

/// A textured quad, or textured triangles. Its vertices reach the shader in world space.
class Sprite : public Drawable {
public:
    /// Also sets the frame.
    void setTexture(const Texture& texture, const SpriteFrame& frame = {}) const;
    [[nodiscard]] Texture texture() const;
    /// Also sets the content size, to the untrimmed size over the scene's content scale.
    void setFrame(const SpriteFrame& frame) const;
    /// With `rect` and `untrimmedSize` empty where that means the same, unless it is a sheet's.
    [[nodiscard]] SpriteFrame frame() const;
    /// Sets the texture, the frame, the triangles and any pivot from a sheet, and follows the
    /// sheet's reloads until setTexture or setFrame. A name that it never had is a UsageError.
    void showFrame(const LoadedSheet& sheet, std::string_view name) const;
    /// Both are empty unless it follows a sheet.
    [[nodiscard]] LoadedSheet sheet() const;
    [[nodiscard]] std::string frameName() const;
    /// Mirrors the picture within the content size; children are not affected.
    void setFlip(bool x, bool y) const;
    [[nodiscard]] glm::bvec2 flip() const;
    /// Borders, in texels of the untrimmed picture, that keep their size when the content size
    /// stretches the rest. Where two do not fit, they shrink in proportion. A sliced sprite
    /// draws no triangles of its own, and once stretched it keeps its size when its frame changes.
    void setSlice(const Borders& borders) const;
    [[nodiscard]] Borders slice() const;
    /// Grows the quad by this many texels on each side, for a material that draws around the
    /// picture, and reads SPRITE_FRAME to tell it from its neighbours. A uniform with the hint
    /// `@padding` counts if it is more. The built-in look and triangles are never padded.
    void setPadding(float texels) const;
    [[nodiscard]] float padding() const;
    /// When empty, kBlendPremultiplied or kBlendStraight, to suit the texture.
    void setBlend(std::optional<BlendFunc> blend) const;
    [[nodiscard]] std::optional<BlendFunc> blend() const;
    /// Draws these, in node space, in place of the quad; none brings the quad back. Their colours
    /// are straight, and are multiplied by the node's.
    void setTriangles(const Triangles& triangles) const;
    [[nodiscard]] Triangles triangles() const;
};

}  // namespace matc
