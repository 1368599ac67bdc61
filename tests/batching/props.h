#pragma once

#include <vector>

#include "matc/render/renderer.h"

namespace matc::test {

/// Resources that between them take every path through the batcher.
struct Props {
    Props(Renderer& renderer, MemoryFiles& files);

    std::vector<Texture> textures;
    /// Each has `u_tint`.
    std::vector<LoadedMaterial> spriteMaterials;
    std::vector<LoadedMaterial> meshMaterials;
    std::vector<Mesh> meshes;
    std::vector<Font> fonts;
};

}  // namespace matc::test
