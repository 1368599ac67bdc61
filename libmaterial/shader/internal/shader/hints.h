#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "material/document.h"

// What the comments of shaders and materials tell the tools.
namespace matc {

struct ValueRange {
    double low = 0;
    double high = 1;

    bool operator==(const ValueRange&) const = default;
};

struct Hint {
    std::optional<ValueRange> range{};  ///< `@range(low, high)`
    bool color = false;                 ///< `@color`
    std::string mesh{};                 ///< `@mesh(name)`
    std::string description{};          ///< The rest of the text.
    bool padding = false;  ///< `@padding`: it is how many texels a shader draws beyond a frame.

    /// Takes from `other` what this one does not say.
    void complete(const Hint& other);
};

using Hints = std::map<std::string, Hint, std::less<>>;

[[nodiscard]] Hint parseHint(std::string comment);

/// Of the comments on the line where `name` starts, and on the lines just above. Empty without a
/// file.
[[nodiscard]] Hint hintAt(const Span& name);

/// Those at a material's keys, by the uniform's name. What a parent says holds for the child that
/// overrides it.
[[nodiscard]] Hints hintsOfMaterial(const Document& document, BlockIndex material);

}  // namespace matc
