#pragma once

#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "scene/radix_sorter.h"
#include "scene/scene_data.h"

namespace matc::detail {

/// The parts of a queue, in order: the five that Scene describes, between the ends of its group.
/// The shape of its clip comes before them.
enum class Band : std::uint8_t {
    Opening,
    Shape,
    Behind,
    Opaque,
    Transparent,
    Flat,
    InFront,
    Closing
};

/// On the terms of SceneData::makeWorlds().
[[nodiscard]] Band bandOf(const SceneData& scene, Slot slot);

/// Local z, y and arrival, as keys.
using SiblingRank = std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>;
[[nodiscard]] SiblingRank siblingRank(const SceneData& scene, Slot slot);

/// The order in which nodes are drawn. It is not stored, since it follows from their ranks and
/// those of their ancestors: so any two can be compared, and any set sorted, without a look at the
/// rest. Meshes are in their bands, but not sorted within them.
class DrawOrder {
public:
    [[nodiscard]] bool precedes(const SceneData& scene, Slot a, Slot b);
    /// How many ancestors precedes() has ever had to visit.
    [[nodiscard]] std::size_t climbed() const { return climbed_; }

    /// Indices into `slots`, good until the next call. It saves time to say that none is a mesh
    /// or the end of a group, where that is so.
    [[nodiscard]] std::span<const std::uint32_t> sort(const SceneData& scene,
                                                      std::span<const Slot> slots,
                                                      bool hasMeshesOrGroups);
    /// Likewise, by the tree alone.
    [[nodiscard]] std::span<const std::uint32_t> sortByTree(const SceneData& scene,
                                                            std::span<const Slot> slots);

private:
    /// What a sort knows of a family.
    struct Reached {
        bool isBranch = false;
        /// The family of the group that its nodes are queued in.
        FamilyId queue = kTopFamily;
        /// Where its list begins in the sorter.
        std::uint32_t start = 0;
    };

    // The things that are sorted are the nodes, and after them a branch for each family that they
    // are in or under. A node that has a family stands within it, and the branch in its stead.
    [[nodiscard]] bool isBranch(std::uint32_t thing) const { return thing >= nodes_.size(); }
    [[nodiscard]] FamilyId branchOf(std::uint32_t thing) const {
        return branches_[thing - nodes_.size()];
    }
    [[nodiscard]] Slot slotOf(const SceneData& scene, std::uint32_t thing) const {
        return isBranch(thing) ? scene.families[branchOf(thing)].owner : nodes_[thing];
    }
    [[nodiscard]] FamilyId listOf(const SceneData& scene, std::uint32_t thing) const;

    void findBranches(const SceneData& scene, std::span<const Slot> slots);
    void arrangeTree(const SceneData& scene);
    void arrangeQueues(const SceneData& scene);
    /// From the sorter's lists, each branch followed by what is in it.
    void flatten();
    [[nodiscard]] std::span<const std::uint32_t> withoutBranches();

    std::span<const Slot> nodes_;
    std::vector<FamilyId> branches_;
    std::vector<Reached> reached_;
    RadixSorter sorter_;
    std::vector<std::uint32_t> order_;
    std::vector<std::uint32_t> resumeAt_;

    std::vector<Slot> pathOfA_;
    std::vector<Slot> pathOfB_;
    std::size_t climbed_ = 0;
};

}  // namespace matc::detail
