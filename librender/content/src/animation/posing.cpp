#include <algorithm>
#include <limits>

#include "animation/player.h"
#include "content/placing.h"

namespace matc {
namespace {

/// What takes each vertex of a part to the model's space.
class PartMover {
public:
    PartMover(const ModelDesc& model, PartIndex index, std::span<const glm::mat4> pose)
        : own_(pose[index.node]) {
        const PartDesc& part = model.nodes[index.node].parts[index.part];
        if (!part.skin) return;
        const SkinDesc& skin = model.skins[*part.skin];
        palette_ = paletteOf(skin, pose);
        if (!skin.movesWithNode) own_ = glm::mat4(1);
        joints_ = part.geometry->vertices->column(AttributeSlot::BlendIndices, glm::vec4(0));
        weights_ = part.geometry->vertices->column(AttributeSlot::BlendWeights, {1, 0, 0, 0});
    }

    [[nodiscard]] glm::mat4 matrix(std::size_t vertex) const {
        if (palette_.empty()) return own_;
        const glm::vec4 joints = joints_[vertex];
        const glm::vec4 weights = weights_[vertex];
        glm::mat4 sum(0);
        for (int at = 0; at < 4; ++at) {
            if (weights[at] != 0 && joints[at] >= 0 &&
                joints[at] < static_cast<float>(palette_.size()))
                sum += palette_[static_cast<std::size_t>(joints[at])] * weights[at];
        }
        sum[3].w = 1;
        return own_ * sum;
    }

private:
    glm::mat4 own_;
    std::vector<glm::mat4> palette_;
    VertexTable::Column joints_;
    VertexTable::Column weights_;
};

/// A part alone, with just the vertices that it uses.
PartGeometry compacted(const PartGeometry& geometry) {
    PartGeometry result = geometry;
    result.vertices =
        std::make_shared<VertexTable>(usedVertices(*geometry.vertices, result.indices));
    return result;
}

VertexTable movedVertices(VertexTable vertices, const PartMover& mover) {
    using enum AttributeSlot;
    for (const AttributeSlot slot : {Position, Normal, Tangent, Binormal}) {
        const auto column = vertices.column(slot);
        if (!column) continue;
        std::vector<glm::vec4> values(vertices.count());
        for (std::size_t at = 0; at < values.size(); ++at) {
            const glm::vec4 value = column[at];
            const glm::vec4 moved =
                mover.matrix(at) * glm::vec4(glm::vec3(value), slot == Position);
            values[at] = {glm::vec3(moved), value.w};
        }
        vertices.set(slot, column.size == 4 ? 4 : 3, values);
    }
    vertices.erase(BlendIndices);
    vertices.erase(BlendWeights);
    return vertices;
}

}  // namespace

std::vector<glm::mat4> poseOf(const ModelDesc& model, std::optional<ClipTime> at) {
    const detail::Rig rig(model);
    detail::Player player(model, rig);
    if (at) {
        player.play(at->clip, {});
        player.seek(at->seconds);
        player.update();
    }
    std::vector matrices(model.nodes.size(), glm::mat4(1));
    rig.accumulate(player.pose(), matrices);
    return matrices;
}

std::vector<glm::mat4> paletteOf(const SkinDesc& skin, std::span<const glm::mat4> pose) {
    std::vector<glm::mat4> palette(skin.joints.size());
    detail::fillPalette(skin, pose, palette);
    return palette;
}

ModelBounds boundsOf(const ModelDesc& model, std::span<const glm::mat4> pose) {
    const auto forEachPoint = [&](const auto& visit) {
        for (const PartIndex index : model.parts()) {
            const PartGeometry& geometry = *model.nodes[index.node].parts[index.part].geometry;
            const auto positions = geometry.vertices->column(AttributeSlot::Position);
            const PartMover mover(model, index, pose);
            std::vector<bool> seen(geometry.vertices->count());
            for (const std::uint32_t vertex : geometry.indices) {
                if (seen[vertex]) continue;
                seen[vertex] = true;
                visit(glm::vec3(mover.matrix(vertex) * glm::vec4(glm::vec3(positions[vertex]), 1)));
            }
        }
    };
    constexpr float kHuge = std::numeric_limits<float>::max();
    ModelBounds bounds{glm::vec3(kHuge), glm::vec3(-kHuge)};
    forEachPoint([&](const glm::vec3& point) {
        bounds.low = glm::min(bounds.low, point);
        bounds.high = glm::max(bounds.high, point);
    });
    if (bounds.low.x > bounds.high.x) return {};
    const glm::vec3 middle = (bounds.low + bounds.high) / 2.0F;
    forEachPoint([&](const glm::vec3& point) {
        bounds.radius = std::max(bounds.radius, glm::distance(point, middle));
    });
    return bounds;
}

std::vector<glm::vec3> cornersOf(const ModelDesc& model, PartIndex part,
                                 std::span<const glm::mat4> pose) {
    const PartGeometry& geometry = *model.nodes[part.node].parts[part.part].geometry;
    const auto positions = geometry.vertices->column(AttributeSlot::Position);
    const PartMover mover(model, part, pose);
    std::vector<glm::vec3> corners;
    corners.reserve(geometry.indices.size());
    for (const std::uint32_t vertex : geometry.indices)
        corners.emplace_back(mover.matrix(vertex) * glm::vec4(glm::vec3(positions[vertex]), 1));
    return corners;
}

ModelDesc withoutSkins(ModelDesc model, std::span<const glm::mat4> pose) {
    for (const PartIndex index : model.parts()) {
        PartDesc& part = model.nodes[index.node].parts[index.part];
        if (!part.skin) continue;
        auto geometry = std::make_shared<PartGeometry>(compacted(*part.geometry));
        part.geometry = geometry;
        geometry->vertices = std::make_shared<VertexTable>(
            movedVertices(*geometry->vertices, PartMover(model, index, pose)));
    }
    // Those vertices are in the model's space, so they go to roots of their own.
    for (const std::size_t node : model.walk()) {
        std::vector<PartDesc>& parts = model.nodes[node].parts;
        const auto moved =
            std::ranges::stable_partition(parts, [](const PartDesc& part) { return !part.skin; });
        if (moved.empty()) continue;
        NodeDesc holder{.name = model.nodes[node].name, .parts = {moved.begin(), moved.end()}};
        parts.erase(moved.begin(), moved.end());
        for (PartDesc& part : holder.parts) part.skin.reset();
        model.addNode(std::move(holder));
    }
    model.skins.clear();
    return model;
}

}  // namespace matc
