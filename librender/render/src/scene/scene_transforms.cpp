// The members of SceneData that derive matrices and colours from poses.
#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/trigonometric.hpp>

#include "queue/batch_vertex.h"
#include "scene/growth.h"
#include "scene/kernels.h"
#include "scene/scene_data.h"
#include "scene/vertex_writing.h"

namespace matc::detail {
namespace {

glm::mat4 rotationOf(const glm::vec3& degrees, float rotationSkew) {
    const float ofY = glm::radians(degrees.z);
    const float ofX = glm::radians(degrees.z + rotationSkew);
    glm::mat4 matrix{1};
    matrix[0] = {std::cos(ofX), -std::sin(ofX), 0, 0};
    matrix[1] = {std::sin(ofY), std::cos(ofY), 0, 0};
    if (degrees.y != 0) matrix = glm::rotate(matrix, glm::radians(degrees.y), {0, 1, 0});
    if (degrees.x != 0) matrix = glm::rotate(matrix, glm::radians(degrees.x), {1, 0, 0});
    return matrix;
}

}  // namespace

void SceneData::setContentSize(Slot slot, glm::vec2 size) {
    if (poses[slot].size == size) return;
    poses[slot].size = size;
    touch(slot, kMoved | kRestyled).pivot = links[slot].anchor * size;
    for (const Slot child : childrenOf(slot)) followParentSize(child);
}

void SceneData::followParentSize(Slot slot) {
    const Extras* rare = findExtras(slot);
    if (rare == nullptr || !rare->normalizedPosition) return;
    Pose& pose = touch(slot);
    pose.position = {*rare->normalizedPosition * poses[parentOf(slot)].size, pose.position.z};
    followHeight(slot);
}

glm::mat4 SceneData::nodeToParent(Slot slot) const {
    const Pose& pose = poses[slot];
    const Extras& rare = extras_[links[slot].extras];
    const glm::vec3 pivot{pose.pivot, 0};
    glm::mat4 matrix = glm::scale(rotationOf(pose.rotation, rare.rotationSkew), pose.scale);
    matrix[3] = {rare.ignoresAnchor ? pose.position + pivot : pose.position, 1};
    if (!pose.elaborate) return glm::translate(matrix, -pivot);
    glm::mat4 skew{1};
    skew[1].x = std::tan(glm::radians(rare.skew.x));
    skew[0].y = std::tan(glm::radians(rare.skew.y));
    return glm::translate(matrix * skew, -pivot) * rare.additional;
}

Color SceneData::cascaded(Slot parent, Color displayed) const {
    const Pose& pose = poses[parent];
    if (!pose.cascadeColor) displayed = {255, 255, 255, displayed.a};
    if (!pose.cascadeOpacity) displayed.a = 255;
    return displayed;
}

NodeArrays SceneData::arrays() const {
    return {poses.data(), parents.data(), familyWorlds_.data(), appearances.data(),
            styleIds.data()};
}

void SceneData::makeQuads(std::span<const Slot> slots, const UvMap* uvMaps, VertexOutput out,
                          Lookout* lookout) const {
    if (!expandQuads(arrays(), slots, uvMaps, out, lookout)) return;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (!poses[slots[i]].elaborate) continue;
        if (lookout != nullptr) lookout->doubtful.push_back(slots[i]);
        World world;
        makeWorlds(slots.subspan(i, 1), &world);
        writeQuad(*this, slots[i], world, uvMaps[styleIds[slots[i]]], out.data + i * kQuadVertices);
    }
}

void SceneData::makeWorlds(std::span<const Slot> slots, World* out) const {
    if (!composeWorlds(arrays(), slots, out)) return;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (!poses[slots[i]].elaborate) continue;
        const glm::mat4 local = nodeToParent(slots[i]);
        const World& outer = familyWorlds_[parents[slots[i]]];
        out[i] = {outer.turn(local[0]), outer.turn(local[1]), outer.turn(local[2]),
                  outer.place(local[3]), out[i].color};
        // Or a clipped node that fades would vanish half way. A shape is always elaborate.
        if (isClipShape(slots[i])) out[i].color.a = poses[slots[i]].color.a;
    }
}

World SceneData::worldOf(Slot slot) {
    worldOfFamily(parents[slot]);
    World world;
    makeWorlds({&slot, 1}, &world);
    return world;
}

void SceneData::makeWorldsDownTo(FamilyId family) {
    stack_.clear();
    for (FamilyId at = family; families[at].worldUpdate != updates_;
         at = parents[families[at].owner]) {
        stack_.push_back(at);
    }
    World world;
    while (!stack_.empty()) makeWorldsOfFamilies({&families[takeLast(stack_)].owner, 1}, &world);
}

void SceneData::makeWorldsOfFamilies(std::span<const Slot> owners, World* room) {
    makeWorlds(owners, room);
    for (std::size_t i = 0; i < owners.size(); ++i) {
        const FamilyId family = ranks[owners[i]].family;
        familyWorlds_[family] = room[i];
        familyWorlds_[family].color = cascaded(owners[i], room[i].color);
        families[family].worldUpdate = updates_;
    }
}

}  // namespace matc::detail
