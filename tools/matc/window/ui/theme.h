#pragma once

#include <imgui.h>

#include "window/ui/palette.h"

namespace matc::tool {

/// Sets ImGui's style and builds its font. `scale` enlarges the interface, and `density` is the
/// number of pixels to one of ImGui's units.
void applyTheme(float scale, float density);

/// A length in heights of the font, so that layouts follow the scale.
[[nodiscard]] inline float em(float count) { return count * ImGui::GetFontSize(); }

}  // namespace matc::tool
