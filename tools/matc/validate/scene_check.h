#pragma once

#include <string>

#include "base/report.h"
#include "matc/material/check.h"
#include "scenes/level.h"

namespace matc::tool {

/// The mistakes in a scene file, and the errors of all that it names.
[[nodiscard]] Diagnostics checkSceneFile(const Assets& project, const std::string& name);

/// What a Checker finds in a `.scene` or `.terrain` file, and what shows once that is put together.
/// The checker was made of `assets` and `options`.
[[nodiscard]] Diagnostics checkLevel(const Checker& checker, const Assets& assets,
                                     const CheckOptions& options, const std::string& name);

/// With the defines that the game is known to supply.
[[nodiscard]] LevelOptions levelOptionsOf(const CheckOptions& options);

}  // namespace matc::tool
