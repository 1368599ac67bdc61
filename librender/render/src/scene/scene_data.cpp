#include "scene/scene_data.h"

#include <algorithm>
#include <utility>

#include "access.h"
#include "resources/hashing.h"
#include "resources/surface.h"

namespace matc::detail {
namespace {

constexpr std::size_t kMostNodes = std::size_t{1} << 28;

}  // namespace

std::size_t Style::hash() const {
    return hashOf(kind, viewOf(texture), viewOf(normalMap), Access::data(material).get(),
                  Access::data(mesh).get());
}

SceneData::SceneData(const SceneOptions& given)
    : options(given), poses(1), worlds(1), appearances(1), links(1), extras_(1), marks_(1) {
    // The root holds id 0 of both tables for good.
    appearances[kRoot].style = styles.acquire({});
    appearances[kRoot].overrides = overrides.acquire({});
}

void SceneData::destroy() {
    *this = SceneData{options};
    destroyed = true;
}

void SceneData::requireIdle() const {
    if (beingDrawn) throw UsageError{"a callback must not change the scene that is being drawn"};
}

void SceneData::restructure() {
    requireIdle();
    ++structureRevision_;
}

Slot SceneData::add(const Style& style, Slot parent) {
    restructure();
    auto slot = static_cast<Slot>(poses.size());
    if (vacant_.empty()) {
        if (slot == kMostNodes) throw UsageError{"the scene is full"};
        poses.emplace_back();
        worlds.emplace_back();
        appearances.emplace_back();
        links.emplace_back();
        marks_.emplace_back();
        dirty_.emplace_back();
        changed_.emplace_back();
    } else {
        slot = vacant_.back();
        vacant_.pop_back();
    }
    touch(slot).kind = style.kind;
    appearances[slot].style = styles.acquire(style);
    link(slot, parent);
    return slot;
}

void SceneData::remove(Slot slot) {
    restructure();
    // Leaves first, so that the links themselves are the stack.
    for (Slot at = slot;;) {
        while (links[at].firstChild != kRoot) at = links[at].firstChild;
        const Slot parent = poses[at].parent;
        unlink(at);
        release(at);
        if (at == slot) return;
        at = parent;
    }
}

void SceneData::release(Slot slot) {
    styles.release(appearances[slot].style);
    if (appearances[slot].overrides != 0) overrides.release(appearances[slot].overrides);
    const std::uint32_t index = links[slot].extras;
    poses[slot] = {.generation = poses[slot].generation + 1};
    appearances[slot] = {};
    links[slot] = {};
    stopFollowingSheet(slot);
    vacant_.push_back(slot);
    if (index != 0) {
        extras_[index] = {};
        vacantExtras_.push_back(index);
    }
}

void SceneData::attach(Slot slot, Slot parent) {
    restructure();
    unlink(slot);
    link(slot, parent);
    touch(slot);
    followParentSize(slot);
}

void SceneData::setLocalZ(Slot slot, int z) {
    if (links[slot].localZ == z) return;
    restructure();
    unlink(slot);
    links[slot].localZ = z;
    link(slot, poses[slot].parent);
}

void SceneData::link(Slot slot, Slot parent) {
    poses[slot].parent = parent;
    poses[parent].everHadChildren = true;
    links[slot].next = kRoot;
    Slot& first = links[parent].firstChild;
    if (first == kRoot) {
        first = links[slot].previous = slot;
        return;
    }
    const Slot last = std::exchange(links[first].previous, slot);
    links[last].next = slot;
    links[slot].previous = last;
    if (links[slot].localZ < links[last].localZ) poses[parent].unsortedChildren = true;
}

void SceneData::unlink(Slot slot) {
    Slot& first = links[poses[slot].parent].firstChild;
    const Slot next = links[slot].next;
    const Slot previous = links[slot].previous;
    links[next != kRoot ? next : first].previous = previous;
    (slot == first ? first : links[previous].next) = next;
}

Slot SceneData::firstChild(Slot slot) {
    if (poses[slot].unsortedChildren) {
        siblings_.clear();
        for (Slot child = links[slot].firstChild; child != kRoot; child = links[child].next) {
            siblings_.emplace_back(links[child].localZ, siblings_.size(), child);
        }
        std::ranges::sort(siblings_);
        links[slot].firstChild = kRoot;
        for (const auto& [z, arrival, child] : siblings_) link(child, slot);
        poses[slot].unsortedChildren = false;
    }
    return links[slot].firstChild;
}

void SceneData::restyle(Slot slot, const Style& style) {
    if (style == styleOf(slot)) return;
    restructure();
    appearances[slot].style = styles.replace(appearances[slot].style, style);
}

void SceneData::setOverride(Slot slot, std::string_view name, const UniformValue* value) {
    requireIdle();
    std::uint32_t& id = appearances[slot].overrides;
    editedOverrides_ = overrides[id];
    const UniformKey key = parseUniformKey(name);
    const bool keysChanged = editedOverrides_.has(key) != (value != nullptr);
    if (value != nullptr) {
        editedOverrides_.set(key, *value);
    } else {
        editedOverrides_.reset(key);
    }
    const std::uint32_t previous = id;
    if (id != 0) overrides.release(id);
    id = editedOverrides_.entries().empty() ? 0 : overrides.acquire(editedOverrides_);
    editedOverrides_.dropResources();
    // Values are read as they are drawn, so a node that keeps its id needs no new batches.
    if (keysChanged || id != previous) restructure();
}

Extras& SceneData::extras(Slot slot) {
    std::uint32_t& index = links[slot].extras;
    if (index == 0 && vacantExtras_.empty()) {
        index = static_cast<std::uint32_t>(extras_.size());
        extras_.emplace_back();
    } else if (index == 0) {
        index = vacantExtras_.back();
        vacantExtras_.pop_back();
    }
    return extras_[index];
}

}  // namespace matc::detail
