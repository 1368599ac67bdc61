#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace matc::tool {

/// Red, green and blue bytes, row after row.
using RgbPixels = std::vector<std::uint8_t>;

/// A few colours that stand for all those of some pictures.
class Palette {
public:
    /// Pictures with no more than `most` colours keep them exactly.
    Palette(std::span<const RgbPixels> pictures, std::size_t most);

    [[nodiscard]] const std::vector<glm::ivec3>& colors() const { return colors_; }

    /// An index for each pixel. Other colours are dithered in a fixed pattern, so what stands still
    /// from one picture to the next does not shimmer.
    [[nodiscard]] std::vector<std::uint8_t> indicesOf(const RgbPixels& picture, std::size_t width);

private:
    /// Two colours, and how many of 64 pixels get the second.
    struct Mix {
        std::uint8_t first = 0;
        std::uint8_t second = 0;
        std::uint8_t share = 0;
        bool isKnown = false;
    };

    [[nodiscard]] Mix mixFor(glm::ivec3 color) const;

    std::vector<glm::ivec3> colors_;  // By green.
    std::vector<std::vector<std::uint8_t>> neighbours_;
    std::vector<Mix> mixes_;  // By 0xRRGGBB.
};

}  // namespace matc::tool
