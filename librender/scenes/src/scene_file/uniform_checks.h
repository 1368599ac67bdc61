#pragma once

#include "scene_file/scene_desc.h"

namespace matc {

/// Holds the `uniforms` of each node against what its material's shaders declare. A colour gets
/// four numbers for a vec4 and three for a vec3, however it is written.
void fitSceneUniforms(const Assets& assets, SceneDesc& scene, Diagnostics& out);

}  // namespace matc
