#include "scene/tessellation.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <numbers>
#include <random>

namespace matc {
namespace {

using Outline = std::vector<glm::vec2>;

double crossOf(glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; }

/// How many of the mesh's fragments lie at a point.
int coverage(const ShapeMesh& mesh, glm::dvec2 point) {
    int count = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) {
            return mesh.vertices.at(mesh.indices[i + k % 3]);
        };
        glm::dvec3 weights;
        for (int k = 0; k < 3; ++k) {
            weights[k] = crossOf(glm::dvec2(corner(k + 1).position) - point,
                                 glm::dvec2(corner(k + 2).position) - point);
        }
        weights /= weights.x + weights.y + weights.z;
        glm::dvec2 edge{0};
        for (int k = 0; k < 3; ++k) edge += glm::dvec2(corner(k).edge) * weights[k];
        if (weights.x > 0 && weights.y > 0 && weights.z > 0 && glm::length(edge) <= 1) ++count;
    }
    return count;
}

/// By counting the edges that a ray crosses.
bool encloses(const Outline& outline, glm::dvec2 point) {
    bool inside = false;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const glm::dvec2 a = outline[i];
        const glm::dvec2 b = outline[(i + 1) % outline.size()];
        if ((a.y > point.y) != (b.y > point.y) && (crossOf(b - a, point - a) > 0) == (b.y > a.y)) {
            inside = !inside;
        }
    }
    return inside;
}

/// Tries points that lie on no line between whole coordinates.
template <class Inside>
testing::AssertionResult coversOnce(const ShapeMesh& mesh, Inside inside) {
    for (int i = 0; i < 24 * 24; ++i) {
        const glm::dvec2 point = glm::dvec2(glm::ivec2(i % 24, i / 24) - 12) +
                                 glm::dvec2(std::numbers::inv_pi, std::numbers::ln2);
        if (coverage(mesh, point) != (inside(point) ? 1 : 0)) {
            return testing::AssertionFailure()
                   << coverage(mesh, point) << " fragments at " << point.x << ", " << point.y;
        }
    }
    return testing::AssertionSuccess();
}

/// Bars of random heights above and below an axis, with many points in line and many repeated.
Outline randomComb(std::mt19937& random) {
    Outline outline;
    for (const int side : {1, -1}) {
        for (int x = -10; x < 10; x += 4) {
            const int y = -side * static_cast<int>(1 + random() % 3 * 4);
            outline.insert(outline.end(), {{side * x, y}, {side * (x + 4), y}});
        }
    }
    return outline;
}

Outline randomStar(std::mt19937& random) {
    Outline outline;
    traceCircle(outline, {0, 0}, 1);
    for (glm::vec2& point : outline) point *= static_cast<float>(2 + random() % 10);
    return outline;
}

TEST(Tessellation, AFillCoversTheInsideOfAnyOutlineOnce) {
    std::mt19937 random(7);
    for (int round = 0; round < 60; ++round) {
        Outline outline = round % 2 == 0 ? randomComb(random) : randomStar(random);
        std::ranges::rotate(outline, outline.begin() + static_cast<int>(random() % outline.size()));
        if (random() % 2 == 0) std::ranges::reverse(outline);
        ShapeMesh mesh;
        addFill(mesh, outline, {});
        ASSERT_TRUE(coversOnce(mesh, [&](glm::dvec2 p) { return encloses(outline, p); })) << round;
    }
}

TEST(Tessellation, AnOutlineMayTouchItselfToMakeAHole) {
    const Outline frame{{-9, -9}, {9, -9}, {9, 9}, {-9, 9}, {-9, -9},
                        {-4, -4}, {-4, 4}, {4, 4}, {4, -4}, {-4, -4}};
    ShapeMesh mesh;
    addFill(mesh, frame, {});
    EXPECT_TRUE(coversOnce(mesh, [&](glm::dvec2 p) { return encloses(frame, p); }));
}

TEST(Tessellation, ASegmentHoldsThePointsWithinItsRadius) {
    for (const bool smooth : {false, true}) {
        ShapeMesh mesh;
        addSegment(mesh, {-6, -3}, {2, 3}, 4, {.smooth = smooth});
        EXPECT_TRUE(coversOnce(mesh, [](glm::dvec2 p) {
            const glm::dvec2 from{-6, -3};
            const glm::dvec2 along{0.8, 0.6};
            return glm::distance(
                       p, from + along * std::clamp(glm::dot(p - from, along), 0.0, 10.0)) <= 4;
        }));
    }
}

TEST(Tessellation, ABorderIsMitredAndReachesBothSides) {
    ShapeMesh mesh;
    addBorder(mesh, Outline{{-7, -7}, {7, -7}, {7, 7}, {-7, 7}}, 2, {});
    EXPECT_TRUE(coversOnce(mesh, [](glm::dvec2 p) {
        return std::abs(std::max(std::abs(p.x), std::abs(p.y)) - 7) < 2;
    }));
}

TEST(Tessellation, CurvesStayNearTheTrueOnes) {
    Outline circle;
    traceCircle(circle, {0, 0}, 500);
    EXPECT_GT(glm::length((circle[0] + circle[1]) / 2.0F), 499.949F);
    // These control points give y = x * x / 100.
    Outline curve;
    traceBezier(curve, Outline{{-100, 100}, {0, -100}, {100, 100}});
    EXPECT_EQ(curve.back(), glm::vec2(100, 100));
    for (std::size_t i = 1; i < curve.size(); ++i) {
        const glm::vec2 middle = (curve[i - 1] + curve[i]) / 2.0F;
        EXPECT_NEAR(middle.y, middle.x * middle.x / 100, 0.05);
    }
}

TEST(Tessellation, WhatHasNoAreaAddsNothing) {
    ShapeMesh mesh;
    addDot(mesh, {0, 0}, 0, {});
    addSegment(mesh, {0, NAN}, {1, 1}, 1, {});
    addPolyline(mesh, Outline{{1, 1}, {1, 1}}, 1, {});
    addFill(mesh, Outline{}, {});
    addFill(mesh, Outline{{0, 0}, {1, 1}, {2, 2}}, {});
    addBorder(mesh, Outline{{0, 0}, {INFINITY, 1}, {2, 0}}, 1, {});
    EXPECT_TRUE(mesh.indices.empty());
}

}  // namespace
}  // namespace matc
