#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "image/image.h"
#include "matc/render/renderer.h"

// All that the renderer knows of text, and what it offers to the layer that knows the rest.
namespace matc::detail {

struct GlyphQuad {
    /// In units from the top left of the text, y down.
    Rect place;
    Rect texels;
};

struct TextQuads {
    /// Its size never changes, nor do the texels of a glyph that is on it.
    Texture page;
    std::span<const GlyphQuad> glyphs;
    glm::vec2 size{0};
    /// Each texel of the page is to meet a pixel.
    bool fitsPixels = false;
};

class FontData {
public:
    virtual ~FontData() = default;

    [[nodiscard]] virtual glm::vec2 measure(std::string_view text, const TextStyle& style) = 0;
    /// The glyphs last until the next call.
    [[nodiscard]] virtual TextQuads layOut(std::string_view text, const TextStyle& style,
                                           float pixelsPerUnit) = 0;
};

[[nodiscard]] Font makeFont(std::shared_ptr<FontData> data);
/// Throws UsageError for an empty font, or a style with a number that is negative or not finite.
[[nodiscard]] FontData& requireFont(const Font& font, const TextStyle& style);

/// A renderer as a font needs it. Nothing here calls OpenGL, or minds if the renderer is gone.
class FontHost {
public:
    explicit FontHost(Renderer& renderer);

    /// Of a texture.
    [[nodiscard]] int longestSide() const { return longestSide_; }
    /// Transparent, but for a copy of any `earlier` page in its top left.
    [[nodiscard]] Texture makePage(glm::ivec2 size, Filter filter, bool distanceField,
                                   const Texture& earlier = {}) const;
    /// `glyph` is premultiplied.
    static void write(const Texture& page, glm::ivec2 corner, Image glyph);
    void report(Diagnostic diagnostic) const;

private:
    std::weak_ptr<RendererData> renderer_;
    std::shared_ptr<const void> owner_;
    int longestSide_ = 0;
};

}  // namespace matc::detail
