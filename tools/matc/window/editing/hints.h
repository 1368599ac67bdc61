#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "matc/material/diagnostic.h"

namespace matc::tool {

struct ValueRange {
    double low = 0;
    double high = 1;

    bool operator==(const ValueRange&) const = default;
};

/// What the comments at a uniform say of it: those on its line and on the lines just above.
struct Hint {
    std::optional<ValueRange> range{};  ///< `@range(low, high)`
    bool color = false;                 ///< `@color`
    std::string description{};          ///< The rest of their text.

    /// Takes from `other` what this one does not say.
    void complete(const Hint& other);
};

using Hints = std::map<std::string, Hint, std::less<>>;

/// Of a line in a material or a shader, counted from 1.
[[nodiscard]] Hint hintAt(const SourceFile& file, int line);

/// Completes `hints` from each line that declares or sets a uniform, by that uniform's name.
void gatherHints(const SourceFile& file, Hints& hints);

/// A slider's range for a value without a hint: round numbers, with room to either side.
[[nodiscard]] ValueRange guessRange(double value, bool whole);

}  // namespace matc::tool
