#pragma once

#include <string>

namespace matc::tool {

/// The script of a live gallery, which tools/release makes: the page's code, and the viewer as
/// WebAssembly.
struct ViewerRuntime {
    std::string script;
    std::string hash;  ///< Of the script, as a Content-Security-Policy spells it.
};

/// The file that the variable MATC_VIEWER names, or else the one that was embedded. Throws
/// ToolError, which says how to get one.
[[nodiscard]] ViewerRuntime findViewerRuntime();

}  // namespace matc::tool
