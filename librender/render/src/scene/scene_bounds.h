#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "scene/box_forest.h"
#include "scene/node_keys.h"

namespace matc::detail {

/// Where the still parts of a scene are, so that a camera need not look at those it cannot see.
/// All is in the space of a node's parent, so nothing here changes when a layer moves. It knows
/// nothing of restless nodes, which cost less to test than to keep track of.
class SceneBounds {
public:
    SceneBounds(const SceneData& scene, NodeKeys& keys) : scene_(scene), keys_(keys) {}

    /// Begins a frame.
    void follow(std::span<const Change> changes);
    /// For when changes were missed.
    void forget();

    /// Whether the family, with all its descendants, is known to be outside a frustum in its space.
    [[nodiscard]] bool isOutside(FamilyId family, const Frustum& frustum);

    [[nodiscard]] bool isIndexed(FamilyId family) const {
        return families_[family].index != nullptr;
    }
    /// Keeps the family's still children in a tree from now on.
    void index(FamilyId family);
    /// The children of an indexed family that may be in the frustum, or have descendants in it.
    void find(FamilyId family, const Frustum& frustum, BoxForest::Found& found);

private:
    using Frame = std::uint64_t;
    /// What has not changed for so many frames is still.
    static constexpr Frame kStillAfter = 32;

    /// Each child is either in the tree or restless.
    struct Index {
        BoxForest::Tree tree = 0;
        std::vector<Slot> restless{};
        /// When each of those last changed.
        std::vector<Frame> changedIn{};
    };
    struct FamilyBounds {
        /// When any descendant last changed.
        Frame changedIn = 0;
        bool isMeasured = false;
        /// Around all descendants, if it is measured; nothing if they may draw anywhere.
        std::optional<Box> reach{};
        std::unique_ptr<Index> index{};
    };
    /// Where a node is among the restless.
    struct Seat {
        FamilyId family = kNoIndex;
        std::uint32_t position = 0;
    };

    [[nodiscard]] bool isStill(Frame changedIn) const { return frame_ - changedIn >= kStillAfter; }
    void makeRestless(Slot slot);
    void unseat(Slot slot);
    /// Moves those that have come to rest into the tree.
    void settle(Index& index);
    /// Adds it to `settling_`, unless it cannot be in a tree.
    bool prepareToSettle(Slot slot);
    void plantSettling(const Index& index);

    void measure(FamilyId family);
    [[nodiscard]] std::span<const Slot> childrenOutsideTree(FamilyId family) const;
    /// With its descendants, which have been measured.
    [[nodiscard]] std::optional<Box> boxInParent(Slot slot);

    const SceneData& scene_;
    NodeKeys& keys_;
    Frame frame_ = kStillAfter;
    std::vector<FamilyBounds> families_;
    BoxForest forest_;
    bool hasIndex_ = false;
    /// By slot. It reaches only as far as nodes have been restless.
    std::vector<Seat> seats_;

    // Kept only for their memory.
    std::vector<BoxForest::Item> settling_;
    std::vector<FamilyId> unmeasured_;
};

}  // namespace matc::detail
