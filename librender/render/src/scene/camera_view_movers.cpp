// The members of CameraView for a frame in which most of what is in view moves. Testing those quads
// beforehand would read every pose twice, so the loop that writes their vertices looks out for
// them.
#include <array>
#include <utility>

#include "scene/camera_view.h"

namespace matc::detail {

inline bool CameraView::isQuadInView(Slot slot) const {
    const std::uint32_t id = memberOf_[slot];
    return id != kNoMember && members_[id].look.hasVertices() && members_[id].place.isDrawnQuad();
}

bool CameraView::setMoversAside(std::span<const Change> changes) {
    const std::size_t half = slots_.size() / 2;
    // A few changes may move many descendants, but finding out is worth it only if they did before.
    if (changes.size() <= half && !vertices_.wroteAll()) return false;
    if (scene_.families.size() > slots_.size()) return false;
    rest_.clear();
    std::size_t movers = 0;
    for (const Change change : changes) {
        if (change.kinds != kMoved) {
            rest_.push_back(change);
        } else if (isQuadInView(change.slot)) {
            ++movers;
            continue;
        } else {
            followMove(change.slot);
        }
        if (rest_.size() > half) break;
    }
    Sweep sweep{.allowance = 2 * slots_.size(), .movers = movers};
    const bool mostMoved = rest_.size() <= half && sweepFamilies(sweep) && sweep.movers > half &&
                           sweepFamiliesOfQuads(sweep);
    forgiveDebts();
    if (!mostMoved) return false;
    vertices_.markAllStale();
    lookout_.frustum = frustum_;
    lookout_.doubtful.clear();
    return true;
}

void CameraView::followMove(Slot slot) {
    const Pose& pose = scene_.poses[slot];
    if (pose.draws) {
        rest_.push_back({slot, kMoved});
    } else if (pose.hasFamily) {
        passOn(slot, kMoved);
    }
}

bool CameraView::sweepFamilies(Sweep& sweep) {
    std::array<Slot, kKernelBlock> owners;
    while (sweep.next < due_.size()) {
        const FamilyId family = due_[sweep.next++];
        if (std::exchange(debts_[family].paid, kMoved) == kMoved) continue;
        const std::span<const Slot> children = scene_.families[family].children;
        if (children.size() > sweep.allowance) return false;
        sweep.allowance -= children.size();
        std::size_t quads = 0;
        std::size_t ownerCount = 0;
        for (const Slot child : children) {
            if (isQuadInView(child)) {
                ++quads;
                continue;
            }
            followMove(child);
            if (scene_.poses[child].hasFamily && ownerCount < kKernelBlock)
                owners[ownerCount++] = child;
        }
        sweep.movers += quads;
        scene_.worldOfFamily(family);
        if (ownerCount > 1)
            scene_.makeWorldsOfFamilies(std::span{owners}.first(ownerCount), worlds_.data());
    }
    return true;
}

bool CameraView::sweepFamiliesOfQuads(Sweep& sweep) {
    for (FamilyId id = 0; id < scene_.families.size(); ++id) {
        const Family& family = scene_.families[id];
        if (family.children.empty()) continue;
        scene_.worldOfFamily(id);
        if (isQuadInView(family.owner)) passOn(family.owner, kMoved);
    }
    return sweepFamilies(sweep);
}

void CameraView::examineMovers() {
    rest_.clear();
    for (const Slot slot : lookout_.doubtful) {
        if (memberOf_[slot] != kNoMember) rest_.push_back({slot, 0});
    }
    static_cast<void>(examineChanges(rest_));  // With no kinds, it looks at no descendants.
}

}  // namespace matc::detail
