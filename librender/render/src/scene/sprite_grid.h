#pragma once

#include <span>

#include "matc/render/sprite.h"
#include "queue/batch_vertex.h"
#include "scene/node_records.h"

// A sliced sprite is a grid of 4 by 4 vertices, and one that is only padded of 2 by 2. Neither is
// stored: they follow from its Appearance, so nothing need be told of a new frame, size or flip.
namespace matc::detail {

class SceneData;

[[nodiscard]] std::span<const std::uint32_t> gridIndices(bool sliced);
[[nodiscard]] constexpr std::size_t gridVertexCount(bool sliced) {
    return sliced ? 16 : kQuadVertices;
}

/// From the bottom left, row by row. `padding` is in texels.
void writeGrid(const SceneData& scene, Slot slot, float padding, const World& world,
               const UvMap& map, BatchVertex* out);

/// What was given to the sprite, with `rect` and `untrimmedSize` both set. Without a texture, it is
/// of one texel.
[[nodiscard]] SpriteFrame frameOf(const SceneData& scene, Slot slot);

}  // namespace matc::detail
