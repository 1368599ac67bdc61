#include "scene/draw_order.h"

#include <algorithm>
#include <utility>

#include "access.h"
#include "resources/material_data.h"
#include "scene/growth.h"

namespace matc::detail {
namespace {

/// A parent is drawn before the first of its children whose local z is not negative.
const SiblingRank kRankAmongOwnChildren{0x8000'0000U, 0, 0};

Band bandOfGlobalZ(float z) { return z < 0 ? Band::Behind : z > 0 ? Band::InFront : Band::Flat; }

Band bandOfGroup(const SceneData& scene, Slot owner) {
    return scene.isClipShape(owner) ? Band::Shape : bandOfGlobalZ(scene.ranks[owner].globalZ);
}

/// The rank of a node in the queue that the end of its upward path is in: that of the
/// outermost group on the way, or else its own.
std::pair<Band, float> queueRank(const SceneData& scene, Slot node, std::span<const Slot> path) {
    const auto group = std::find_if(path.rbegin(), path.rend(), [&](Slot slot) {
        return scene.poses[slot].hasFamily && scene.hasGroup(slot);
    });
    if (group == path.rend()) return {bandOf(scene, node), scene.ranks[node].globalZ};
    return {bandOfGroup(scene, *group), scene.ranks[*group].globalZ};
}

bool isPlainSibling(const Rank& rank) { return rank.family == kTopFamily && rank.hasOwnBand == 0; }

}  // namespace

Band bandOf(const SceneData& scene, Slot slot) {
    const NodeKind kind = scene.poses[slot].kind;
    if (kind == NodeKind::BeginGroup) return Band::Opening;
    if (kind == NodeKind::EndGroup) return Band::Closing;
    const Band band = bandOfGlobalZ(scene.ranks[slot].globalZ);
    if (band != Band::Flat || kind != NodeKind::Mesh) return band;
    const Style& style = scene.styleOf(slot);
    if (style.withSprites) return band;
    const bool blends =
        style.material && Access::data(style.material)->anyPass(&LoadedPass::fileTurnsBlendingOn);
    return blends || scene.isTranslucent(slot) ? Band::Transparent : Band::Opaque;
}

SiblingRank siblingRank(const SceneData& scene, Slot slot) {
    const Rank& rank = scene.ranks[slot];
    return {sortKeyOf(rank.localZ), rank.height, rank.arrival};
}

bool DrawOrder::precedes(const SceneData& scene, Slot a, Slot b) {
    if (scene.parents[a] == scene.parents[b] && isPlainSibling(scene.ranks[a]) &&
        isPlainSibling(scene.ranks[b])) {
        const float zOfA = scene.ranks[a].globalZ;
        const float zOfB = scene.ranks[b].globalZ;
        return zOfA != zOfB ? zOfA < zOfB : siblingRank(scene, a) < siblingRank(scene, b);
    }

    const auto climb = [&](Slot from, std::vector<Slot>& path) {
        path.clear();
        for (Slot at = from; at != kRoot; at = scene.parentOf(at)) path.push_back(at);
        climbed_ += path.size();
    };
    climb(a, pathOfA_);
    climb(b, pathOfB_);
    // Only what is below their nearest common ancestor can tell them apart.
    while (!pathOfA_.empty() && !pathOfB_.empty() && pathOfA_.back() == pathOfB_.back()) {
        pathOfA_.pop_back();
        pathOfB_.pop_back();
    }
    const auto rankOf = [&](Slot node, const std::vector<Slot>& path) {
        return std::pair{queueRank(scene, node, path),
                         path.empty() ? kRankAmongOwnChildren : siblingRank(scene, path.back())};
    };
    return rankOf(a, pathOfA_) < rankOf(b, pathOfB_);
}

std::span<const std::uint32_t> DrawOrder::sort(const SceneData& scene, std::span<const Slot> slots,
                                               bool hasMeshesOrGroups) {
    findBranches(scene, slots);
    arrangeTree(scene);
    const auto hasGlobalZ = [&](Slot slot) { return scene.ranks[slot].globalZ != 0; };
    if (hasMeshesOrGroups || std::ranges::any_of(slots, hasGlobalZ)) arrangeQueues(scene);
    return withoutBranches();
}

std::span<const std::uint32_t> DrawOrder::sortByTree(const SceneData& scene,
                                                     std::span<const Slot> slots) {
    findBranches(scene, slots);
    arrangeTree(scene);
    return withoutBranches();
}

FamilyId DrawOrder::listOf(const SceneData& scene, std::uint32_t thing) const {
    const Slot slot = slotOf(scene, thing);
    const FamilyId own = scene.ranks[slot].family;
    return own == kTopFamily || isBranch(thing) ? scene.parents[slot] : own;
}

void DrawOrder::findBranches(const SceneData& scene, std::span<const Slot> slots) {
    for (const FamilyId family : branches_) reached_[family] = {};
    growTo(scene.families.size(), reached_);
    branches_.clear();
    nodes_ = slots;
    // Siblings alone need no branch above them.
    const auto isSibling = [&](Slot slot) {
        return scene.parents[slot] == scene.parents[slots[0]] &&
               scene.ranks[slot].family == kTopFamily;
    };
    if (scene.families.size() == 1 || std::ranges::all_of(slots, isSibling)) return;
    for (std::uint32_t node = 0; node < slots.size(); ++node) {
        const auto before = static_cast<std::ptrdiff_t>(branches_.size());
        for (FamilyId at = listOf(scene, node); at != kTopFamily && !reached_[at].isBranch;
             at = scene.parents[scene.families[at].owner]) {
            reached_[at].isBranch = true;
            branches_.push_back(at);
        }
        std::reverse(branches_.begin() + before, branches_.end());
    }
}

void DrawOrder::arrangeTree(const SceneData& scene) {
    // The branches first, since parents have most often arrived before their children.
    sorter_.reset(nodes_.size() + branches_.size(), nodes_.size());
    const auto sortSiblings = [&](std::uint32_t amongOwnChildren, auto keyOf) {
        sorter_.sortBy([&](std::uint32_t thing) {
            const Slot slot = slotOf(scene, thing);
            const bool standsWithin = scene.ranks[slot].family != kTopFamily && !isBranch(thing);
            return standsWithin ? amongOwnChildren : keyOf(slot);
        });
    };
    const auto [ownZ, ownHeight, ownArrival] = kRankAmongOwnChildren;
    sortSiblings(ownArrival, [&](Slot slot) { return scene.ranks[slot].arrival; });
    const auto ordersByY = [&](FamilyId family) { return scene.families[family].ordersByY; };
    if (branches_.empty() ? !nodes_.empty() && ordersByY(scene.parents[nodes_[0]])
                          : std::ranges::any_of(branches_, ordersByY)) {
        sortSiblings(ownHeight, [&](Slot slot) { return scene.ranks[slot].height; });
    }
    // Asked in the order of their slots: by now, the sorter's is scattered.
    const auto hasLocalZ = [&](Slot slot) { return scene.ranks[slot].localZ != 0; };
    const auto ownerOf = [&](FamilyId family) { return scene.families[family].owner; };
    if (std::ranges::any_of(nodes_, hasLocalZ) ||
        std::ranges::any_of(branches_, hasLocalZ, ownerOf)) {
        sortSiblings(ownZ, [&](Slot slot) { return sortKeyOf(scene.ranks[slot].localZ); });
    }
    if (!branches_.empty())
        sorter_.sortBy([&](std::uint32_t thing) { return listOf(scene, thing); });
    flatten();
}

void DrawOrder::arrangeQueues(const SceneData& scene) {
    // Only the branches of groups remain. A branch comes before all that is in it.
    const auto queueOf = [&](std::uint32_t thing) { return reached_[listOf(scene, thing)].queue; };
    std::size_t kept = 0;
    for (const std::uint32_t thing : order_) {
        if (isBranch(thing)) {
            const bool isGroup = scene.hasGroup(slotOf(scene, thing));
            reached_[branchOf(thing)].queue = isGroup ? branchOf(thing) : queueOf(thing);
            if (!isGroup) continue;
        }
        order_[kept++] = thing;
    }
    sorter_.reset(std::span{order_}.first(kept));

    const auto globalZOf = [&](std::uint32_t thing) {
        return scene.ranks[slotOf(scene, thing)].globalZ;
    };
    sorter_.sortBy([&](std::uint32_t thing) { return sortKeyOf(globalZOf(thing)); });
    sorter_.sortBy([&](std::uint32_t thing) {
        return static_cast<std::uint32_t>(isBranch(thing) ? bandOfGroup(scene, slotOf(scene, thing))
                                                          : bandOf(scene, nodes_[thing]));
    });
    if (!branches_.empty()) sorter_.sortBy(queueOf);
    flatten();
}

void DrawOrder::flatten() {
    const std::span<const RadixSorter::Item> items = sorter_.items();
    growTo(items.size(), order_);
    order_.resize(items.size());
    if (branches_.empty()) {
        std::ranges::transform(items, order_.begin(), &RadixSorter::Item::thing);
        return;
    }
    for (std::uint32_t at = 1; at < items.size(); ++at) {
        if (items[at].key != items[at - 1].key) reached_[items[at].key].start = at;
    }
    // No list is empty, and the top's is first.
    std::uint32_t at = 0;
    for (std::uint32_t& next : order_) {
        next = items[at].thing;
        const bool listGoesOn = at + 1 < items.size() && items[at + 1].key == items[at].key;
        if (isBranch(next)) {
            if (listGoesOn) resumeAt_.push_back(at + 1);
            at = reached_[branchOf(next)].start;
        } else if (listGoesOn) {
            ++at;
        } else if (!resumeAt_.empty()) {
            at = takeLast(resumeAt_);
        }
    }
}

std::span<const std::uint32_t> DrawOrder::withoutBranches() {
    if (!branches_.empty())
        std::erase_if(order_, [&](std::uint32_t thing) { return isBranch(thing); });
    return order_;
}

}  // namespace matc::detail
