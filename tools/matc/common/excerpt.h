#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace matc::tool {

/// A line of the user's text as a terminal can show it, and the columns of a part of it.
struct Excerpt {
    std::string text;
    std::size_t column = 0;  ///< From 0.
    std::size_t width = 0;
};

/// `line` made printable, with tabs as spaces. Of a long line, only what is near [begin, end).
[[nodiscard]] Excerpt makeExcerpt(std::string_view line, std::size_t begin, std::size_t end);

}  // namespace matc::tool
