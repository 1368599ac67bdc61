#include "preview/live/runtime.h"

#include <fmt/format.h>

#include <cstddef>
#include <cstdlib>
#include <string_view>

#include "base/paths.h"
#include "base/reading.h"
#include "base/text.h"
#include "common/exit_code.h"

extern "C" const unsigned char matcViewerBytes[];
extern "C" const std::size_t matcViewerSize;

namespace matc::tool {
namespace {

/// The file's first line is this and the hash. The script follows.
constexpr std::string_view kRuntimeMark = "// matc viewer " MATC_VERSION " ";

ViewerRuntime parseRuntime(std::string_view text, std::string_view name) {
    const std::size_t lineEnd = text.find('\n');
    if (!text.starts_with(kRuntimeMark) || lineEnd == std::string_view::npos) {
        throw ToolError(fmt::format("--live: {} is not the viewer of matc " MATC_VERSION
                                    "; tools/release builds that",
                                    name));
    }
    return {std::string(text.substr(lineEnd + 1)),
            std::string(trim(text.substr(0, lineEnd).substr(kRuntimeMark.size())))};
}

}  // namespace

ViewerRuntime findViewerRuntime() {
    if (const char* given = std::getenv("MATC_VIEWER"); given != nullptr && *given != '\0') {
        const auto text = diskFiles()->read(absolutePath(given), kMaxTextBytes);
        if (!text) throw ToolError("MATC_VIEWER: " + text.diagnostics().front().message);
        return parseRuntime(text.value(), quote(given));
    }
    if (matcViewerSize == 0) {
        throw ToolError(
            "--live needs the viewer, which this build of matc lacks. Every release has it. From "
            "source, 'tools/release DIR viewer' makes build-release/matc-viewer.js: name that file "
            "in the variable MATC_VIEWER, or embed it with 'cmake -DMATC_VIEWER=FILE'");
    }
    return parseRuntime({reinterpret_cast<const char*>(matcViewerBytes), matcViewerSize},
                        "what was embedded");
}

}  // namespace matc::tool
