#pragma once

#include "preview/options.h"

namespace matc::tool {

/// Shows `options.input` in the workbench until the user closes it, and returns the exit code.
/// Throws ToolError when there is no such input, or no display.
int runWindow(const PreviewOptions& options);

}  // namespace matc::tool
