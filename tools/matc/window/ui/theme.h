#pragma once

#include <imgui.h>

#include <string_view>

#include "window/ui/palette.h"

namespace matc::tool {

/// Sets ImGui's style and builds its font. `scale` enlarges the interface, and `density` is the
/// number of pixels to one of ImGui's units.
void applyTheme(float scale, float density);

/// Notes the characters of valid UTF-8 that only a font of the system has, for applyTheme() to add.
void askForGlyphs(std::string_view text);
[[nodiscard]] bool lacksGlyphs();

/// A length in heights of the font, so that layouts follow the scale.
[[nodiscard]] inline float em(float count) { return count * ImGui::GetFontSize(); }

}  // namespace matc::tool
