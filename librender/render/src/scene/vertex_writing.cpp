#include "scene/vertex_writing.h"

#include <algorithm>
#include <glm/common.hpp>

namespace matc::detail {
namespace {

/// Within the sprite's content size, as its quad would be.
glm::vec3 flipped(glm::vec3 position, const Appearance& appearance) {
    if ((appearance.orientation & kFlippedX) != 0) position.x = appearance.size.x - position.x;
    if ((appearance.orientation & kFlippedY) != 0) position.y = appearance.size.y - position.y;
    return position;
}

void writeTriangleVertices(const Triangles& triangles, const World& world,
                           const Appearance& appearance, const UvMap& map, BatchVertex* out) {
    const glm::vec2 scale = glm::vec2{map.scale} * glm::vec2{map.whole.z, map.whole.w};
    for (const Vertex& vertex : triangles.vertices) {
        const Color color = multiplyColors(vertex.color, world.color);
        *out++ = {world.place(flipped(vertex.position, appearance)),
                  map.premultiplied ? premultiplied(color) : color,
                  vertex.uv * scale + glm::vec2{map.offset}};
    }
}

Color tintedShapeColor(Color color, Color tint) {
    const glm::vec4 straight = glm::vec4{color} * glm::vec4{tint} / 255.0f;
    return Color{glm::vec4{glm::vec3{straight} * straight.a / 255.0f, straight.a} + 0.5f};
}

}  // namespace

void writeShapeVertices(const ShapeMesh& shapes, const World& world, bool builtin,
                        BatchVertex* out) {
    constexpr float kFurthestEdge = kShapeStep / 2 - 1;
    Color given{0};
    Color color{0};
    for (const ShapeVertex& vertex : shapes.vertices) {
        if (vertex.color != given) {
            given = vertex.color;
            color = tintedShapeColor(given, world.color);
        }
        glm::vec2 edge = vertex.edge;
        if (builtin) {
            edge = glm::clamp(edge, -kFurthestEdge, kFurthestEdge);
            edge.x -= vertex.smooth ? 2 * kShapeStep : kShapeStep;
        }
        *out++ = {world.place({vertex.position, 0}), color, edge};
    }
}

std::size_t ownVertexCount(const SceneData& scene, Slot slot) {
    const Extras& extras = *scene.findExtras(slot);
    return scene.poses[slot].kind == NodeKind::Shapes ? extras.shapes.vertices.size()
                                                      : extras.triangles.vertices.size();
}

void writeOwnVertices(const SceneData& scene, Slot slot, const UvMap* uvMaps, BatchVertex* out) {
    World world;
    scene.makeWorlds({&slot, 1}, &world);
    const Extras& extras = *scene.findExtras(slot);
    const Appearance& appearance = scene.appearances[slot];
    if (scene.poses[slot].kind == NodeKind::Shapes) {
        writeShapeVertices(extras.shapes, world, !scene.styleOf(slot).material, out);
    } else {
        writeTriangleVertices(extras.triangles, world, appearance, uvMaps[appearance.style], out);
    }
}

Box boundsOfTriangles(const SceneData& scene, Slot slot) {
    const Box& given = scene.findExtras(slot)->bounds;
    Box box;
    box.add(flipped(given.low, scene.appearances[slot]));
    box.add(flipped(given.high, scene.appearances[slot]));
    return box;
}

}  // namespace matc::detail
