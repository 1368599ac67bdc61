#pragma once

#include <array>
#include <vector>

#include "scene/group_plan.h"
#include "scene/kernels.h"

namespace matc::detail {

/// Fills a queue from the runs of a view. The work is in proportion to the runs, the meshes, and
/// those sprites that have to be queued one by one.
class ViewPlan final : private IndexSource {
public:
    ViewPlan(SceneData& scene, NodeKeys& keys, ChunkedOrder& order)
        : scene_(scene), keys_(keys), order_(order) {}

    /// `ambient` is the sum of the ambient lights, if there are any.
    void make(const Camera& camera, const std::optional<glm::vec3>& ambient);

    [[nodiscard]] Queue& queue() { return queue_; }
    [[nodiscard]] WordTable& instanceTags() { return instanceTags_; }
    /// Whether it owes something to where sprites are, or to their colours.
    [[nodiscard]] bool dependsOnSprites() const { return dependsOnSprites_; }
    /// The nodes of a draw call that the queue made.
    [[nodiscard]] std::vector<Slot> slotsOf(const TracedDraw& draw) const;

private:
    using Run = ChunkedOrder::Run;
    struct MeshEntry {
        Slot slot;
        Look look;
    };

    void writeIndices(const IndexBlock& block, std::uint32_t* out) const override {
        order_.writeIndices(scene_, block, out);
    }

    /// Fills `runKeys_`, in which shapes take the key of nearby sprites if they can.
    void chooseKeys();
    /// Whether moving sprites past one another could save a draw call. Fills `firstRunOfKey_`.
    [[nodiscard]] bool gainsByReordering();

    // Each plans the runs from `first` on that belong together, and returns where they end.
    [[nodiscard]] std::size_t planSprites(std::size_t first, bool mayReorder);
    [[nodiscard]] std::size_t planSortedMeshes(std::size_t first);

    void planOneByOne(Run& run, KeyId key, bool tracks);
    [[nodiscard]] bool isBuiltinShapes(const Run& run) const;
    void planMeshes(std::span<const Slot> slots, Look look);
    void tagInstances(std::span<const Slot> slots, std::uint32_t first, const DrawKey& key);
    void planStep(Slot slot, Look::Kind kind);
    /// Returns the index of the first.
    std::uint32_t addInstances(std::span<const Slot> slots, const glm::vec4& tint);

    SceneData& scene_;
    NodeKeys& keys_;
    ChunkedOrder& order_;
    GroupPlan groups_{scene_, keys_, order_};
    Queue queue_;
    bool dependsOnSprites_ = false;
    /// The node of each instance.
    std::vector<Slot> instanceSlots_;
    WordTable instanceTags_;

    // For make() alone.
    Camera camera_;
    glm::mat4 viewProjection_{1};
    std::optional<glm::vec3> ambient_;
    std::vector<Run*> runs_;
    std::vector<KeyId> runKeys_;
    std::vector<std::uint32_t> firstRunOfKey_;
    std::vector<MeshEntry> meshes_;
    std::vector<Slot> alike_;
    RadixSorter sorter_;
    std::array<World, kKernelBlock> worlds_;
};

}  // namespace matc::detail
