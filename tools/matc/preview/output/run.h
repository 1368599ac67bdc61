#pragma once

#include "preview/options.h"

namespace matc::tool {

/// `matc preview` without a window. Returns the exit code, and throws ToolError for a wrong call.
[[nodiscard]] int runWithoutWindow(const PreviewOptions& options);

}  // namespace matc::tool
