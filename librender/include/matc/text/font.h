#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "matc/render/renderer.h"

namespace matc {

struct FontOptions {
    /// Each character comes from the first font that has it.
    std::vector<std::string> fallbacks{};
    /// Glyphs stay sharp at any scale, and can take `stock:text-outline` and `stock:text-shadow`. A
    /// material finds their edge where the texture's alpha is 0.5.
    bool distanceField = false;
    /// Nearest keeps the texels of a pixel font square when it is enlarged.
    Filter filter = Filter::Linear;
};

/// A TrueType or OpenType file, `file.ttc#N` for one of a collection, or a BMFont file. What is
/// wrong with a text later, such as a missing glyph, goes to the renderer's takeDiagnostics().
Checked<Font> loadFont(Renderer& renderer, const Assets& assets, std::string_view path,
                       const FontOptions& options = {});

}  // namespace matc
