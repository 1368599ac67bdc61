#include "scene/triangulation.h"

#include <algorithm>

namespace matc {
namespace {

// Positive for a left turn at b. Doubles keep the sign right for nearly straight corners.
double turnAt(glm::vec2 a, glm::vec2 b, glm::vec2 c) {
    return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

// Cuts off "ears": corners whose triangle holds no other corner. Only corners that are not convex
// can lie in an ear, so a convex outline takes linear time.
class EarClipper {
public:
    EarClipper(std::span<const glm::vec2> points, TriangulationScratch& scratch)
        : points_(points), links_(scratch.links), dents_(scratch.dents) {
        const auto count = static_cast<std::uint32_t>(points.size());
        links_.clear();
        dents_.clear();
        for (std::uint32_t i = 0; i < count; ++i) {
            links_.push_back({.before = (i + count - 1) % count, .after = (i + 1) % count});
            if (turn(i) <= 0) dents_.push_back(i);
        }
    }

    void run(std::vector<std::uint32_t>& indices) {
        std::uint32_t corner = 0;
        std::size_t failures = 0;
        for (std::size_t left = points_.size(); left >= 3;) {
            const Links links = links_[corner];
            // A whole lap without an ear means that the outline crosses itself: fan out the rest.
            const bool stuck = failures > left;
            if (stuck || isEar(corner)) {
                indices.insert(indices.end(), {links.before, corner, links.after});
                remove(corner);
                --left;
                if (!stuck) failures = 0;
            } else {
                ++failures;
            }
            corner = links.after;
        }
    }

private:
    using Links = TriangulationScratch::Links;

    [[nodiscard]] double turn(std::uint32_t corner) const {
        return turnAt(points_[links_[corner].before], points_[corner],
                      points_[links_[corner].after]);
    }

    [[nodiscard]] bool isEar(std::uint32_t corner) const {
        if (const double angle = turn(corner); angle <= 0) return angle == 0;
        const glm::vec2 a = points_[links_[corner].before];
        const glm::vec2 b = points_[corner];
        const glm::vec2 c = points_[links_[corner].after];
        return std::ranges::none_of(dents_, [&](std::uint32_t dent) {
            const glm::vec2 p = points_[dent];
            return turnAt(c, a, p) >= 0 && turnAt(a, b, p) >= 0 && turnAt(b, c, p) >= 0 && p != a &&
                   p != b && p != c;
        });
    }

    void remove(std::uint32_t corner) {
        const auto [before, after] = links_[corner];
        links_[before].after = after;
        links_[after].before = before;
        std::erase_if(dents_, [&](std::uint32_t dent) {
            return dent == corner || ((dent == before || dent == after) && turn(dent) > 0);
        });
    }

    std::span<const glm::vec2> points_;
    std::vector<Links>& links_;
    std::vector<std::uint32_t>& dents_;
};

// Whether every corner turns left, and so does every triangle of a fan from the last.
bool isFan(std::span<const glm::vec2> points) {
    const glm::vec2 hub = points.back();
    glm::vec2 before = hub;
    for (std::size_t i = 0; i + 2 < points.size(); before = points[i++]) {
        if (turnAt(before, points[i], points[i + 1]) <= 0) return false;
        if (turnAt(hub, points[i], points[i + 1]) <= 0) return false;
    }
    return turnAt(points[points.size() - 2], hub, points[0]) > 0;
}

}  // namespace

double signedArea(std::span<const glm::vec2> outline) {
    double sum = 0;
    for (std::size_t i = 2; i < outline.size(); ++i)
        sum += turnAt(outline[0], outline[i - 1], outline[i]);
    return sum / 2;
}

void triangulate(std::span<const glm::vec2> outline, TriangulationScratch& scratch,
                 std::vector<std::uint32_t>& indices) {
    if (outline.size() < 3 || !isFan(outline)) return EarClipper(outline, scratch).run(indices);
    const auto hub = static_cast<std::uint32_t>(outline.size() - 1);
    for (std::uint32_t corner = 0; corner + 1 < hub; ++corner) {
        for (const std::uint32_t index : {hub, corner, corner + 1}) indices.push_back(index);
    }
}

}  // namespace matc
