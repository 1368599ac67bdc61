#pragma once

#include <string_view>

namespace matc {

/// Whether all of `text` fits a pattern, in which `*` is any run of characters and `?` any byte.
[[nodiscard]] bool matchesWildcards(std::string_view pattern, std::string_view text);

/// Whether a relative path, or a folder above it, fits a pattern as in .gitignore: `**` is any
/// number of folders, and a pattern without an inner or leading `/` fits at any depth.
[[nodiscard]] bool matchesGlob(std::string_view pattern, std::string_view path);

/// Whether a material fits `FILE`, `FILE#ID` or `#ID`, in which FILE is a glob and ID has
/// wildcards.
[[nodiscard]] bool matchesMaterial(std::string_view pattern, std::string_view path,
                                   std::string_view id);

}  // namespace matc
