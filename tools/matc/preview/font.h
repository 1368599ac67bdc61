#pragma once

#include <glm/vec2.hpp>
#include <span>
#include <vector>

// DejaVu Sans, which is embedded at build time, and the system's fonts for Chinese, Japanese and
// Korean. One of those is read only when a character calls for it, and then stays.
namespace matc::tool {

struct FontFace {
    std::span<const unsigned char> bytes;  ///< A font file, or a collection whose first is meant.
    /// Its lines' height when its letters are as large as DejaVu Sans has them in a line of 1.
    float relativeHeight = 1;
};

[[nodiscard]] const FontFace& embeddedFont();
/// The embedded one, unless only a font of the system has the character.
[[nodiscard]] const FontFace& fontFor(char32_t character);

struct Glyph {
    int advance = 0;
    glm::ivec2 offset{0};  ///< From the pen, on the baseline, to the top left of `coverage`.
    glm::ivec2 size{0};
    std::vector<unsigned char> coverage;
};

/// `height` is that of a line, in pixels.
[[nodiscard]] Glyph drawGlyph(char32_t character, float height);
/// From the top of such a line to its baseline.
[[nodiscard]] int ascentOf(float height);

}  // namespace matc::tool
