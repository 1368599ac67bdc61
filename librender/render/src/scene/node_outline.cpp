#include "scene/node_outline.h"

#include "scene/growth.h"
#include "scene/node_access.h"
#include "scene/vertex_writing.h"

namespace matc {
namespace detail {

std::span<const std::uint32_t> NodeOutline::writeFlat(Slot slot, const World& world) {
    const Extras& extras = scene_.readExtras(slot);
    if (scene_.poses[slot].kind == NodeKind::Shapes) {
        vertices_.resize(extras.shapes.vertices.size());
        writeShapeVertices(extras.shapes, world, false, vertices_.data());
        return extras.shapes.indices;
    }
    const glm::vec2 size = scene_.styleOf(slot).textureSize;
    const UvMap map{.scale = 1.0f / glm::vec4{size, size}, .whole = {0, 0, size}};
    if (extras.triangles.indices.empty() || extras.isSliced()) {
        vertices_.resize(gridVertexCount(extras.isSliced()));
        writeGrid(scene_, slot, 0, world, map, vertices_.data());
        return gridIndices(extras.isSliced());
    }
    vertices_.resize(extras.triangles.vertices.size());
    writeTriangleVertices(scene_, slot, world, map, vertices_.data());
    return extras.triangles.indices;
}

void NodeOutline::forEachTriangle(Slot slot, const World& world,
                                  const std::function<void(const Triangle&)>& visit) {
    const NodeKind kind = scene_.poses[slot].kind;
    if (kind == NodeKind::Sprite || kind == NodeKind::Shapes) {
        const std::span<const std::uint32_t> indices = writeFlat(slot, world);
        for (std::size_t i = 0; i < indices.size(); i += 3)
            visit({vertices_[indices[i]], vertices_[indices[i + 1]], vertices_[indices[i + 2]]});
    } else if (const Mesh& mesh = scene_.styleOf(slot).mesh) {
        const auto placed = [&](const glm::vec3& point) {
            return BatchVertex{world.place(point), world.color, {}};
        };
        Access::data(mesh)->forEachTriangle(
            scene_.readExtras(slot).joints, [&](const auto& corners) {
                visit({placed(corners[0]), placed(corners[1]), placed(corners[2])});
            });
    }
}

namespace {

struct BoundedNode {
    Slot slot;
    glm::mat4 toWorld;
    /// What the clips above it leave.
    Box room{glm::vec3{std::numeric_limits<float>::lowest()},
             glm::vec3{std::numeric_limits<float>::max()}};
};

Box overlapOf(const Box& a, const Box& b) {
    return {glm::max(a.low, b.low), glm::min(a.high, b.high)};
}

bool coversNothing(const Box& box) { return box.low.x > box.high.x || box.low.y > box.high.y; }

/// Only its x and y mean anything.
Box boxAround(const SceneData& scene, const BoundedNode& top, bool honoursClips) {
    NodeOutline outline{scene};
    Box all;
    for (std::vector<BoundedNode> waiting{top}; !waiting.empty();) {
        auto [slot, toWorld, room] = takeLast(waiting);
        const Slot shape = scene.clipOf(slot);
        if (honoursClips && shape != kRoot && !scene.readExtras(slot).clipInverted) {
            room = overlapOf(room,
                             boxAround(scene, {shape, toWorld * scene.nodeToParent(shape)}, false));
        }
        Box own;
        outline.forEachTriangle(slot, {toWorld[0], toWorld[1], toWorld[2], toWorld[3]},
                                [&](const auto& triangle) {
                                    for (const BatchVertex& vertex : triangle)
                                        own.add(vertex.position);
                                });
        if (own = overlapOf(own, room); !coversNothing(own)) all.add(own);
        for (const Slot child : scene.childrenOf(slot)) {
            if (child != shape && !scene.poses[child].hidden)
                waiting.push_back({child, toWorld * scene.nodeToParent(child), room});
        }
    }
    return all;
}

}  // namespace
}  // namespace detail

Rect Node::bounds() const {
    const auto [scene, slot] = detail::refer(*this);
    const detail::Box box = detail::boxAround(scene, {slot, nodeToWorld()}, true);
    if (detail::coversNothing(box)) return {};
    return {box.low.x, box.low.y, box.high.x - box.low.x, box.high.y - box.low.y};
}

}  // namespace matc
