#include "scene/scene_data.h"

#include <hwy/base.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "access.h"
#include "resources/hashing.h"
#include "resources/surface.h"
#include "scene/growth.h"
#include "scene/radix_sorter.h"

namespace matc::detail {

namespace {

std::size_t hashWithTexture(const Style& style, const Texture& texture) {
    return hashOf(style.kind, viewOf(texture), viewOf(style.normalMap),
                  Access::data(style.material).get(), Access::data(style.mesh).get());
}

template <class AnyStyle>
auto pictureOf(AnyStyle& style) {
    return std::tie(style.texture, style.textureSize, style.sheet, style.frameOutside);
}

/// All that is not in pictureOf(). The binding fails to compile when Style gains a member.
auto allButPicture(const Style& style) {
    const auto& [kind, texture, textureSize, normalMap, material, mesh, sheet, blend, batched,
                 withSprites, frameOutside, trianglesOutside] = style;
    return std::tie(kind, normalMap, material, mesh, blend, batched, withSprites, trianglesOutside);
}

}  // namespace

std::size_t Style::hash() const { return hashWithTexture(*this, texture); }

SceneData::SceneData(const SceneOptions& given)
    : options(given), families(1), familyWorlds_(1), extras_(1) {
    const Slot root = appendSlot();
    poses[root].hasFamily = true;
    // The root holds id 0 for good.
    styleIds[root] = styles.acquire({});
}

void SceneData::destroy() {
    *this = SceneData{options};
    destroyed = true;
}

void SceneData::throwBeingDrawn() {
    throw UsageError{"a callback must not change the scene that is being drawn"};
}

Slot SceneData::vacantSlot() {
    if (!vacant_.empty()) return takeLast(vacant_);
    if (poses.size() >= std::size_t{1} << kSlotBits) throw UsageError{"the scene is full"};
    return appendSlot();
}

Slot SceneData::appendSlot() {
    const std::size_t count = poses.size() + 1;
    growTo(count, poses, parents, appearances, ranks, links, generations, styleIds, valueRows,
           marks_);
    growTo(2 * count, log_);
    return static_cast<Slot>(count - 1);
}

Slot SceneData::add(const Style& style, Slot parent) {
    requireIdle();
    const Slot slot = vacantSlot();
    Pose& pose = touch(slot, kAddedOrRemoved);
    pose.kind = style.kind;
    pose.concealed = poses[parent].concealed;
    pose.inClipShape = poses[parent].inClipShape;
    styleIds[slot] = styles.acquire(style);
    ranks[slot].hasOwnBand = style.kind >= NodeKind::Mesh ? 1 : 0;
    link(slot, parent);
    if (style.kind == NodeKind::Mesh) meshNodes_.reset();
    if (style.kind == NodeKind::Light) lights.push_back(slot);
    if (style.kind < NodeKind::BeginGroup) ++size_;
    return slot;
}

void SceneData::remove(Slot slot) {
    requireIdle();
    // All at once, since each is likely to be a wait for memory.
    prefetchWhole(links[slot]);
    prefetchWhole(ranks[slot]);
    prefetch(&appearances[slot]);
    prefetch(&parents[slot]);
    prefetch(&styleIds[slot]);
    prefetch(&valueRows[slot]);
    if (poses[slot].inClipShape && isClipShape(slot)) setClip(parentOf(slot), kRoot, false);
    // Leaves first, so that the tree itself is the stack.
    for (Slot at = slot;;) {
        while (!childrenOf(at).empty()) at = childrenOf(at).back();
        const Slot parent = parentOf(at);
        unlink(at);
        release(at);
        if (at == slot) return;
        at = parent;
    }
}

void SceneData::release(Slot slot) {
    Pose& pose = touch(slot, kAddedOrRemoved);
    count(slot, -1);
    if (pose.kind == NodeKind::Light) std::erase(lights, slot);
    if (pose.kind < NodeKind::BeginGroup) --size_;
    if (pose.hasFamily) vacantFamilies_.push_back(ranks[slot].family);
    if (ValueRow& row = valueRows[slot]; row != 0) {
        valuesOf(styleOf(slot)).rows.release(row);
    }
    styles.release(std::exchange(styleIds[slot], 0));
    const std::uint32_t index = links[slot].extras;
    ++generations[slot];
    pose = {};
    parents[slot] = kTopFamily;
    appearances[slot] = {};
    ranks[slot] = {};
    links[slot] = {};
    if (slot < ids.size()) ids[slot] = 0;
    vacant_.push_back(slot);
    if (index != 0) {
        extras_[index] = {};
        vacantExtras_.push_back(index);
    }
}

void SceneData::attach(Slot slot, Slot parent) {
    requireIdle();
    if (parent != parentOf(slot) && isClipShape(slot)) setClip(parentOf(slot), kRoot, false);
    unlink(slot);
    link(slot, parent);
    touch(slot, kInherited);
    spreadDown(slot);
    followParentSize(slot);
}

FamilyId SceneData::familyOf(Slot slot) {
    if (poses[slot].hasFamily) return ranks[slot].family;
    auto family = static_cast<FamilyId>(families.size());
    if (vacantFamilies_.empty()) {
        growTo(family + 1, families, familyWorlds_);
    } else {
        family = takeLast(vacantFamilies_);
    }
    families[family].owner = slot;
    families[family].ordersByY = false;
    touch(slot, kMoved | kRestyled).hasFamily = true;
    ranks[slot].family = family;
    return family;
}

void SceneData::link(Slot slot, Slot parent) {
    parents[slot] = familyOf(parent);
    Family& family = families[parents[slot]];
    links[slot].childIndex = static_cast<std::uint32_t>(family.children.size());
    family.children.push_back(slot);
    poses[slot].orderedByY = family.ordersByY;
    followHeight(slot);
    arrive(slot);
}

void SceneData::unlink(Slot slot) {
    std::vector<Slot>& siblings = families[parents[slot]].children;
    const Slot last = takeLast(siblings);
    if (last == slot) return;
    links[last].childIndex = links[slot].childIndex;
    siblings[links[last].childIndex] = last;
}

void SceneData::arrive(Slot slot) {
    if (arrivals_ == std::numeric_limits<std::uint32_t>::max()) [[unlikely]] {
        // Only their order matters, so they can be numbered again.
        std::vector<Slot> slots(ranks.size());
        std::iota(slots.begin(), slots.end(), kRoot);
        std::ranges::sort(slots, {}, [&](Slot each) { return ranks[each].arrival; });
        arrivals_ = 0;
        for (const Slot each : slots) ranks[each].arrival = ++arrivals_;
    }
    ranks[slot].arrival = ++arrivals_;
}

void SceneData::setLocalZ(Slot slot, int z) {
    if (ranks[slot].localZ == z) return;
    requireIdle();
    touch(slot, kReordered);
    ranks[slot].localZ = z;
    arrive(slot);
}

void SceneData::followHeight(Slot slot) {
    const Pose& pose = poses[slot];
    const std::uint32_t height = pose.orderedByY ? ~sortKeyOf(pose.position.y) : 0;
    if (std::exchange(ranks[slot].height, height) != height) touch(slot, kReordered);
}

void SceneData::setOrdersByY(Slot slot, bool orders) {
    if (!orders && !poses[slot].hasFamily) return;
    requireIdle();
    Family& family = families[familyOf(slot)];
    if (std::exchange(family.ordersByY, orders) == orders) return;
    for (const Slot child : family.children) {
        poses[child].orderedByY = orders;
        followHeight(child);
    }
}

void SceneData::setHidden(Slot slot, bool hidden) {
    if (poses[slot].hidden == hidden) return;
    requireIdle();
    touch(slot, kToggled).hidden = hidden;
    spreadDown(slot);
}

void SceneData::spreadDown(Slot slot) {
    stack_.clear();
    for (Slot at = slot;; at = takeLast(stack_)) {
        const bool concealed = poses[at].hidden || poses[parentOf(at)].concealed;
        const bool inShape = poses[parentOf(at)].inClipShape || isClipShape(at);
        if (poses[at].concealed != concealed || poses[at].inClipShape != inShape) {
            count(at, -1);
            poses[at].concealed = concealed;
            poses[at].inClipShape = inShape;
            count(at, 1);
            for (const Slot child : childrenOf(at)) stack_.push_back(child);
        }
        if (stack_.empty()) return;
    }
}

void SceneData::setCameraMask(Slot slot, std::uint32_t mask) {
    if (links[slot].cameraMask == mask) return;
    requireIdle();
    // A group is cleared for the cameras that see its node.
    touch(slot, hasGroup(slot) ? kRestyled | kReordered : kRestyled);
    count(slot, -1);
    links[slot].cameraMask = mask;
    poses[slot].hasOwnCameraMask = true;
    count(slot, 1);
}

void SceneData::restyle(Slot slot, const Style& style) {
    if (style == styleOf(slot)) return;
    requireIdle();
    touch(slot, kRestyled);
    if (ValueRow& row = valueRows[slot]; row != 0 && style.material != styleOf(slot).material) {
        ValueRows& before = valuesOf(styleOf(slot)).rows;
        if (const SpriteFraming* framing = framingOf(styleOf(slot))) {
            for (const std::string& name : framing->frames) before.reset(row, {name});
        }
        ValueRow left = std::exchange(row, before.copyTo(valuesOf(style).rows, row));
        before.release(left);
    }
    styleIds[slot] = styles.replace(styleIds[slot], style);
}

HWY_NOINLINE void SceneData::setPicture(Slot slot, const Texture& texture,
                                        const std::shared_ptr<SheetData>& sheet,
                                        bool frameOutside) {
    const Style& before = styleOf(slot);
    const glm::vec2 size = sizeInTexels(texture);
    const auto picture = std::tie(texture, size, sheet, frameOutside);
    if (pictureOf(before) == picture) return;
    requireIdle();
    // Most often another sprite has the style, and making a copy would count its resources.
    const auto known = styles.find(hashWithTexture(before, texture), [&](const Style& other) {
        return pictureOf(other) == picture && allButPicture(other) == allButPicture(before);
    });
    if (known) {
        styles.retain(*known);
        styles.release(std::exchange(styleIds[slot], *known));
        touch(slot, kRevalued);
        return;
    }
    Style style = before;
    pictureOf(style) = picture;
    restyle(slot, style);
}

void SceneData::setUniform(Slot slot, std::string_view name, const UniformValue* value) {
    requireIdle();
    const UniformKey key = parseUniformKey(name);
    ValueRows& rows = valuesOf(styleOf(slot)).rows;
    ValueRow& row = valueRows[slot];
    const ValueChange change = value != nullptr ? rows.set(row, key, *value) : rows.reset(row, key);
    if (const SpriteFraming* framing = framingOf(styleOf(slot));
        framing && framing->isReach(key.name))
        touch(slot, kRestyled);
    if (change == ValueChange::None) return;
    touch(slot, change == ValueChange::Tag ? kRevalued : kRestyled);
}

void SceneData::followBounds(const Mesh& mesh) {
    if (!meshNodes_) {
        meshNodes_.emplace();
        for (Slot slot = 0; slot < poses.size(); ++slot) {
            if (poses[slot].kind == NodeKind::Mesh) meshNodes_->push_back(slot);
        }
    }
    for (const Slot slot : *meshNodes_) {
        if (styleOf(slot).mesh == mesh) touch(slot, kMoved | kRestyled);
    }
}

Extras& SceneData::extras(Slot slot) {
    poses[slot].hasExtras = true;
    std::uint32_t& index = links[slot].extras;
    if (index == 0 && vacantExtras_.empty()) {
        index = static_cast<std::uint32_t>(extras_.size());
        extras_.emplace_back();
    } else if (index == 0) {
        index = takeLast(vacantExtras_);
    }
    return extras_[index];
}

}  // namespace matc::detail
