#pragma once

#include "scene_file/scene_desc.h"

namespace matc {

/// Warns of a material that cannot do its work on the label or the sprite that wears it.
void checkMaterialFit(const Assets& assets, const SceneDesc& scene, Diagnostics& out);

}  // namespace matc
