#pragma once

#include "access.h"
#include "scene/scene_data.h"

namespace matc::detail {

/// A node that exists.
struct NodeRef {
    SceneData& scene;
    Slot slot;

    [[nodiscard]] const Pose& pose() const { return scene.poses[slot]; }
    [[nodiscard]] Appearance& appearance() const { return scene.appearances[slot]; }
    [[nodiscard]] Rank& rank() const { return scene.ranks[slot]; }
    [[nodiscard]] Links& links() const { return scene.links[slot]; }
    [[nodiscard]] Extras& extras() const { return scene.extras(slot); }
    Pose& touch(ChangeKinds kinds = kMoved) const { return scene.touch(slot, kinds); }

    template <class Value>
    void setStyle(Value Style::* member, const Value& value) const {
        Style style = scene.styleOf(slot);
        style.*member = value;
        scene.restyle(slot, style);
    }
};

[[nodiscard]] inline bool exists(const Node& node) noexcept {
    const SceneData* scene = Access::scene(node).get();
    const Slot slot = Access::slot(node);
    // Slots are never given up while a scene lives.
    return scene != nullptr && !scene->destroyed &&
           scene->generations[slot] == Access::generation(node);
}

[[noreturn]] void throwStaleHandle(const Node& node);

[[nodiscard]] inline NodeRef refer(const Node& node) {
    if (!exists(node)) [[unlikely]]
        throwStaleHandle(node);
    return {*Access::scene(node), Access::slot(node)};
}

/// The root for an empty node.
[[nodiscard]] Slot parentSlotIn(const SceneData& scene, const Node& parent);

template <class Handle = Node>
[[nodiscard]] Handle handleOf(const std::shared_ptr<SceneData>& scene, Slot slot) {
    Handle handle;
    Node& node = handle;
    Access::scene(node) = scene;
    Access::slot(node) = slot;
    Access::generation(node) = scene->generations[slot];
    return handle;
}

}  // namespace matc::detail
