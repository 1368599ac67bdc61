#include "gl_support/pictures.h"

#include <cstdlib>

#include "support/scratch.h"

namespace matc::test {

Rgba pixelAt(const Image& image, int x, int y) {
    const std::uint8_t* pixel =
        &image.pixels.at((static_cast<std::size_t>(y) * image.width + x) * 4);
    return {pixel[0], pixel[1], pixel[2], pixel[3]};
}

Image readImage(const std::string& path) {
    return decodeImage(readFile(path), path).value().surfaces.front();
}

testing::AssertionResult looksLike(const Image& actual, const Image& expected) {
    if (actual.width != expected.width || actual.height != expected.height) {
        return testing::AssertionFailure() << "the size is " << actual.width << "x" << actual.height
                                           << ", not " << expected.width << "x" << expected.height;
    }
    const int count = actual.width * actual.height;
    int wrong = 0;
    int first = 0;
    const std::uint8_t* a = actual.pixels.data();
    const std::uint8_t* b = expected.pixels.data();
    for (int i = 0; i < count; ++i, a += 4, b += 4) {
        if (std::abs(a[0] - b[0]) > 2 || std::abs(a[1] - b[1]) > 2 || std::abs(a[2] - b[2]) > 2) {
            if (wrong++ == 0) first = i;
        }
    }
    if (wrong <= count / 1000) return testing::AssertionSuccess() << wrong << " pixels differ";
    const int x = first % actual.width;
    const int y = first / actual.width;
    return testing::AssertionFailure() << wrong << " of " << count << " pixels differ; the first, "
                                       << x << " from the left and " << y << " from the top, is "
                                       << testing::PrintToString(pixelAt(actual, x, y)) << ", not "
                                       << testing::PrintToString(pixelAt(expected, x, y));
}

}  // namespace matc::test
