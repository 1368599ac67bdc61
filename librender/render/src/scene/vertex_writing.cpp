#include "scene/vertex_writing.h"

#include <algorithm>
#include <glm/common.hpp>

namespace matc::detail {
namespace {

/// Within the sprite's content size, as its quad would be.
glm::vec3 flipped(glm::vec3 position, const SceneData& scene, Slot slot) {
    const int orientation = scene.poses[slot].orientation;
    const glm::vec2 size = scene.poses[slot].size;
    if ((orientation & kFlippedX) != 0) position.x = size.x - position.x;
    if ((orientation & kFlippedY) != 0) position.y = size.y - position.y;
    return position;
}

/// The part of a pixel by which a label moves, so that it is crisp whatever its anchor.
glm::vec3 shiftToPixels(const SceneData& scene, Slot slot) {
    const LabelData* label = scene.findExtras(slot)->label.get();
    if (label == nullptr || !label->fittedTop) return glm::vec3{0};
    const float scale = scene.options.contentScale;
    const glm::vec2 corner = (glm::vec2{0, *label->fittedTop} - scene.poses[slot].pivot) * scale;
    return {(glm::floor(corner + 0.5f) - corner) / scale, 0};
}

/// Each is flat and upright, so its first and last vertices say all.
void writeGlyphs(std::span<const Vertex> corners, const World& world, glm::vec3 origin,
                 const UvMap& map, BatchVertex* out) {
    const Color color = map.premultiplied ? premultiplied(world.color) : world.color;
    const glm::vec2 scale = glm::vec2{map.scale} * glm::vec2{map.whole.z, map.whole.w};
    const glm::vec2 offset{map.offset};
    const glm::vec3 across = world.x;
    const glm::vec3 up = world.y;
    for (std::size_t at = 0; at < corners.size(); at += kQuadVertices, out += kQuadVertices) {
        const Vertex& low = corners[at];
        const Vertex& high = corners[at + kQuadVertices - 1];
        const glm::vec3 left = origin + across * low.position.x;
        const glm::vec3 right = origin + across * high.position.x;
        const glm::vec3 bottom = up * low.position.y;
        const glm::vec3 top = up * high.position.y;
        const glm::vec2 first = low.uv * scale + offset;
        const glm::vec2 last = high.uv * scale + offset;
        out[0] = {left + bottom, color, first};
        out[1] = {right + bottom, color, {last.x, first.y}};
        out[2] = {left + top, color, {first.x, last.y}};
        out[3] = {right + top, color, last};
    }
}

Color tintedShapeColor(Color color, Color tint) {
    const glm::vec4 straight = glm::vec4{color} * glm::vec4{tint} / 255.0f;
    return Color{glm::vec4{glm::vec3{straight} * straight.a / 255.0f, straight.a} + 0.5f};
}

}  // namespace

void writeTriangleVertices(const SceneData& scene, Slot slot, const World& world, const UvMap& map,
                           BatchVertex* out) {
    const Extras& extras = *scene.findExtras(slot);
    if (extras.label) {
        return writeGlyphs(extras.triangles.vertices, world,
                           world.place(shiftToPixels(scene, slot)), map, out);
    }
    const glm::vec2 scale = glm::vec2{map.scale} * glm::vec2{map.whole.z, map.whole.w};
    for (const Vertex& vertex : extras.triangles.vertices) {
        const Color color = multiplyColors(vertex.color, world.color);
        *out++ = {world.place(flipped(vertex.position, scene, slot)),
                  map.premultiplied ? premultiplied(color) : color,
                  vertex.uv * scale + glm::vec2{map.offset}};
    }
}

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

void writeQuad(const SceneData& scene, Slot slot, const World& world, const UvMap& map,
               BatchVertex* out) {
    const glm::vec4 rect = scene.quadOf(slot);
    const glm::vec4 sides = scene.appearances[slot].texels * map.scale + map.offset;
    const Color color = map.premultiplied ? premultiplied(world.color) : world.color;
    for (int corner = 0; corner < static_cast<int>(kQuadVertices); ++corner) {
        const glm::vec3 point{rect.x + ((corner & 1) != 0 ? rect.z : 0),
                              rect.y + ((corner & 2) != 0 ? rect.w : 0), 0};
        const glm::ivec2 side = texelSidesOf(corner, scene.poses[slot].orientation);
        out[corner] = {world.place(point), color, {sides[side.x], sides[side.y]}};
    }
}

std::size_t ownVertexCount(const SceneData& scene, Slot slot) {
    const Extras& extras = *scene.findExtras(slot);
    if (extras.hasGrid()) return gridVertexCount(extras.isSliced());
    return scene.poses[slot].kind == NodeKind::Shapes ? extras.shapes.vertices.size()
                                                      : extras.triangles.vertices.size();
}

void writeOwnVertices(const SceneData& scene, Slot slot, const UvMap* uvMaps, BatchVertex* out) {
    World world;
    scene.makeWorlds({&slot, 1}, &world);

    if (scene.poses[slot].kind == NodeKind::Shapes) {
        writeShapeVertices(scene.findExtras(slot)->shapes, world, !scene.styleOf(slot).material,
                           out);
    } else if (const Extras& extras = *scene.findExtras(slot); extras.hasGrid()) {
        writeGrid(scene, slot, extras.reach, world, uvMaps[scene.styleIds[slot]], out);
    } else {
        writeTriangleVertices(scene, slot, world, uvMaps[scene.styleIds[slot]], out);
    }
}

Box boundsOfTriangles(const SceneData& scene, Slot slot) {
    const Extras& extras = *scene.findExtras(slot);
    Box box;
    if (extras.hasGrid()) {
        std::array<BatchVertex, gridVertexCount(true)> grid{};
        writeGrid(scene, slot, extras.reach, {}, {}, grid.data());
        box.add(grid.front().position);
        box.add(grid[gridVertexCount(extras.isSliced()) - 1].position);
        return box;
    }
    const Box& given = extras.bounds;
    const glm::vec3 shift = shiftToPixels(scene, slot);
    box.add(flipped(given.low, scene, slot) + shift);
    box.add(flipped(given.high, scene, slot) + shift);
    return box;
}

}  // namespace matc::detail
