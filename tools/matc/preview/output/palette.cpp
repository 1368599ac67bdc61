#include "preview/output/palette.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <limits>
#include <numeric>
#include <unordered_map>

namespace matc::tool {
namespace {

constexpr std::size_t kRgbColors = std::size_t{1} << 24;
constexpr std::size_t kMostShades = 1 << 16;
constexpr int kPaletteRefinements = 3;
constexpr std::size_t kMixedNeighbours = 16;
constexpr int kPatternPixels = 64;

/// The eye tells greens apart best, and blues worst.
constexpr glm::ivec3 kChannelWeights{3, 4, 2};

int weightedDot(const glm::ivec3& a, const glm::ivec3& b) {
    return kChannelWeights.r * a.r * b.r + kChannelWeights.g * a.g * b.g +
           kChannelWeights.b * a.b * b.b;
}

int colorDistance(const glm::ivec3& a, const glm::ivec3& b) {
    const glm::ivec3 step{a.r - b.r, a.g - b.g, a.b - b.b};
    return weightedDot(step, step);
}

std::size_t packedRgb(const std::uint8_t* pixel) {
    return std::size_t{pixel[0]} << 16 | std::size_t{pixel[1]} << 8 | pixel[2];
}

/// The mean of some colours.
struct ColorSum {
    glm::dvec3 sum{0};
    double weight = 0;

    void add(const glm::ivec3& color, double more) {
        sum += glm::dvec3(color) * more;
        weight += more;
    }
    [[nodiscard]] glm::ivec3 mean() const { return glm::ivec3(glm::round(sum / weight)); }
};

struct Shade {
    glm::ivec3 color;
    double weight;
};

/// The colours in use; if they are many, those that are nearly alike as one.
std::vector<Shade> shadesOf(std::span<const RgbPixels> pictures) {
    std::vector<std::uint32_t> counts(kRgbColors);
    std::vector<std::size_t> used;
    for (const RgbPixels& picture : pictures) {
        for (std::size_t at = 0; at < picture.size(); at += 3) {
            const std::size_t color = packedRgb(&picture[at]);
            if (counts[color]++ == 0) used.push_back(color);
        }
    }
    std::ranges::sort(used);
    for (std::size_t mask = 0xFF;; mask = (mask << 1) & 0xFF) {
        std::unordered_map<std::size_t, std::size_t> places;
        std::vector<ColorSum> cells;
        for (const std::size_t color : used) {
            const auto [place, isNew] = places.try_emplace(color & mask * 0x010101, cells.size());
            if (isNew) cells.emplace_back();
            cells[place->second].add({color >> 16, (color >> 8) & 0xFF, color & 0xFF},
                                     counts[color]);
            if (cells.size() > kMostShades) break;
        }
        if (cells.size() > kMostShades) continue;
        std::vector<Shade> shades;
        shades.reserve(cells.size());
        // In full, a backdrop that is in every frame would take the colours of what moves.
        for (const ColorSum& cell : cells)
            shades.push_back({cell.mean(), std::pow(cell.weight, 0.75)});
        return shades;
    }
}

/// Shades that one colour stands for.
struct ShadeBox {
    explicit ShadeBox(std::span<Shade> held) : shades(held) {
        for (const Shade& shade : shades) total.add(shade.color, shade.weight);
        const glm::dvec3 middle = total.sum / total.weight;
        glm::dvec3 spread{0};
        for (const Shade& shade : shades) {
            const glm::dvec3 away = glm::dvec3(shade.color) - middle;
            spread += away * away * shade.weight;
        }
        spread *= glm::dvec3(kChannelWeights);
        for (int channel = 1; channel < 3; ++channel) {
            if (spread[channel] > spread[widest]) widest = channel;
        }
        error = shades.size() > 1 ? spread.r + spread.g + spread.b : 0;
        cut = middle[widest];
    }

    std::span<Shade> shades;
    ColorSum total;
    int widest = 0;
    double cut = 0;
    double error = 0;
};

/// Cuts the box that errs most in two, again and again.
std::vector<glm::ivec3> colorsOfBoxes(std::vector<Shade>& shades, std::size_t most) {
    std::vector boxes{ShadeBox(shades)};
    while (boxes.size() < most) {
        ShadeBox& box = *std::ranges::max_element(boxes, {}, &ShadeBox::error);
        const std::size_t upper = std::ranges::partition(box.shades, [&](const Shade& shade) {
                                      return shade.color[box.widest] < box.cut;
                                  }).size();
        if (upper == 0 || upper == box.shades.size()) break;
        const ShadeBox second(box.shades.last(upper));
        box = ShadeBox(box.shades.first(box.shades.size() - upper));
        boxes.push_back(second);
    }
    std::vector<glm::ivec3> colors;
    colors.reserve(boxes.size());
    for (const ShadeBox& box : boxes) colors.push_back(box.total.mean());
    return colors;
}

int greenOf(const glm::ivec3& color) { return color.g; }

/// `colors` are in order of green, so the search ends where that alone is too far.
std::size_t nearestColor(const std::vector<glm::ivec3>& colors, const glm::ivec3& color) {
    const std::size_t start =
        std::ranges::lower_bound(colors, color.g, {}, greenOf) - colors.begin();
    std::size_t best = 0;
    int least = std::numeric_limits<int>::max();
    const auto isInReach = [&](std::size_t at) {
        const int green = colors[at].g - color.g;
        if (kChannelWeights.g * green * green >= least) return false;
        if (const int distance = colorDistance(colors[at], color); distance < least) {
            least = distance;
            best = at;
        }
        return true;
    };
    for (std::size_t at = start; at < colors.size() && isInReach(at);) ++at;
    for (std::size_t at = start; at > 0 && isInReach(at - 1);) --at;
    return best;
}

/// Moves each colour to the middle of the shades that are nearest to it.
void refineColors(std::vector<glm::ivec3>& colors, const std::vector<Shade>& shades) {
    std::vector<ColorSum> sums(colors.size());
    for (const Shade& shade : shades)
        sums[nearestColor(colors, shade.color)].add(shade.color, shade.weight);
    for (std::size_t at = 0; at < colors.size(); ++at) {
        if (sums[at].weight > 0) colors[at] = sums[at].mean();
    }
    std::ranges::stable_sort(colors, {}, greenOf);
}

/// Bayer's matrix of 8 by 8, from 0 to 63.
int patternAt(std::size_t x, std::size_t y) {
    std::size_t rank = 0;
    for (int bit = 0; bit < 3; ++bit) rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    return static_cast<int>(rank);
}

}  // namespace

Palette::Palette(std::span<const RgbPixels> pictures, std::size_t most) {
    std::vector<Shade> shades = shadesOf(pictures);
    colors_ = colorsOfBoxes(shades, most);
    std::ranges::stable_sort(colors_, {}, greenOf);
    for (int round = 0; round < kPaletteRefinements; ++round) refineColors(colors_, shades);

    for (const glm::ivec3& color : colors_) {
        std::vector<std::uint8_t>& others = neighbours_.emplace_back(colors_.size());
        std::iota(others.begin(), others.end(), std::uint8_t{0});
        std::ranges::stable_sort(
            others, {}, [&](std::uint8_t at) { return colorDistance(colors_[at], color); });
        others.resize(std::min(others.size(), kMixedNeighbours));
    }
    mixes_.resize(kRgbColors);
}

Palette::Mix Palette::mixFor(glm::ivec3 color) const {
    // The grain of a mix is seen less than an error of its mean.
    constexpr double kGrainWeight = 0.12;
    const auto first = static_cast<std::uint8_t>(nearestColor(colors_, color));
    const glm::ivec3 lack = color - colors_[first];
    Mix mix{first, first, 0, true};
    double best = 0;
    for (const std::uint8_t second : neighbours_[first]) {
        const glm::ivec3 step = colors_[second] - colors_[first];
        const double toward = weightedDot(lack, step);
        if (toward <= 0) continue;
        const double length = weightedDot(step, step);
        const double share = toward / length;
        const double gain = share * toward - kGrainWeight * share * (1 - share) * length;
        if (gain <= best) continue;
        best = gain;
        mix.second = second;
        mix.share = static_cast<std::uint8_t>(std::lround(share * kPatternPixels));
    }
    return mix;
}

std::vector<std::uint8_t> Palette::indicesOf(const RgbPixels& picture, std::size_t width) {
    std::vector<std::uint8_t> indices(picture.size() / 3);
    for (std::size_t at = 0; at < indices.size(); ++at) {
        const std::uint8_t* pixel = &picture[3 * at];
        Mix& mix = mixes_[packedRgb(pixel)];
        if (!mix.isKnown) mix = mixFor({pixel[0], pixel[1], pixel[2]});
        indices[at] = patternAt(at % width, at / width) < mix.share ? mix.second : mix.first;
    }
    return indices;
}

}  // namespace matc::tool
