#pragma once

#include <cstdint>
#include <optional>

#include "matc/render/texture.h"

namespace matc {

/// What to fill a target with. A buffer whose value is empty is kept.
struct Clear {
    std::optional<glm::vec4> color = glm::vec4{0};
    std::optional<float> depth = 1.0f;
    std::optional<int> stencil = 0;
};

struct DrawOptions {
    RenderTarget target{};
    /// Done first, to the whole target.
    std::optional<Clear> clear{};
    /// Seconds, for the time uniforms.
    double time = 0;
    /// CC_Random01 follows from this and `time` alone.
    std::uint32_t randomSeed = 0;
    /// For the CONSTANT_ALPHA blend factors.
    glm::vec4 blendColor{0};
    /// False draws each pass of each node by itself, in order, with no atlas and no instancing.
    bool batching = true;
    /// False also draws what is outside the camera.
    bool culling = true;
    /// Sprites and shapes test and write depth, so that meshes can hide them.
    bool depthTest2d = false;
};

}  // namespace matc
