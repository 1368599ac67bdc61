#pragma once

#include "scene_file/scene_desc.h"

namespace matc::tool {

/// Holds the `uniforms` of each node against what its material's shaders declare.
void checkSceneUniforms(const Assets& assets, const SceneDesc& scene, Diagnostics& out);

}  // namespace matc::tool
