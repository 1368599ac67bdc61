#pragma once

#include <optional>
#include <string>

#include "window/editing/address.h"

namespace matc::tool {

/// What the level of an address sets its key to, itself or by inheritance.
[[nodiscard]] std::optional<std::string> readValue(const Assets& assets, const Document& document,
                                                   const ValueAddress& address);

/// The file with one value set, in a form that the target engine reads, and every other byte kept.
/// What is inherited gets an override, so a parent never changes. `document` has no syntax errors,
/// and `value` is spelt as readValue() would give it. Null if the file has no such level or
/// sampler, or would not give that value back.
[[nodiscard]] DocumentPtr writeValue(const Assets& assets, const Document& document,
                                     const ValueAddress& address, const std::string& value);

/// The engine whose limits hold for a material.
[[nodiscard]] Dialect targetOf(const Assets& assets, const Material& material);

}  // namespace matc::tool
