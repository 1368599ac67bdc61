#include "scene/scene_bounds.h"

#include <cmath>
#include <ranges>

#include "scene/growth.h"

namespace matc::detail {
namespace {

/// Room for more than this is given back once they are in their tree.
constexpr std::size_t kMostSettlingKept = 4096;

std::optional<Box> finiteBoxAround(const glm::vec3& middle, const glm::vec3& reach) {
    const Box box{middle - reach, middle + reach};
    const glm::vec3 sum = glm::abs(box.low) + glm::abs(box.high);
    return std::isfinite(sum.x + sum.y + sum.z) ? std::optional{box} : std::nullopt;
}

std::optional<Box> movedBox(const Box& box, const glm::mat4& matrix) {
    const glm::vec3 half = (box.high - box.low) / 2.0f;
    return finiteBoxAround(
        matrix * glm::vec4{box.low + half, 1},
        glm::abs(matrix[0]) * half.x + glm::abs(matrix[1]) * half.y + glm::abs(matrix[2]) * half.z);
}

}  // namespace

void SceneBounds::follow(std::span<const Change> changes) {
    ++frame_;
    growTo(scene_.families.size(), families_);
    if (families_.size() == 1 && !hasIndex_) return;
    for (const Change change : changes) {
        if ((change.kinds & kMoved) == 0) continue;
        // What its ancestors reach over changes with it.
        for (Slot at = change.slot; at != kRoot;) {
            if (hasIndex_) makeRestless(at);
            const FamilyId parent = scene_.parents[at];
            FamilyBounds& family = families_[parent];
            if (family.changedIn == frame_) break;
            family.changedIn = frame_;
            family.isMeasured = false;
            at = scene_.families[parent].owner;
        }
    }
}

void SceneBounds::forget() {
    families_.clear();
    seats_.clear();
    forest_ = {};
    hasIndex_ = false;
}

void SceneBounds::makeRestless(Slot slot) {
    const FamilyId family = scene_.parents[slot];
    // A slot that was given up has the top for its parent.
    const bool exists = family != kTopFamily || scene_.poses[slot].kind != NodeKind::Vacant;
    Index* index = exists ? families_[family].index.get() : nullptr;
    if (index != nullptr && slot < seats_.size() && seats_[slot].family == family) {
        index->changedIn[seats_[slot].position] = frame_;
        return;
    }
    forest_.erase(slot);
    unseat(slot);
    if (index == nullptr) return;
    growTo(slot + 1, seats_);
    seats_[slot] = {family, static_cast<std::uint32_t>(index->restless.size())};
    index->restless.push_back(slot);
    index->changedIn.push_back(frame_);
}

void SceneBounds::unseat(Slot slot) {
    if (slot >= seats_.size() || seats_[slot].family == kNoIndex) return;
    const Seat seat = seats_[slot];
    Index& index = *families_[seat.family].index;
    seats_[index.restless.back()] = seat;
    index.restless[seat.position] = index.restless.back();
    index.changedIn[seat.position] = index.changedIn.back();
    index.restless.pop_back();
    index.changedIn.pop_back();
    seats_[slot] = {};
}

void SceneBounds::index(FamilyId family) {
    hasIndex_ = true;
    families_[family].index = std::make_unique<Index>(Index{forest_.plant()});
    const std::span<const Slot> children = scene_.families[family].children;
    settling_.reserve(children.size());
    for (const Slot child : children) {
        if (!prepareToSettle(child)) makeRestless(child);
    }
    plantSettling(*families_[family].index);
}

void SceneBounds::settle(Index& index) {
    for (std::size_t position = index.restless.size(); position-- > 0;) {
        if (!isStill(index.changedIn[position])) continue;
        index.changedIn[position] = frame_;
        if (prepareToSettle(index.restless[position])) unseat(index.restless[position]);
    }
    plantSettling(index);
}

bool SceneBounds::prepareToSettle(Slot slot) {
    const bool hasFamily = scene_.poses[slot].hasFamily;
    if (hasFamily) {
        const FamilyId family = scene_.ranks[slot].family;
        if (!isStill(families_[family].changedIn)) return false;
        measure(family);
    }
    const std::optional<Box> box = boxInParent(slot);
    if (box) settling_.push_back({*box, slot, hasFamily});
    return box.has_value();
}

void SceneBounds::plantSettling(const Index& index) {
    forest_.insert(index.tree, settling_);
    settling_.clear();
    if (settling_.capacity() > kMostSettlingKept) settling_.shrink_to_fit();
}

void SceneBounds::find(FamilyId family, const Frustum& frustum, BoxForest::Found& found) {
    Index& index = *families_[family].index;
    settle(index);
    found.inside.clear();
    found.doubtful = index.restless;
    forest_.find(index.tree, frustum, found);
}

bool SceneBounds::isOutside(FamilyId family, const Frustum& frustum) {
    const FamilyBounds& bounds = families_[family];
    if (family == kTopFamily || !isStill(bounds.changedIn)) return false;
    measure(family);
    return bounds.reach && sightOf(*bounds.reach, frustum) == Sight::Outside;
}

std::span<const Slot> SceneBounds::childrenOutsideTree(FamilyId family) const {
    const Index* index = families_[family].index.get();
    return index != nullptr ? index->restless : scene_.families[family].children;
}

void SceneBounds::measure(FamilyId family) {
    if (families_[family].isMeasured) return;
    // Listed from the top down, and measured from the bottom up.
    unmeasured_.assign(1, family);
    for (std::size_t next = 0; next < unmeasured_.size(); ++next) {
        for (const Slot child : childrenOutsideTree(unmeasured_[next])) {
            const FamilyId own = scene_.ranks[child].family;
            if (own != kTopFamily && !families_[own].isMeasured) unmeasured_.push_back(own);
        }
    }
    for (const FamilyId each : std::views::reverse(unmeasured_)) {
        FamilyBounds& bounds = families_[each];
        bounds.isMeasured = true;
        const bool hasTree = bounds.index && !forest_.isEmpty(bounds.index->tree);
        bounds.reach = hasTree ? forest_.boundsOf(bounds.index->tree) : Box{};
        if (scene_.families[each].children.empty()) bounds.reach->add(glm::vec3{0});
        for (const Slot child : childrenOutsideTree(each)) {
            const std::optional<Box> box = boxInParent(child);
            if (!box) {
                bounds.reach.reset();
                break;
            }
            bounds.reach->add(*box);
        }
    }
}

std::optional<Box> SceneBounds::boxInParent(Slot slot) {
    const Pose& pose = scene_.poses[slot];
    if (pose.draws && !keys_.canCull(slot)) return std::nullopt;
    if (!pose.hasFamily && !pose.elaborate) {
        return finiteBoxAround(pose.position, glm::vec3{pose.radiusInParent()});
    }
    const std::optional<Box> own = finiteBoxAround({pose.pivot, 0}, glm::vec3{pose.radius});
    std::optional<Box> box = pose.hasFamily ? families_[scene_.ranks[slot].family].reach : own;
    if (!own || !box) return std::nullopt;
    if (pose.draws) box->add(*own);
    return movedBox(*box, scene_.nodeToParent(slot));
}

}  // namespace matc::detail
