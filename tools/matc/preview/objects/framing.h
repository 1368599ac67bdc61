#pragma once

#include "content/model.h"
#include "preview/shot.h"

namespace matc::tool {

/// Finds what is worth looking at in parts of a level, and from which side. Of many copies that
/// lie far apart only one stays in `model`, and of a long thin mesh a stretch is framed. The frame
/// has room for the poses of `clip`. What may have its back to a wall is seen from `middle`, that
/// of the level.
[[nodiscard]] Bounds frameParts(ModelDesc& model, ModelIndex clip, std::optional<glm::vec3> middle);

}  // namespace matc::tool
