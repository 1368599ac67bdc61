#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace matc {

/// The `nodes` or `lights` key, as a view into a scene's YAML or JSON, under which the scene comes
/// to more than `limit` nodes, with aliases and merges expanded.
///
/// yaml-cpp takes seconds over such a file, and reads all of a JSON text before its first event.
/// This is one pass that follows only the nesting. What it does not follow, such as a `? key`, it
/// leaves uncounted for the reader to refuse.
[[nodiscard]] std::optional<std::string_view> keyPastNodeLimit(std::string_view text,
                                                               std::size_t limit);

}  // namespace matc
