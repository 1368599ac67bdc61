#include "scene/tessellation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

namespace matc {
namespace {

constexpr float kFadeMargin = 1;
constexpr float kCurveTolerance = 0.05F;
constexpr int kMaxCurveSegments = 1024;
// In half widths. A border's limit only keeps an outline that doubles back from reaching infinity.
constexpr float kLineMitreLimit = 4;
constexpr float kBorderMitreLimit = 100;

bool isFinitePoint(glm::vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); }

bool isUsableRadius(float radius) { return radius > 0 && std::isfinite(radius); }

glm::vec2 leftOf(glm::vec2 direction) { return {-direction.y, direction.x}; }

glm::vec2 directionOf(glm::vec2 from, glm::vec2 to) {
    const float length = std::hypot(to.x - from.x, to.y - from.y);
    return length > 0 ? (to - from) / length : glm::vec2(1, 0);
}

// The offset that lies one unit from both sides of a joint, given their normals.
glm::vec2 mitreOf(glm::vec2 before, glm::vec2 after) {
    return (before + after) / (1 + glm::dot(before, after));
}

bool mitreFits(glm::vec2 before, glm::vec2 after, float limit) {
    return 1 + glm::dot(before, after) >= 2 / (limit * limit);
}

// Without repeated points, which have no direction. Empty if any is not finite.
std::span<glm::vec2> distinctPoints(std::vector<glm::vec2>& distinct,
                                    std::span<const glm::vec2> points, bool closed) {
    if (!std::ranges::all_of(points, isFinitePoint)) return {};
    const auto coincide = [](glm::vec2 a, glm::vec2 b) {
        const glm::dvec2 step = a - b;
        return glm::dot(step, step) <= 1e-12 * glm::dot(glm::dvec2{a}, glm::dvec2{a});
    };
    distinct.assign(points.begin(), points.end());
    distinct.erase(std::unique(distinct.begin(), distinct.end(), coincide), distinct.end());
    if (closed && distinct.size() > 1 && coincide(distinct.front(), distinct.back()))
        distinct.pop_back();
    return distinct;
}

// The left normals of the two sides that meet at a point of a closed line.
std::pair<glm::vec2, glm::vec2> normalsAt(std::span<const glm::vec2> points, std::size_t i) {
    const std::size_t count = points.size();
    return {leftOf(directionOf(points[(i + count - 1) % count], points[i])),
            leftOf(directionOf(points[i], points[(i + 1) % count]))};
}

// Appends the vertices and triangles of one shape.
class ShapeWriter {
public:
    ShapeWriter(ShapeMesh& mesh, ShapePaint paint) : mesh_(mesh), smooth_(paint.smooth) {
        for (int c = 0; c < 4; ++c) {
            const float share = paint.color[c] > 0 ? std::min(paint.color[c], 1.0F) : 0;
            color_[c] = static_cast<std::uint8_t>(share * 255);
        }
    }

    std::uint32_t vertex(glm::vec2 position, glm::vec2 edge) {
        // Member by member: a copy of a temporary would wait for the stores that made it.
        ShapeVertex& added = mesh_.vertices.emplace_back();
        added.position = position;
        added.edge = edge;
        added.color = color_;
        added.smooth = smooth_;
        return static_cast<std::uint32_t>(mesh_.vertices.size() - 1);
    }

    void triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        mesh_.indices.insert(mesh_.indices.end(), {a, b, c});
    }

    // A rung is two vertices in a row; this fills the quad between two rungs.
    void join(std::uint32_t rung, std::uint32_t next) {
        triangle(rung, rung + 1, next);
        triangle(next, rung + 1, next + 1);
    }

private:
    ShapeMesh& mesh_;
    bool smooth_;
    glm::u8vec4 color_{};
};

// How far the geometry of a round shape or a line reaches, and its edge coordinate there.
struct Reach {
    float distance;
    float edge;
};

Reach reachOf(float radius, ShapePaint paint) {
    const float distance = paint.smooth ? radius + kFadeMargin : radius;
    return {distance, distance / radius};
}

void addStroke(ShapeMesh& mesh, std::span<const glm::vec2> line, bool closed, float radius,
               ShapePaint paint) {
    const std::span<const glm::vec2> points = distinctPoints(mesh.outline, line, closed);
    if (points.size() < 2 || !isUsableRadius(radius)) return;
    ShapeWriter out(mesh, paint);
    const Reach reach = reachOf(radius, paint);
    // A hard edge is the geometry's own, so that pixels on it follow OpenGL's fill rule.
    const float edge = paint.smooth ? reach.edge : 0;
    const auto rung = [&](glm::vec2 point, glm::vec2 offset) {
        const std::uint32_t left = out.vertex(point + offset * reach.distance, {0, edge});
        out.vertex(point - offset * reach.distance, {0, -edge});
        return left;
    };

    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    std::uint32_t last = first;
    for (std::size_t i = 0; i < points.size(); ++i) {
        auto [before, after] = normalsAt(points, i);
        if (!closed && i == 0) before = after;
        if (!closed && i + 1 == points.size()) after = before;
        const bool mitred = mitreFits(before, after, closed ? kBorderMitreLimit : kLineMitreLimit);
        const std::uint32_t arriving = rung(points[i], mitred ? mitreOf(before, after) : before);
        if (i > 0) out.join(last, arriving);
        last = arriving;
        if (mitred) continue;
        last = rung(points[i], after);
        const std::uint32_t outside = glm::dot(leftOf(before), after) > 0 ? 1 : 0;
        out.triangle(out.vertex(points[i], {}), arriving + outside, last + outside);
    }
    if (closed) out.join(last, first);
}

// Moves the outline inwards, and surrounds it with a band in which the true outline has edge 1.
void addFadingBand(ShapeWriter& out, std::span<const glm::vec2> points, float margin) {
    std::uint32_t first = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto [before, after] = normalsAt(points, i);
        const glm::vec2 inwards = mitreFits(before, after, kLineMitreLimit)
                                      ? mitreOf(before, after)
                                      : directionOf({}, before + after) * kLineMitreLimit;
        const std::uint32_t rung = out.vertex(points[i] + inwards * margin, {});
        out.vertex(points[i] - inwards * margin, {0, 2});
        if (i == 0) first = rung;
        out.join(rung, i + 1 < points.size() ? rung + 2 : first);
    }
}

int segmentsFor(float needed, int least) {
    return needed < kMaxCurveSegments ? std::max(static_cast<int>(std::ceil(needed)), least)
                                      : kMaxCurveSegments;
}

}  // namespace

void addDot(ShapeMesh& mesh, glm::vec2 center, float radius, ShapePaint paint) {
    addSegment(mesh, center, center, radius, paint);
}

void addSegment(ShapeMesh& mesh, glm::vec2 from, glm::vec2 to, float radius, ShapePaint paint) {
    if (!isFinitePoint(from) || !isFinitePoint(to) || !isUsableRadius(radius)) return;
    ShapeWriter out(mesh, paint);
    const Reach reach = reachOf(radius, paint);
    const glm::vec2 along = directionOf(from, to) * reach.distance;
    const auto rung = [&](glm::vec2 point, float cap) {
        const glm::vec2 middle = point + along * cap;
        const std::uint32_t left =
            out.vertex(middle + leftOf(along), glm::vec2(cap, 1) * reach.edge);
        out.vertex(middle - leftOf(along), glm::vec2(cap, -1) * reach.edge);
        return left;
    };
    std::uint32_t last = rung(from, -1);
    const auto extend = [&](glm::vec2 point, float cap) {
        const std::uint32_t next = rung(point, cap);
        out.join(last, next);
        last = next;
    };
    if (from != to) {
        extend(from, 0);
        extend(to, 0);
    }
    extend(to, 1);
}

void addPolyline(ShapeMesh& mesh, std::span<const glm::vec2> points, float radius,
                 ShapePaint paint) {
    addStroke(mesh, points, false, radius, paint);
}

void addBorder(ShapeMesh& mesh, std::span<const glm::vec2> outline, float radius,
               ShapePaint paint) {
    addStroke(mesh, outline, true, radius, paint);
}

void addFill(ShapeMesh& mesh, std::span<const glm::vec2> outline, ShapePaint paint) {
    const std::span<glm::vec2> points = distinctPoints(mesh.outline, outline, true);
    const double area = signedArea(points);
    if (area == 0) return;
    if (area < 0) std::ranges::reverse(points);

    ShapeWriter out(mesh, paint);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    if (paint.smooth) {
        // The band must not turn a thin shape inside out; area over perimeter gauges its thickness.
        float perimeter = glm::distance(points.back(), points.front());
        for (std::size_t i = 1; i < points.size(); ++i)
            perimeter += glm::distance(points[i - 1], points[i]);
        addFadingBand(out, points,
                      std::min(kFadeMargin / 2, static_cast<float>(std::abs(area)) / perimeter));
    } else {
        for (const glm::vec2 point : points) out.vertex(point, {});
    }
    const std::uint32_t stride = paint.smooth ? 2 : 1;
    const std::size_t start = mesh.indices.size();
    triangulate(points, mesh.triangulation, mesh.indices);
    for (std::uint32_t& index : std::span(mesh.indices).subspan(start))
        index = first + index * stride;
}

void traceCircle(std::vector<glm::vec2>& points, glm::vec2 center, float radius) {
    constexpr float kPi = std::numbers::pi_v<float>;
    points.clear();
    if (!isUsableRadius(radius)) return;
    // A chord over the angle a strays at most radius * a * a / 8 from its arc.
    const int count = segmentsFor(kPi * std::sqrt(radius / (2 * kCurveTolerance)), 16);
    for (int i = 0; i < count; ++i) {
        const float angle = 2 * kPi * static_cast<float>(i) / static_cast<float>(count);
        points.push_back(center + radius * glm::vec2(std::cos(angle), std::sin(angle)));
    }
}

void traceBezier(std::vector<glm::vec2>& points, std::span<const glm::vec2> controls) {
    std::array<glm::vec2, 4> level{};
    points.clear();
    if (controls.empty() || controls.size() > level.size()) return;
    // Wang's bound on the number of equal steps, from the largest second difference.
    float bend = 0;
    for (std::size_t i = 2; i < controls.size(); ++i) {
        bend = std::max(bend, glm::length(controls[i] - 2.0F * controls[i - 1] + controls[i - 2]));
    }
    const auto degree = static_cast<float>(controls.size() - 1);
    const int count =
        segmentsFor(std::sqrt(degree * (degree - 1) * bend / (8 * kCurveTolerance)), 1);

    for (int step = 0; step <= count; ++step) {
        const float t = static_cast<float>(step) / static_cast<float>(count);
        std::ranges::copy(controls, level.begin());
        for (std::size_t left = controls.size(); left > 1; --left) {
            for (std::size_t i = 1; i < left; ++i)
                level[i - 1] = glm::mix(level[i - 1], level[i], t);
        }
        points.push_back(level.front());
    }
}

}  // namespace matc
