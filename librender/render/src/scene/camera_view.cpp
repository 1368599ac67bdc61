#include "scene/camera_view.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <utility>

#include "scene/growth.h"

namespace matc::detail {
namespace {

/// Putting one node in its place costs about as much as sorting this many among all.
constexpr std::size_t kInsertionCost = 16;
/// And sorting one, as much as comparing nodes by this many of their ancestors.
constexpr std::size_t kClimbsPerSortedNode = 16;

}  // namespace

CameraView::CameraView(const SharedByViews& shared)
    : scene_(shared.scene), keys_(shared.keys), bounds_(shared.bounds), drawOrder_(shared.order) {}

CameraView::~CameraView() {
    for (const Member& member : std::span{members_}.subspan(1)) keys_.release(member.look);
}

void CameraView::update(gl::Device& device, const Camera& camera, bool culling,
                        std::span<const Slot> lights) {
    growTo(scene_.poses.size(), memberOf_);
    growTo(scene_.families.size(), debts_);
    unsettled_.clear();
    mostUnsettled_ = order_.size() / kInsertionCost + 1;

    const Camera before = std::exchange(camera_, camera);
    const Frustum frustum = culling ? Frustum::of(camera.projection * camera.view) : Frustum{};
    const bool seesOthers =
        std::exchange(frustum_, frustum) != frustum || before.mask != camera.mask;
    const std::optional<std::span<const Change>> changes = scene_.read(logPosition_);
    if (!changes) leaveAll();
    if (before.mask != camera.mask) {
        for (std::size_t id = slots_.size(); --id > 0;) {
            if (!isShown(slots_[id])) leave(slots_[id]);
        }
    }
    needsLookout_ = false;
    lookout_.frustum = frustum;
    if (!changes || seesOthers || !examineChanges(*changes)) {
        survey(changes.value_or(std::span<const Change>{}));
    }
    if (vertices_.isSparse()) gatherVertices();
    if (vertices_.hasStale() && plan_.dependsOnSprites()) planIsCurrent_ = false;
    vertices_.upload(device, scene_, keys_.uvMaps(), needsLookout_ ? &lookout_ : nullptr);
    examineWritten();
    settle();

    const std::optional<glm::vec3> ambient = lighting_.ambient;
    gatherLights(lights);
    const bool spritesStayInside = keys_.spritesStayInside();
    if (!planIsCurrent_ || seesOthers || before.view != camera.view ||
        before.projection != camera.projection || ambient != lighting_.ambient ||
        plannedSpritesInside_ != spritesStayInside) {
        plan_.make(camera, lighting_.ambient);
    }
    planIsCurrent_ = true;
    plannedSpritesInside_ = spritesStayInside;
}

SpriteVertices CameraView::vertices() {
    SpriteVertices vertices = vertices_.vertices();
    vertices.meshTags = &plan_.instanceTags();
    return vertices;
}

std::size_t CameraView::culled() const {
    return scene_.countFor(camera_.mask) - (order_.size() - steps_ - sleepers_);
}

void CameraView::enter(Slot slot) {
    const Look look = keys_.lookOf(slot);
    keys_.retain(look);
    steps_ += look.hasKey() ? 0 : 1;
    memberOf_[slot] = static_cast<std::uint32_t>(slots_.size());
    growTo(slots_.size() + 1, slots_, members_, found_);
    slots_.back() = slot;
    members_.back() = {look.hasVertices() ? vertices_.add(scene_, slot) : Place{}, look};
    found_.back() = Found::Yes;
    retag(slot, members_.back());
    unsettle(slot);
}

void CameraView::leave(Slot slot) {
    const std::uint32_t id = memberOf_[slot];
    const Member member = members_[id];
    keys_.release(member.look);
    steps_ -= member.look.hasKey() ? 0 : 1;
    sleepers_ -= member.place.isAsleep() ? 1 : 0;
    if (member.look.hasVertices()) vertices_.remove(member.place);
    memberOf_[slots_.back()] = id;
    memberOf_[slot] = kNoMember;
    slots_[id] = slots_.back();
    members_[id] = members_.back();
    found_[id] = found_.back();
    slots_.pop_back();
    members_.pop_back();
    found_.pop_back();
    unsettle(slot);
}

void CameraView::leaveAll() {
    while (slots_.size() > 1) leave(slots_.back());
    vertices_.clear();
    planIsCurrent_ = false;
}

void CameraView::toggleSleep(Slot slot, Member& member) {
    member.place.toggleSleep();
    sleepers_ = member.place.isAsleep() ? sleepers_ + 1 : sleepers_ - 1;
    order_.toggleSleep(slot);
    planIsCurrent_ = false;
}

void CameraView::restyle(Slot slot, Member& member) {
    scene_.worldOfFamily(scene_.parents[slot]);
    const Look look = keys_.lookOf(slot);
    const bool staysQuad = look.hasVertices() && member.look.hasVertices() &&
                           !member.place.isPolygon() && scene_.ownIndices(slot).empty() &&
                           member.place.isLeaf() != scene_.poses[slot].hasFamily;
    if (staysQuad) {
        vertices_.markStale(member.place);
    } else {
        if (member.look.hasVertices()) vertices_.remove(member.place);
        member.place = look.hasVertices() ? vertices_.add(scene_, slot) : Place{};
    }
    if (!staysQuad) planIsCurrent_ = false;
    // The indices of a polygon may be others now.
    if (look != member.look || (look.hasVertices() && !staysQuad)) unsettle(slot);
    keys_.retain(look);
    keys_.release(member.look);
    steps_ = steps_ + (look.hasKey() ? 0 : 1) - (member.look.hasKey() ? 0 : 1);
    member.look = look;
    retag(slot, member);
}

void CameraView::revalue(Slot slot, Member& member) {
    if (keys_.lookOf(slot) != member.look) return restyle(slot, member);
    retag(slot, member);
}

void CameraView::retag(Slot slot, const Member& member) {
    if (!member.look.hasVertices()) return;
    if (const auto tag = keys_.tagOf(slot)) vertices_.setTag(member.place, *tag);
}

void CameraView::gatherVertices() {
    for (std::size_t id = slots_.size(); --id > 0;) {
        if (members_[id].place.isAsleep()) leave(slots_[id]);
    }
    vertices_.clear();
    for (std::size_t id = 1; id < slots_.size(); ++id) {
        if (members_[id].look.hasVertices()) members_[id].place = vertices_.add(scene_, slots_[id]);
        retag(slots_[id], members_[id]);
    }
    sortAll();
}

void CameraView::settle() {
    if (unsettled_.empty()) return;
    planIsCurrent_ = false;
    if (unsettled_.size() > mostUnsettled_ || !insertUnsettled()) sortAll();
}

bool CameraView::insertUnsettled() {
    order_.erase(unsettled_);
    const std::size_t mostClimbed = drawOrder_.climbed() + slots_.size() * kClimbsPerSortedNode;
    std::erase_if(unsettled_, [&](Slot slot) { return memberOf_[slot] == kNoMember; });
    // Any order would do. In this one, new nodes each come last, and searches retrace their steps.
    for (const std::uint32_t index : drawOrder_.sort(scene_, unsettled_, false)) {
        const Slot slot = unsettled_[index];
        if (order_.contains(slot)) continue;
        if (drawOrder_.climbed() > mostClimbed) return false;
        const Member& member = members_[memberOf_[slot]];
        order_.insert({slot, member.place, member.look}, scene_, drawOrder_);
    }
    return true;
}

void CameraView::sortAll() {
    const std::span<const Slot> slots = std::span{slots_}.subspan(1);
    const std::span<const Member> members = std::span{members_}.subspan(1);
    const bool hasMeshesOrGroups = std::ranges::any_of(
        members, [](const Member& member) { return member.look.kind() >= Look::Kind::Meshes; });
    order_.clear();
    const std::span<const std::uint32_t> sorted = drawOrder_.sort(scene_, slots, hasMeshesOrGroups);
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        const std::uint32_t ahead = sorted[std::min(i + kLookAhead, sorted.size() - 1)];
        prefetch(&slots[ahead]);
        prefetch(&members[ahead]);
        const std::uint32_t index = sorted[i];
        order_.append({slots[index], members[index].place, members[index].look});
    }
    unsettled_.clear();
    planIsCurrent_ = false;
}

void CameraView::gatherLights(std::span<const Slot> lights) {
    lighting_.ambient.reset();
    lighting_.lights.clear();
    for (const Slot slot : lights) {
        if ((scene_.cameraMaskOf(slot) & camera_.mask) == 0) continue;
        const Light& light = scene_.findExtras(slot)->light;
        if (light.kind == LightKind::Ambient) {
            lighting_.ambient =
                lighting_.ambient.value_or(glm::vec3{0}) + light.color * light.intensity;
            continue;
        }
        const World world = scene_.worldOf(slot);
        const glm::vec3 direction = world.turn(light.direction);
        const float length = glm::length(direction);
        lighting_.lights.push_back(
            {light, world.origin, length > 0 ? direction / length : Light{}.direction});
    }
}

}  // namespace matc::detail
