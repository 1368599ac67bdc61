#pragma once

#include "preview/output/outlet.h"

namespace matc::tool {

/// Draws a material, a file of them or a folder. Throws ToolError for options that do not suit it.
void drawMaterials(const Projects& projects, const Projects::Input& input,
                   const PreviewOptions& options, Outlet& outlet);

}  // namespace matc::tool
