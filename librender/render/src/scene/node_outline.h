#pragma once

#include <array>
#include <functional>
#include <vector>

#include "scene/scene_data.h"

namespace matc::detail {

/// What nodes cover, without any padding, for those who ask. It needs no update of the scene.
class NodeOutline {
public:
    /// In world space. A sprite's `uv` is a fraction of its texture, and a shape's is its `edge`.
    using Triangle = std::array<BatchVertex, 3>;

    explicit NodeOutline(const SceneData& scene) : scene_(scene) {}

    void forEachTriangle(Slot slot, const World& world,
                         const std::function<void(const Triangle&)>& visit);

private:
    /// Fills `vertices_`, and returns the indices.
    std::span<const std::uint32_t> writeFlat(Slot slot, const World& world);

    const SceneData& scene_;
    std::vector<BatchVertex> vertices_;
};

}  // namespace matc::detail
