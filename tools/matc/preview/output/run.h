#pragma once

#include "preview/options.h"
#include "project/project.h"

namespace matc::tool {

/// `matc preview` without a window. Returns the exit code, and throws ToolError for a wrong call.
[[nodiscard]] int runWithoutWindow(PreviewOptions options);
/// The same for `--live` alone: it writes the page without still pictures.
[[nodiscard]] int runWithoutOpenGl(const PreviewOptions& options);

// Their ways.
class Outlet;

/// Draws a material, a file of them or a folder. Throws ToolError for options that do not suit it.
void drawMaterials(const Projects& projects, const Projects::Input& input,
                   const PreviewOptions& options, Outlet& outlet);

/// Puts the same in a live gallery, and draws nothing.
void packMaterials(const Projects& projects, const Projects::Input& input,
                   const PreviewOptions& options, Outlet& outlet);

/// Draws a scene file. Throws ToolError for an option that only suits a material.
void drawScene(const Projects::Input& input, const PreviewOptions& options, Outlet& outlet);

}  // namespace matc::tool
