#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/reading.h"

namespace matc::code {

/// In a Literal's pattern: any text, and any whole number.
inline constexpr char kAnyText = '*';
inline constexpr char kAnyNumber = '\x02';

/// A string in the game's code. Its views are into the file.
struct Literal {
    std::string_view text{};      ///< As it is written.
    std::string_view call{};      ///< The function that it is given to, if any.
    std::string_view constant{};  ///< The variable or macro whose whole value it is, if any.
    bool followsMore = false;     ///< It is joined to something before it.
    /// All that it is joined with, where what is no literal, and each `%s` or `{}`, is a wildcard.
    std::string pattern{};
};

/// In order. Nothing if a string or a comment never ends.
[[nodiscard]] std::optional<std::vector<Literal>> literalsIn(const SourceFile& file);

/// The functions that have the variable or macro `name` among their arguments, once for each time.
[[nodiscard]] std::vector<std::string_view> callsGiven(const SourceFile& file,
                                                       std::string_view name);

/// `text` with a wildcard for each `%s`, `%02d` or `{}`.
[[nodiscard]] std::string patternOf(std::string_view text);

}  // namespace matc::code
