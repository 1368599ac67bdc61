#include <algorithm>
#include <cmath>
#include <functional>
#include <glm/geometric.hpp>
#include <numbers>

#include "content/geometry.h"

namespace matc {
namespace {

constexpr float kTurn = 2 * std::numbers::pi_v<float>;
constexpr glm::vec3 kUp(0, 1, 0);

struct SurfacePoint {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec3 tangent;  // The way that u grows. v grows along normal x tangent.
};

/// A grid over u and v from 0 to 1.
void addSurface(Shape& shape, glm::uvec2 cells,
                const std::function<SurfacePoint(glm::vec2)>& pointAt) {
    const auto first = static_cast<std::uint32_t>(shape.vertices.size());
    for (std::uint32_t row = 0; row <= cells.y; ++row) {
        for (std::uint32_t column = 0; column <= cells.x; ++column) {
            const glm::vec2 uv = glm::vec2(column, row) / glm::vec2(cells);
            const auto [position, normal, tangent] = pointAt(uv);
            shape.vertices.push_back({.position = position,
                                      .normal = normal,
                                      .tangent = tangent,
                                      .binormal = glm::cross(normal, tangent),
                                      .uv = {uv, uv}});
            if (row == cells.y || column == cells.x) continue;
            const std::uint32_t here = first + row * (cells.x + 1) + column;
            const std::uint32_t above = here + cells.x + 1;
            shape.indices.insert(shape.indices.end(),
                                 {here, here + 1, above + 1, here, above + 1, above});
        }
    }
}

/// Away from the y axis. The seam at u = 0 is at the back, so that u = 0.5 faces +z.
glm::vec3 outward(float u) { return {-std::sin(u * kTurn), 0, -std::cos(u * kTurn)}; }
glm::vec3 around(float u) { return glm::cross(kUp, outward(u)); }

void addSquare(Shape& shape, glm::vec3 center, float side, glm::vec3 normal, glm::vec3 right,
               std::uint32_t cells) {
    const glm::vec3 top = glm::cross(normal, right);
    addSurface(shape, {cells, cells}, [&](glm::vec2 uv) -> SurfacePoint {
        const glm::vec2 offset = (uv - 0.5F) * side;
        return {center + right * offset.x + top * offset.y, normal, right};
    });
}

void addSphere(Shape& shape) {
    addSurface(shape, {64, 32}, [](glm::vec2 uv) -> SurfacePoint {
        const float angle = uv.y * kTurn / 2;
        const glm::vec3 normal = outward(uv.x) * std::sin(angle) - kUp * std::cos(angle);
        return {normal, normal, around(uv.x)};
    });
}

void addCube(Shape& shape) {
    constexpr float kHalf = std::numbers::inv_sqrt3_v<float>;
    for (const glm::vec3& axis : {glm::vec3(1, 0, 0), kUp, glm::vec3(0, 0, 1)}) {
        for (const glm::vec3& normal : {axis, -axis}) {
            const glm::vec3 right = axis == kUp ? glm::vec3(1, 0, 0) : glm::cross(kUp, normal);
            addSquare(shape, normal * kHalf, 2 * kHalf, normal, right, 8);
        }
    }
}

void addPlane(Shape& shape) {
    addSquare(shape, {}, std::numbers::sqrt2_v<float>, kUp, {1, 0, 0}, 48);
}

void addTorus(Shape& shape) {
    constexpr float kTube = 0.32F;
    addSurface(shape, {64, 32}, [](glm::vec2 uv) -> SurfacePoint {
        const float angle = uv.y * kTurn;
        const glm::vec3 normal = -outward(uv.x) * std::cos(angle) - kUp * std::sin(angle);
        return {outward(uv.x) * (1 - kTube) + normal * kTube, normal, around(uv.x)};
    });
}

void addCylinder(Shape& shape) {
    constexpr float kRadius = 0.6F;
    constexpr float kHalfHeight = 0.8F;
    addSurface(shape, {64, 8}, [](glm::vec2 uv) -> SurfacePoint {
        return {outward(uv.x) * kRadius + kUp * kHalfHeight * (2 * uv.y - 1), outward(uv.x),
                around(uv.x)};
    });
    for (const float side : {1.0F, -1.0F}) {
        const std::size_t first = shape.vertices.size();
        addSurface(shape, {64, 1}, [&](glm::vec2 uv) -> SurfacePoint {
            const float reach = side > 0 ? 1 - uv.y : uv.y;
            return {
                outward(uv.x) * kRadius * reach + kUp * kHalfHeight * side, kUp * side, {1, 0, 0}};
        });
        // A cap shows the middle of the picture, flat.
        for (ModelVertex& vertex : std::span(shape.vertices).subspan(first)) {
            const glm::vec2 flat(vertex.position.x, glm::dot(vertex.position, vertex.binormal));
            vertex.uv.fill(0.5F + flat / (2 * kRadius));
        }
    }
}

constexpr auto kShapeNames =
    std::to_array<std::string_view>({"sphere", "cube", "plane", "torus", "cylinder"});
constexpr std::array<void (*)(Shape&), kShapeNames.size()> kShapeMakers{
    addSphere, addCube, addPlane, addTorus, addCylinder};

}  // namespace

std::span<const std::string_view> shapeNames() { return kShapeNames; }

std::optional<Shape> makeShape(std::string_view name) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(kShapeNames, name) - kShapeNames.begin());
    if (index == kShapeNames.size()) return std::nullopt;
    Shape shape;
    kShapeMakers[index](shape);
    return shape;
}

}  // namespace matc
