#pragma once

#include <string>
#include <string_view>

#include "matc/material/assets.h"
#include "source/report.h"

// Scene files, as far as they need no OpenGL. Each `name` is a name in Assets::files().
namespace matc::tool {

/// Whether a file that the user named is taken as a scene: `.yaml`, `.yml` or `.json`.
[[nodiscard]] bool isScenePath(std::string_view path);

/// Whether a file that was merely met in a folder is a scene, and not some other YAML or JSON.
[[nodiscard]] bool looksLikeScene(const Assets& assets, const std::string& name);

/// The project's assets, with the scene's folder as the first root.
[[nodiscard]] Assets assetsForScene(const Assets& project, const std::string& name);

/// The mistakes in a scene, and the errors of the images, sheets, models and materials that it
/// names. `project` is as for assetsForScene.
[[nodiscard]] Diagnostics checkSceneFile(const Assets& project, const std::string& name);

}  // namespace matc::tool
