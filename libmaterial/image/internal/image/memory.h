#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "matc/material/checked.h"

namespace matc {

/// The bytes that an image file takes on a GPU: those of its texels as they are stored if it
/// holdsGpuTexels(), and else four to a pixel. It has its own levels, or all if `makesMipmaps`.
Checked<std::uint64_t> textureMemory(std::string_view bytes, const std::string& name,
                                     bool makesMipmaps);

}  // namespace matc
