#include "preview/font.h"

#include <cstddef>

// Defined by embed_file.cmake.
extern "C" const unsigned char matcFontBytes[];
extern "C" const std::size_t matcFontSize;

namespace matc::tool {

std::span<const unsigned char> embeddedFont() { return {matcFontBytes, matcFontSize}; }

}  // namespace matc::tool
