#pragma once

#include "preview/output/outlet.h"

namespace matc::tool {

/// Draws a scene file. Throws ToolError for an option that only suits a material.
void drawScene(const Projects::Input& input, const PreviewOptions& options, Outlet& outlet);

}  // namespace matc::tool
