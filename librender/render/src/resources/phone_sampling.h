#pragma once

#include <optional>

#include "base/report.h"
#include "resources/surface.h"

namespace matc::detail {

/// Changes `binding` as the dialect's engine does. If OpenGL ES 2 then samples it as black, returns
/// the warning that says why.
[[nodiscard]] std::optional<Diagnostic> sampleAsPhone(TextureBinding& binding, Dialect dialect,
                                                      const Span& place);

}  // namespace matc::detail
