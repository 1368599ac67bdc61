#pragma once

#include <span>

#include "text/face.h"

// DejaVu Sans, which is embedded at build time, and the system's fonts for Chinese, Japanese and
// Korean. One of those is read only when a character calls for it, and then stays.
namespace matc::tool {

struct FontFace {
    std::span<const unsigned char> bytes;  ///< A font file, or a collection whose first is meant.
    text::FacePtr face;
    /// Its lines' height when its letters are as large as DejaVu Sans has them in a line of 1.
    float relativeHeight = 1;
};

[[nodiscard]] const FontFace& embeddedFont();
/// The embedded one, unless only a font of the system has the character.
[[nodiscard]] const FontFace& fontFor(char32_t character);

}  // namespace matc::tool
