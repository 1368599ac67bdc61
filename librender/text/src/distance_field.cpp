#include "distance_field.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numeric>

namespace matc::text {
namespace {

// In pixels. Even a straight edge is cut up, since part of it may lie inside another outline.
constexpr float kLongestStraightPiece = 3;
constexpr float kLongestCurvedPiece = 1.5f;
/// No real glyph comes near, and a damaged one could take any time.
constexpr std::size_t kMostPieces = 20'000;

int piecesIn(float length, float longest) { return static_cast<int>(length / longest) + 1; }

std::uint8_t byteOfDepth(float shareOfReach) {
    return static_cast<std::uint8_t>(std::clamp(128.5f + 128 * shareOfReach, 0.0f, 255.0f));
}

/// The texels of a field, with their middles at whole numbers.
class FieldGrid {
public:
    explicit FieldGrid(glm::ivec2 size)
        : size_(size),
          windings_(indexOf(0, size.y)),
          squares_(windings_.size(), kFieldReach * kFieldReach) {}

    /// Notes where it crosses each row.
    void wind(glm::vec2 from, glm::vec2 to) {
        const auto first = static_cast<int>(std::ceil(std::min(from.y, to.y)));
        for (int y = first; static_cast<float>(y) < std::max(from.y, to.y); ++y) {
            const float x =
                glm::mix(from.x, to.x, (static_cast<float>(y) - from.y) / (to.y - from.y));
            windings_[indexOf(static_cast<int>(std::ceil(x)), y)] += to.y > from.y ? 1 : -1;
        }
    }
    /// Each row's crossings add up to nothing, so one sum serves them all.
    void sumWindings() { std::partial_sum(windings_.begin(), windings_.end(), windings_.begin()); }

    [[nodiscard]] bool isInsideAllAround(glm::vec2 point) const {
        const std::size_t at = indexOf(static_cast<int>(point.x), static_cast<int>(point.y));
        return windings_[at] != 0 && windings_[at + 1] != 0 && windings_[at + size_.x] != 0 &&
               windings_[at + size_.x + 1] != 0;
    }

    void measureTo(glm::vec2 from, glm::vec2 to) {
        const glm::ivec2 low = glm::max(glm::ivec2{glm::min(from, to)} - kFieldReach + 1, 0);
        const glm::ivec2 end = glm::min(glm::ivec2{glm::max(from, to)} + kFieldReach + 1, size_);
        const glm::vec2 way = to - from;
        const glm::vec2 shares = way / std::max(glm::dot(way, way), 1e-12f);
        for (int y = low.y; y < end.y; ++y) {
            float* row = &squares_[indexOf(0, y)];
            const float down = static_cast<float>(y) - from.y;
            for (int x = low.x; x < end.x; ++x) {
                const float across = static_cast<float>(x) - from.x;
                const float along =
                    std::min(std::max(across * shares.x + down * shares.y, 0.0f), 1.0f);
                const float offX = across - along * way.x;
                const float offY = down - along * way.y;
                row[x] = std::min(row[x], offX * offX + offY * offY);
            }
        }
    }

    [[nodiscard]] Image image() const {
        Image image{size_.x, size_.y, std::vector<std::uint8_t>(4 * squares_.size())};
        for (std::size_t at = 0; at < squares_.size(); ++at) {
            const float depth = std::sqrt(squares_[at]) * (windings_[at] != 0 ? 1.0f : -1.0f);
            std::fill_n(&image.pixels[4 * at], 3, byteOfDepth(depth / kFineFieldReach));
            image.pixels[4 * at + 3] = byteOfDepth(depth / kFieldReach);
        }
        return image;
    }

private:
    [[nodiscard]] std::size_t indexOf(int x, int y) const {
        return static_cast<std::size_t>(y) * size_.x + x;
    }

    glm::ivec2 size_;
    std::vector<int> windings_;
    /// Of the distance to the nearest edge.
    std::vector<float> squares_;
};

}  // namespace

void FieldMaker::lineTo(glm::vec2 point) {
    const glm::vec2 start = pen_;
    const int count = piecesIn(glm::distance(start, point), kLongestStraightPiece);
    for (int i = 1; i <= count && pieces_.size() <= kMostPieces; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(count);
        pieces_.push_back({pen_, i == count ? point : start + (point - start) * share});
        pen_ = pieces_.back().to;
    }
}

void FieldMaker::curveTo(glm::vec2 first, glm::vec2 second, glm::vec2 point) {
    const glm::vec2 start = pen_;
    const int count = piecesIn(
        glm::distance(start, first) + glm::distance(first, second) + glm::distance(second, point),
        kLongestCurvedPiece);
    for (int i = 1; i < count; ++i) {
        const float t = static_cast<float>(i) / static_cast<float>(count);
        const float s = 1 - t;
        lineTo(s * s * (s * start + 3 * t * first) + t * t * (3 * s * second + t * point));
    }
    lineTo(point);
}

void FieldMaker::curveTo(glm::vec2 control, glm::vec2 point) {
    curveTo((pen_ + 2.0f * control) / 3.0f, (point + 2.0f * control) / 3.0f, point);
}

GlyphImage FieldMaker::finish() const {
    if (pieces_.empty() || pieces_.size() > kMostPieces) return {};
    glm::vec2 low = pieces_.front().from;
    glm::vec2 high = low;
    for (const Piece& piece : pieces_) {
        low = glm::min(low, piece.to);
        high = glm::max(high, piece.to);
    }
    const glm::vec2 corner = glm::floor(low) - static_cast<float>(kFieldReach);
    const glm::vec2 origin = corner + 0.5f;
    FieldGrid grid{glm::ivec2{glm::ceil(high) - corner} + kFieldReach};
    for (const auto& [from, to] : pieces_) grid.wind(from - origin, to - origin);
    grid.sumWindings();
    for (const auto& [from, to] : pieces_) {
        const bool isBuried =
            grid.isInsideAllAround(from - origin) && grid.isInsideAllAround(to - origin);
        if (!isBuried) grid.measureTo(from - origin, to - origin);
    }
    return {grid.image(), corner};
}

}  // namespace matc::text
