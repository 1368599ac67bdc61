#include "preview/measures.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace matc::tool {

bool isPlainColor(std::span<const std::uint8_t> rgba, const glm::vec3& color) {
    for (std::size_t at = 0; at < rgba.size(); ++at) {
        const int channel = static_cast<int>(at % 4);
        if (channel < 3 && std::abs(rgba[at] - color[channel] * 255) > 1) return false;
    }
    return true;
}

NanCount countNan(const Pixels& plain, const Pixels& marked, const glm::vec3& color) {
    NanCount count;
    for (std::size_t at = 0; at < plain.rgba.size(); at += 4) {
        const auto usual = std::span(plain.rgba).subspan(at, 4);
        const auto probed = std::span(marked.rgba).subspan(at, 4);
        if (probed[0] == 255 && probed[2] == 255 && std::min(usual[0], usual[2]) < 250) {
            ++count.nan;
        } else if (std::ranges::equal(usual, probed)) {
            count.sound += isPlainColor(usual, color) ? 0 : 1;
        } else if (probed[1] == 255 && probed[2] == 255) {
            ++count.sound;  // An infinity.
        }
    }
    return count;
}

bool isEffect(const Pixels& picture, const Pixels& plain, const glm::vec3& color) {
    std::size_t drawn = 0;
    std::size_t white = 0;
    for (std::size_t at = 0; at < picture.rgba.size(); at += 4) {
        const auto pixel = std::span(picture.rgba).subspan(at, 4);
        drawn += isPlainColor(pixel, color) ? 0 : 1;
        white += std::ranges::min(pixel) >= 250 ? 1 : 0;
    }
    const auto isClose = [](int one, int other) { return std::abs(one - other) <= 12; };
    return 5 * white < 4 * drawn && !std::ranges::equal(picture.rgba, plain.rgba, isClose);
}

float burntShareOf(const Pixels& picture, const glm::vec3& color) {
    std::size_t drawn = 0;
    std::size_t burnt = 0;
    for (std::size_t at = 0; at < picture.rgba.size(); at += 4) {
        const auto pixel = std::span(picture.rgba).subspan(at, 4);
        drawn += isPlainColor(pixel, color) ? 0 : 1;
        const auto isFull = [](int level) { return level >= 254; };
        burnt += std::ranges::count_if(pixel.first(3), isFull) >= 2 ? 1 : 0;
    }
    return drawn == 0 ? 0 : static_cast<float>(burnt) / static_cast<float>(drawn);
}

}  // namespace matc::tool
