// The members of CameraView that find which nodes are in view.
#include <algorithm>
#include <array>

#include "scene/camera_view.h"

namespace matc::detail {
namespace {

/// A family smaller than this is tested child by child, however little of it is in view.
constexpr std::size_t kFewestIndexed = 64;
/// So many descendants of changed nodes are looked at even when nothing is in view.
constexpr std::size_t kFewDescendants = 256;
/// Sleepers are sorted and written with the rest, so they must stay few.
constexpr std::size_t kMembersPerSleeper = 8;

Slot slotOfNode(Slot slot) { return slot; }
Slot slotOfNode(Change change) { return change.slot; }
constexpr auto kOwnKinds = [](Change change) { return static_cast<ChangeKinds>(change.kinds); };

/// At most a block, from `at` on.
template <class Element>
std::span<const Element> blockAt(std::span<const Element> all, std::size_t at) {
    return all.subspan(at, std::min(kKernelBlock, all.size() - at));
}

}  // namespace

inline void CameraView::revise(Slot slot, ChangeKinds kinds) {
    const std::uint32_t id = memberOf_[slot];
    Member& member = members_[id];
    found_[id] = Found::Yes;
    if (kinds == 0) return;
    if ((member.place.isAsleep() || (kinds & kToggled) != 0) &&
        member.place.isAsleep() != scene_.poses[slot].concealed) {
        toggleSleep(slot, member);
    }
    if ((kinds & kReordered) != 0) unsettle(slot);
    // A mesh's look follows from its opacity and global z too.
    if ((kinds & kRestyled) != 0 || !member.look.hasVertices()) {
        restyle(slot, member);
        return;
    }
    if ((kinds & kRevalued) != 0) revalue(slot, member);
    if ((kinds & kRewritten) != 0) vertices_.markStale(member.place);
}

template <class Node, class KindsOf, class Keep>
void CameraView::leaveToWriting(std::span<const Node> nodes, KindsOf kindsOf, Keep keep) {
    const std::uint32_t* const memberOf = memberOf_.data();
    const Member* const members = members_.data();
    Found* const found = found_.data();
    VertexStore::Marker marker{vertices_};
    bool anyLeft = false;
    for (const Node node : nodes) {
        const ChangeKinds kinds = kindsOf(node);
        const std::uint32_t id = memberOf[slotOfNode(node)];
        const Place place = members[id].place;
        if (!place.isDrawnLeaf() || (kinds & ~(kRewritten | kReordered)) != 0 ||
            ((kinds & kRewritten) == 0 && !vertices_.isStale(place))) [[unlikely]] {
            keep(node);
            continue;
        }
        marker.markStale(place.quad());
        if ((kinds & kReordered) != 0) unsettle(slotOfNode(node));
        found[id] = Found::Yes;
        anyLeft = true;
    }
    needsLookout_ = needsLookout_ || anyLeft;
}

bool CameraView::maySleep(Slot slot, ChangeKinds kinds) const {
    const Member& member = members_[memberOf_[slot]];
    const bool isQuad = member.look.hasVertices() && !member.place.isPolygon();
    return kinds == kToggled && isQuad && scene_.poses[slot].concealed &&
           (member.place.isAsleep() || sleepers_ < slots_.size() / kMembersPerSleeper);
}

bool CameraView::isShown(Slot slot) const {
    const Pose& pose = scene_.poses[slot];
    if (!pose.draws || pose.concealed) return false;
    return pose.kind >= NodeKind::BeginGroup || (scene_.cameraMaskOf(slot) & camera_.mask) != 0;
}

bool CameraView::isInFrustum(Slot slot, Sight sight) {
    if (sight == Sight::Inside || !keys_.canCull(slot)) return true;
    if (sight == Sight::Outside) return false;
    const std::optional<Box> box = scene_.boxOf(slot);
    return !box || sightOf(*box, frustum_.within(scene_.worldOf(slot))) != Sight::Outside;
}

void CameraView::judge(Slot slot, Sight sight, ChangeKinds kinds) {
    const bool isSeen = isShown(slot) && isInFrustum(slot, sight);
    const bool staysAsleep =
        kinds == 0 && sight == Sight::Inside && members_[memberOf_[slot]].place.isAsleep();
    if (memberOf_[slot] == kNoMember) {
        if (isSeen) enter(slot);
    } else if (isSeen || maySleep(slot, kinds) || staysAsleep) {
        revise(slot, kinds);
    } else {
        leave(slot);
    }
}

void CameraView::judgeAll(std::span<const Slot> slots, const Sight* sights,
                          const ChangeKinds* kinds, bool surveying) {
    std::array<std::uint16_t, kKernelBlock> others;
    std::size_t otherCount = 0;
    const Pose* const poses = scene_.poses.data();
    const std::uint32_t* const memberOf = memberOf_.data();
    const Member* const members = members_.data();
    Found* const found = found_.data();
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const Slot slot = slots[i];
        const Pose& pose = poses[slot];
        const std::uint32_t id = memberOf[slot];
        const Member member = members[id];
        if (id == kNoMember) {
            if (sights[i] == Sight::Outside && !pose.customised && !pose.hasFamily) continue;
        } else if (sights[i] == Sight::Inside && (kinds[i] & ~(kMoved | kReordered)) == 0 &&
                   pose.draws && !pose.concealed && !pose.hasFamily) {
            found[id] = Found::Yes;
            if (member.look.hasVertices() && member.place.isDrawnQuad()) {
                if ((kinds[i] & kMoved) != 0) vertices_.markStale(member.place);
                if ((kinds[i] & kReordered) != 0) unsettle(slot);
                continue;
            }
            const bool isSolid = member.look.kind() == Look::Kind::SolidMeshes;
            if (isSolid && kinds[i] == kMoved && !scene_.isTranslucent(slot)) {
                planIsCurrent_ = false;
                continue;
            }
        }
        others[otherCount++] = static_cast<std::uint16_t>(i);
        if (sights[i] == Sight::Doubtful) prefetch(&scene_.appearances[slot]);
        if (pose.customised) prefetch(&scene_.valueRows[slot]);
        if ((kinds[i] & (kToggled | kReordered)) != 0) order_.prefetchAddress(slot);
    }
    std::array<Slot, kKernelBlock> owners;
    std::size_t ownerCount = 0;
    for (const std::size_t i : std::span{others}.first(otherCount)) {
        const Pose& pose = poses[slots[i]];
        if (pose.draws || memberOf[slots[i]] != kNoMember) judge(slots[i], sights[i], kinds[i]);
        const bool descends = surveying ? !pose.concealed : (kinds[i] & kInherited) != 0;
        if (!pose.hasFamily || !descends) continue;
        passOn(slots[i], kinds[i]);
        owners[ownerCount++] = slots[i];
    }
    if (ownerCount > 1)
        scene_.makeWorldsOfFamilies(std::span{owners}.first(ownerCount), worlds_.data());
}

void CameraView::passOn(Slot slot, ChangeKinds kinds) {
    const FamilyId family = scene_.ranks[slot].family;
    debts_[family].owed |= kinds & kInherited;
    due_.push_back(family);
}

void CameraView::forgiveDebts() {
    for (const FamilyId family : due_) debts_[family] = {};
    due_.clear();
}

std::size_t CameraView::examineChildren(FamilyId family, std::span<const Slot> children,
                                        bool surveying) {
    const World& world = scene_.worldOfFamily(family);
    const ChangeKinds kinds = debts_[family].owed;
    std::size_t outside = 0;
    std::array<Slot, kKernelBlock> slots;
    std::array<ChangeKinds, kKernelBlock> allKinds;
    std::array<Sight, kKernelBlock> sights;
    for (std::size_t at = 0; at < children.size(); at += kKernelBlock) {
        std::size_t count = 0;
        leaveToWriting(
            blockAt(children, at), [kinds](Slot) { return kinds; },
            [&](Slot child) { slots[count++] = child; });
        if (count == 0) continue;
        const std::span<const Slot> block = std::span{slots}.first(count);
        sightNodes(scene_.poses.data(), block, frustum_.within(world), sights.data());
        std::fill_n(allKinds.begin(), count, kinds);
        judgeAll(block, sights.data(), allKinds.data(), surveying);
        if (surveying) outside += count - std::count(&sights[0], &sights[0] + count, Sight::Inside);
    }
    return outside;
}

void CameraView::examineBlock(std::span<const Change> changes) {
    std::array<Slot, kKernelBlock> slots;
    std::array<ChangeKinds, kKernelBlock> kinds;
    std::array<FamilyId, kKernelBlock> parents;
    std::array<Sight, kKernelBlock> sights;
    // In short loops, so that the processor waits for many scattered nodes at once.
    const bool areScattered =
        Slot{changes.back().slot} - Slot{changes.front().slot} >= 2 * changes.size();
    for (std::size_t i = 0; areScattered && i < changes.size(); ++i) {
        prefetch(&members_[memberOf_[changes[i].slot]]);
    }
    std::size_t count = 0;
    std::array<Slot, kKernelBlock> revalued;
    std::size_t revaluedCount = 0;
    leaveToWriting(changes, kOwnKinds, [&](Change change) {
        prefetch(&scene_.styleIds[change.slot]);
        const Place place = members_[memberOf_[change.slot]].place;
        if ((change.kinds & ~kRepainted) == kRevalued && place.isDrawnLeaf()) {
            if ((change.kinds & kRepainted) != 0) {
                vertices_.markStale(place);
                needsLookout_ = true;
            }
            prefetch(&scene_.valueRows[change.slot]);
            vertices_.prefetchTag(place);
            revalued[revaluedCount++] = change.slot;
        } else {
            prefetch(&scene_.poses[change.slot]);
            slots[count] = change.slot;
            kinds[count++] = change.kinds;
        }
    });
    // These are where they were. One that is no sprite any more has a later change.
    for (const Slot slot : std::span{revalued}.first(revaluedCount)) {
        if (scene_.styleOf(slot).kind == NodeKind::Sprite) revalue(slot, members_[memberOf_[slot]]);
    }
    if (count == 0) return;
    FamilyId differences = 0;
    for (std::size_t i = 0; i < count; ++i) {
        parents[i] = scene_.parents[slots[i]];
        differences |= parents[i] ^ parents[0];
    }
    for (std::size_t first = 0, end = differences == 0 ? count : 0; first < count; first = end) {
        while (end < count && parents[end] == parents[first]) ++end;
        sightNodes(scene_.poses.data(), std::span{slots}.subspan(first, end - first),
                   frustum_.within(scene_.worldOfFamily(parents[first])), &sights[first]);
    }
    judgeAll(std::span{slots}.first(count), sights.data(), kinds.data(), false);
}

bool CameraView::examineChanges(std::span<const Change> changes) {
    for (std::size_t at = 0; at < changes.size(); at += kKernelBlock) {
        examineBlock(blockAt(changes, at));
    }
    std::size_t allowance = 2 * slots_.size() + kFewDescendants;
    // The list grows by the families of those in it.
    for (std::size_t next = 0; next < due_.size();) {
        const FamilyId family = due_[next++];
        Debt& debt = debts_[family];
        if (std::exchange(debt.paid, debt.owed) == debt.owed) continue;
        const std::span<const Slot> children = scene_.families[family].children;
        if (children.size() > allowance) {
            forgiveDebts();
            return false;
        }
        allowance -= children.size();
        examineChildren(family, children, false);
    }
    forgiveDebts();
    return true;
}

void CameraView::examineWritten() {
    unsure_.clear();
    for (const Slot slot : lookout_.doubtful) {
        if (memberOf_[slot] != kNoMember) unsure_.push_back({slot, 0});
    }
    lookout_.doubtful.clear();
    static_cast<void>(examineChanges(unsure_));  // With no kinds, it looks at no descendants.
}

void CameraView::survey(std::span<const Change> changes) {
    // First what has changed about each node itself, wherever it is now.
    unsure_.clear();
    leaveToWriting(changes, kOwnKinds, [&](Change change) { unsure_.push_back(change); });
    for (const Change change : unsure_) {
        const auto kinds = static_cast<ChangeKinds>(change.kinds);
        if (scene_.ranks[change.slot].family != kTopFamily) passOn(change.slot, kinds);
        if (memberOf_[change.slot] == kNoMember) continue;
        const bool onlyMoved =
            kinds == kMoved && members_[memberOf_[change.slot]].look.hasVertices();
        if (onlyMoved || isShown(change.slot) || maySleep(change.slot, kinds)) {
            revise(change.slot, kinds);
        } else {
            leave(change.slot);
        }
    }

    std::ranges::fill(found_, Found::No);
    const std::size_t top = due_.size();
    due_.push_back(kTopFamily);
    for (std::size_t next = top; next < due_.size(); ++next) surveyFamily(due_[next]);
    forgiveDebts();
    for (std::size_t id = slots_.size(); --id > 0;) {
        if (found_[id] == Found::No) leave(slots_[id]);
    }
}

void CameraView::surveyFamily(FamilyId family) {
    const Frustum frustum = frustum_.within(scene_.worldOfFamily(family));
    if (bounds_.isOutside(family, frustum)) return;
    if (!bounds_.isIndexed(family)) {
        const std::span<const Slot> children = scene_.families[family].children;
        const std::size_t outside = examineChildren(family, children, true);
        if (children.size() >= kFewestIndexed && outside > children.size() / 2)
            bounds_.index(family);
        return;
    }
    bounds_.find(family, frustum, candidates_);
    for (const Slot slot : candidates_.doubtful) prefetch(&scene_.poses[slot]);
    if (debts_[family].owed == 0) {
        // Most were in view before, and nothing of those nodes need be read.
        for (const Slot slot : candidates_.inside) {
            const std::uint32_t id = memberOf_[slot];
            found_[id] = Found::Yes;
            if (id == kNoMember) candidates_.doubtful.push_back(slot);
        }
    } else {
        examineChildren(family, candidates_.inside, true);
    }
    examineChildren(family, candidates_.doubtful, true);
}

}  // namespace matc::detail
