#pragma once

#include <span>

#include "matc/render/sprite_batch.h"
#include "scene/kernels.h"

// From BatchSprites to what OpenGL reads, in the best instruction set that the processor has.
namespace matc::detail {

// `maps` has one for each sprite, or one for all.
void expandBatchSprites(std::span<const BatchSprite> sprites, std::span<const UvMap* const> maps,
                        VertexOutput out);
void packBatchSprites(std::span<const BatchSprite> sprites, std::span<const UvMap* const> maps,
                      FlatQuad* out);

}  // namespace matc::detail
