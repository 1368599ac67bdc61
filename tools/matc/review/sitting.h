#pragma once

#include <span>
#include <vector>

#include "preview/output/change_page.h"
#include "preview/output/studio.h"
#include "review/counterparts.h"

namespace matc::tool {

/// What came of drawing both sides of a material.
struct Portraits {
    std::vector<PicturePair> pictures{};  ///< One for each technique that has any.
    /// The checker's, and those of drawing.
    Diagnostics before{};
    Diagnostics after{};
};

/// Draws each technique of each pair. Where the two look the same, it tries other moments and the
/// other side.
[[nodiscard]] std::vector<Portraits> drawPairs(std::span<const Counterparts<Reviewed>> pairs,
                                               const PreviewOptions& options);

}  // namespace matc::tool
