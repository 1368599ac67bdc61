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

void NodeOutline::forEachTriangle(Slot slot, const World& world, const std::function<void(const Triangle&)>& visit) {
    const NodeKind kind = scene_.poses[slot].kind;
    if (kind == NodeKind::Sprite || kind == NodeKind::Shapes) {
        const std::span<const std::uint32_t> indices = writeFlat(slot, world);
        for (std::size_t i = 0; i < indices.size(); i += 3) visit({vertices_[indices[i]], vertices_[indices[i + 1]], vertices_[indices[i + 2]]});
    } else if (const Mesh& mesh = scene_.styleOf(slot).mesh) {
        const auto placed = [&](const glm::vec3& point) { return BatchVertex{world.place(point), world.color, {}}; };
        Access::data(mesh)->forEachTriangle(scene_.readExtras(slot).joints, [&](const auto& corners) {
            visit({placed(corners[0]), placed(corners[1]), placed(corners[2])});
        });
    }
}

}  // namespace detail

Rect Node::bounds() const {
    const auto [scene, top] = detail::refer(*this);
    detail::NodeOutline outline{scene};
    detail::Box box;
    std::vector<std::pair<detail::Slot, glm::mat4>> waiting{{top, nodeToWorld()}};
    while (!waiting.empty()) {
        const auto [slot, toWorld] = detail::takeLast(waiting);
        outline.forEachTriangle(slot, {toWorld[0], toWorld[1], toWorld[2], toWorld[3]}, [&](const auto& triangle) {
            for (const detail::BatchVertex& vertex : triangle) box.add(vertex.position);
        });
        for (const detail::Slot child : scene.childrenOf(slot)) {
            if (!scene.poses[child].hidden) waiting.emplace_back(child, toWorld * scene.nodeToParent(child));
        }
    }
    if (box.low.x > box.high.x) return {};
    return {box.low.x, box.low.y, box.high.x - box.low.x, box.high.y - box.low.y};
}

}  // namespace matc
