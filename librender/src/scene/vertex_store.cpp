#include "scene/vertex_store.h"

#include <algorithm>
#include <utility>

#include "scene/vertex_writing.h"

namespace matc::detail {
namespace {

void writeAllVertices(const SceneData& scene, const Layout& layout, std::byte* mapped,
                      const std::function<void(const Run&)>& follow) {
    auto* vertices = reinterpret_cast<BatchVertex*>(mapped);
    for (const Run& run : layout.runs()) {
        Run block = run;
        for (std::uint32_t left = run.count; left > 0; left -= block.count) {
            block.count = std::min<std::uint32_t>(left, kKernelBlock);
            if (run.hasVertices()) {
                writeVertices(scene, layout, block, {vertices + block.firstVertex, true});
            }
            follow(block);
            block.firstItem += block.count;
            block.firstVertex += block.count * kQuadVertices;
        }
    }
    finishMappedWrites();
}

}  // namespace

void VertexStore::update(gl::Device& device, const SceneData& scene, Layout& layout,
                         const Changes& changes, const std::function<void(const Run&)>& follow) {
    if (changes.any()) updateOwnShapes(scene, layout);
    const bool streams = changes.everything && everythingChangedLastTime_;
    everythingChangedLastTime_ = changes.everything;
    const std::size_t size = layout.vertexCount() * sizeof(BatchVertex);
    if (size == 0) {
        if (changes.everything) std::ranges::for_each(layout.runs(), std::cref(follow));
    } else if (streams) {
        writeAllVertices(scene, layout, stream_.reserve(device, size), follow);
        streamedBase_ = stream_.commit(device, size) / sizeof(BatchVertex);
    } else if (changes.everything || streaming_) {
        writeAllVertices(scene, layout, retained_.mapAnew(device, size), follow);
        retained_.unmap(device);
    } else {
        patch(device, scene, layout, changes.runs);
    }
    streaming_ = streams;
}

void VertexStore::patch(gl::Device& device, const SceneData& scene, const Layout& layout,
                        std::span<const Run> runs) {
    // Neighbours go up together.
    std::size_t first = 0;
    std::size_t staged = 0;
    const auto upload = [&] {
        if (staged == 0) return;
        retained_.update(device, first * sizeof(BatchVertex),
                         std::as_bytes(std::span{staging_}.first(std::exchange(staged, 0))));
    };
    for (const Run& run : runs) {
        if (!run.hasVertices()) continue;
        if (run.firstVertex != first + staged) {
            upload();
            first = run.firstVertex;
        }
        const std::size_t count = vertexCountOf(scene, layout, run);
        if (staging_.size() < staged + count) staging_.resize(2 * (staged + count));
        writeVertices(scene, layout, run, {staging_.data() + staged, false});
        staged += count;
    }
    upload();
}

void VertexStore::updateOwnShapes(const SceneData& scene, Layout& layout) {
    for (auto& [node, own] : layout.ownShapes) {
        const Extras& extras = *scene.findExtras(node.first);
        const Color color = scene.worlds[node.first].color;
        if (own.revision == extras.shapeRevision && own.color == color) continue;
        own.revision = extras.shapeRevision;
        own.color = color;

        const std::size_t count = extras.shapes.vertices.size();
        if (staging_.size() < count) staging_.resize(count);
        writeShapeVertices(extras.shapes, {.color = color}, true, staging_.data());
        shapeDesc_.vertices = std::as_bytes(std::span{staging_}.first(count));
        shapeDesc_.indices32 = extras.shapes.indices;
        own.mesh.assign(shapeDesc_);
    }
}

}  // namespace matc::detail
