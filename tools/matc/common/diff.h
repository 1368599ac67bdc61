#pragma once

#include <string>
#include <string_view>

namespace matc::tool {

/// What `patch -p1` or `git apply` needs to turn `before` into `after`; empty when they are equal.
/// The files' bytes are kept exactly.
[[nodiscard]] std::string unifiedDiff(std::string_view name, std::string_view before,
                                      std::string_view after);

/// Writes that to standard output. For a terminal it is coloured, and made printable.
void printDiff(std::string_view path, std::string_view before, std::string_view after);
/// The same for a patch that is made already.
void printPatch(std::string_view diff);

}  // namespace matc::tool
