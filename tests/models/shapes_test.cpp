#include <gtest/gtest.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

#include "content/geometry.h"

namespace matc::test {
namespace {

TEST(Shapes, TouchTheUnitSphereFromWithin) {
    for (const std::string_view name : shapeNames()) {
        const Shape shape = makeShape(name).value();
        float farthest = 0;
        for (const auto& vertex : shape.vertices)
            farthest = std::max(farthest, glm::length(vertex.position));
        EXPECT_NEAR(farthest, 1, 1e-5) << name;
    }
    EXPECT_FALSE(makeShape("teapot"));
}

TEST(Shapes, NormalsAndTangentsAgreeWithTheTrianglesAndUvs) {
    for (const std::string_view name : shapeNames()) {
        const Shape shape = makeShape(name).value();
        for (std::size_t at = 0; at < shape.indices.size(); at += 3) {
            const auto& a = shape.vertices[shape.indices[at]];
            const auto& b = shape.vertices[shape.indices[at + 1]];
            const auto& c = shape.vertices[shape.indices[at + 2]];
            const glm::vec3 ab = b.position - a.position;
            const glm::vec3 ac = c.position - a.position;
            if (glm::length(glm::cross(ab, ac)) < 1e-6F) continue;  // At a pole.
            const glm::vec2 uvB = b.uv[0] - a.uv[0];
            const glm::vec2 uvC = c.uv[0] - a.uv[0];
            ASSERT_GT(glm::dot(glm::normalize(glm::cross(ab, ac)), a.normal), 0.95F) << name;
            ASSERT_GT(glm::dot(glm::normalize(ab * uvC.y - ac * uvB.y), a.tangent), 0.95F) << name;
            ASSERT_GT(glm::dot(ac * uvB.x - ab * uvC.x, a.binormal), 0) << name;
        }
    }
}

TEST(Shapes, EncloseTheVolumeOfTheirSolid) {
    const auto volumeOf = [](std::string_view name) {
        const Shape shape = makeShape(name).value();
        const auto corner = [&](std::size_t at) {
            return shape.vertices[shape.indices[at]].position;
        };
        double volume = 0;
        for (std::size_t at = 0; at < shape.indices.size(); at += 3) {
            volume += glm::dot(corner(at), glm::cross(corner(at + 1), corner(at + 2))) / 6;
        }
        return volume;
    };
    EXPECT_NEAR(volumeOf("sphere"), 4 * std::numbers::pi / 3, 0.03);
    EXPECT_NEAR(volumeOf("cube"), 8 / std::sqrt(27.0), 1e-4);
    EXPECT_NEAR(volumeOf("cylinder"), std::numbers::pi * 0.6 * 0.6 * 1.6, 0.01);
}

}  // namespace
}  // namespace matc::test
