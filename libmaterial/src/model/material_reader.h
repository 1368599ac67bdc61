#pragma once

#include "model/dialect_inference.h"
#include "model/material_file.h"

namespace matc {

/// Reads as much of a `material` block as its mistakes allow. `isBase` is left false.
[[nodiscard]] MaterialEntry readMaterialBlock(const Document& document, BlockIndex block,
                                              InferredDialect dialect);

}  // namespace matc
