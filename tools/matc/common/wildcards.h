#pragma once

#include <string>
#include <vector>

// Windows' shells leave `*` and `?` to the program. matc expands them on every system, in any part
// of a path, ignoring letter case and hidden files.
namespace matc::tool {

/// An argument that names a file as it is, or matches nothing, stays.
[[nodiscard]] std::vector<std::string> expandWildcards(const std::vector<std::string>& arguments);

/// Throws ToolError if it matches several.
[[nodiscard]] std::string expandWildcardsToOne(const std::string& argument);

}  // namespace matc::tool
