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

}  // namespace

inline void CameraView::revise(Slot slot, ChangeKinds kinds) {
    const std::uint32_t id = memberOf_[slot];
    Member& member = members_[id];
    found_[id] = 1;
    if ((kinds & kReordered) != 0) unsettle(slot);
    // A mesh's look follows from its opacity and global z too.
    if ((kinds & kRestyled) != 0 || (kinds != 0 && !member.look.hasVertices())) {
        restyle(slot, member);
        return;
    }
    if ((kinds & kRevalued) != 0) revalue(slot, member);
    if ((kinds & kMoved) != 0) {
        vertices_.markStale(member.place);
        if (plan_.dependsOnSprites()) planIsCurrent_ = false;
    }
}

bool CameraView::isShown(Slot slot) const {
    const Pose& pose = scene_.poses[slot];
    if (!pose.draws || pose.concealed) return false;
    return pose.kind >= NodeKind::BeginGroup || (scene_.links[slot].cameraMask & camera_.mask) != 0;
}

bool CameraView::isInFrustum(Slot slot, Sight sight) {
    if (sight == Sight::Inside || !keys_.canCull(slot)) return true;
    if (sight == Sight::Outside) return false;
    const std::optional<Box> box = scene_.boxOf(slot);
    return !box || sightOf(*box, frustum_.within(scene_.worldOf(slot))) != Sight::Outside;
}

inline void CameraView::judge(Slot slot, Sight sight, ChangeKinds kinds) {
    const Pose& pose = scene_.poses[slot];
    if (memberOf_[slot] == kNoMember) {
        const bool isPlainlyOut = sight == Sight::Outside && !pose.customised;
        if (!isPlainlyOut && isShown(slot) && isInFrustum(slot, sight)) enter(slot);
        return;
    }
    const bool plainlyStays =
        sight == Sight::Inside && (kinds & kRestyled) == 0 && pose.draws && !pose.concealed;
    if (plainlyStays || (isShown(slot) && isInFrustum(slot, sight))) {
        revise(slot, kinds);
    } else {
        leave(slot);
    }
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

std::size_t CameraView::examineChildren(std::span<const Slot> children, const Frustum& frustum,
                                        ChangeKinds kinds, bool surveying) {
    std::size_t outside = 0;
    std::array<Sight, kKernelBlock> sights;
    for (std::size_t at = 0; at < children.size(); at += kKernelBlock) {
        const auto block = children.subspan(at, std::min(kKernelBlock, children.size() - at));
        sightNodes(scene_.poses.data(), block, frustum, sights.data());
        for (std::size_t i = 0; i < block.size(); ++i) {
            judge(block[i], sights[i], kinds);
            outside += sights[i] != Sight::Inside ? 1 : 0;
            const Pose& pose = scene_.poses[block[i]];
            if (pose.hasFamily && (!surveying || !pose.concealed)) passOn(block[i], kinds);
        }
    }
    return outside;
}

bool CameraView::examineChanges(std::span<const Change> changes) {
    std::array<Slot, kKernelBlock> slots;
    std::array<Sight, kKernelBlock> sights;
    for (std::size_t at = 0; at < changes.size(); at += kKernelBlock) {
        const auto block = changes.subspan(at, std::min(kKernelBlock, changes.size() - at));
        std::ranges::transform(block, slots.begin(), [](Change change) { return change.slot; });
        for (std::size_t first = 0, end = 0; first < block.size(); first = end) {
            const FamilyId parent = scene_.parents[slots[first]];
            while (end < block.size() && scene_.parents[slots[end]] == parent) ++end;
            sightNodes(scene_.poses.data(), std::span{slots}.subspan(first, end - first),
                       frustum_.within(scene_.worldOfFamily(parent)), &sights[first]);
        }
        for (std::size_t i = 0; i < block.size(); ++i) {
            const auto kinds = static_cast<ChangeKinds>(block[i].kinds);
            judge(slots[i], sights[i], kinds);
            if (scene_.poses[slots[i]].hasFamily && (kinds & kInherited) != 0)
                passOn(slots[i], kinds);
        }
    }

    std::size_t allowance = 2 * slots_.size() + kFewDescendants;
    // The list grows by the families of those in it.
    for (std::size_t next = 0; next < due_.size(); ++next) {
        const FamilyId family = due_[next];
        Debt& debt = debts_[family];
        if (std::exchange(debt.paid, debt.owed) == debt.owed) continue;
        const std::span<const Slot> children = scene_.families[family].children;
        if (children.size() > allowance) {
            forgiveDebts();
            return false;
        }
        allowance -= children.size();
        examineChildren(children, frustum_.within(scene_.worldOfFamily(family)), debt.owed, false);
    }
    forgiveDebts();
    return true;
}

void CameraView::survey(std::span<const Change> changes) {
    // First what has changed about each node itself, wherever it is now.
    for (const Change change : changes) {
        const auto kinds = static_cast<ChangeKinds>(change.kinds);
        if (scene_.ranks[change.slot].family != kTopFamily) passOn(change.slot, kinds);
        if (memberOf_[change.slot] == kNoMember) continue;
        const bool onlyMoved =
            kinds == kMoved && members_[memberOf_[change.slot]].look.hasVertices();
        if (onlyMoved || isShown(change.slot)) {
            revise(change.slot, kinds);
        } else {
            leave(change.slot);
        }
    }

    std::ranges::fill(found_, 0);
    const std::size_t top = due_.size();
    due_.push_back(kTopFamily);
    for (std::size_t next = top; next < due_.size(); ++next) surveyFamily(due_[next]);
    forgiveDebts();
    for (std::size_t id = slots_.size(); --id > 0;) {
        if (found_[id] == 0) leave(slots_[id]);
    }
}

void CameraView::surveyFamily(FamilyId family) {
    const Frustum frustum = frustum_.within(scene_.worldOfFamily(family));
    if (bounds_.isOutside(family, frustum)) return;
    const ChangeKinds kinds = debts_[family].owed;
    if (!bounds_.isIndexed(family)) {
        const std::span<const Slot> children = scene_.families[family].children;
        const std::size_t outside = examineChildren(children, frustum, kinds, true);
        if (children.size() >= kFewestIndexed && outside > children.size() / 2)
            bounds_.index(family);
        return;
    }
    bounds_.find(family, frustum, candidates_);
    // Most were in view before, and nothing of those nodes need be read.
    for (const Slot slot : candidates_.inside) {
        if (memberOf_[slot] != kNoMember) {
            revise(slot, kinds);
        } else {
            candidates_.doubtful.push_back(slot);
        }
    }
    examineChildren(candidates_.doubtful, frustum, kinds, true);
}

}  // namespace matc::detail
