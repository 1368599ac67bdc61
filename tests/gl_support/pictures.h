#pragma once

#include <gtest/gtest.h>

#include <array>
#include <string>

#include "image/image.h"

namespace matc::test {

using Rgba = std::array<int, 4>;

/// `y` counts from the top.
Rgba pixelAt(const Image& image, int x, int y);

/// Decodes a file on disk, or throws.
Image readImage(const std::string& path);

/// Whether colours agree within 2 per channel on all but 0.1% of the pixels, which allows for ties
/// at the edges of triangles and texels. Alpha is not compared.
testing::AssertionResult looksLike(const Image& actual, const Image& expected);

}  // namespace matc::test
