#pragma once

#include <span>
#include <string>
#include <string_view>

#include "matc/material/diagnostic.h"

// Pieces of the web pages.
namespace matc::tool {

/// Safe as an element's text and in a quoted attribute.
[[nodiscard]] std::string asText(std::string_view bytes);
/// A path that lines may break in after each `/`.
[[nodiscard]] std::string asPath(std::string_view path);
[[nodiscard]] std::string asBase64(std::string_view bytes);

[[nodiscard]] std::string listOfDiagnostics(std::span<const Diagnostic> diagnostics);
/// Both are HTML.
[[nodiscard]] std::string folded(std::string_view summary, std::string_view html);

/// All up to `<body>`, with the style that the pages share and then `style`. The page can load
/// nothing, and run only the `scripts` of a `script-src`.
[[nodiscard]] std::string pageStart(std::string_view title, std::string_view style,
                                    std::string_view scripts);

}  // namespace matc::tool
