// The members of Node and SceneData that make a node a group: its Group, its clip and its filters.
#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "scene/node_access.h"

namespace matc {
namespace detail {
namespace {

NodeFilter& filterAt(const NodeRef& node, std::size_t index) {
    const Extras* extras = node.scene.findExtras(node.slot);
    const std::size_t count = extras != nullptr ? extras->filters.size() : 0;
    if (index >= count)
        throw UsageError{fmt::format("there is no filter {}: the node has {}", index, count)};
    return node.extras().filters[index];
}

}  // namespace

void SceneData::regroup(Slot slot, bool wasGroup) {
    touch(slot, kReordered);
    if (hasGroup(slot) == wasGroup) return;
    for (const NodeKind marker : {NodeKind::BeginGroup, NodeKind::EndGroup}) {
        if (wasGroup) {
            remove(*std::ranges::find(childrenOf(slot), marker,
                                      [&](Slot child) { return poses[child].kind; }));
        } else {
            std::ignore = add({.kind = marker}, slot);
        }
    }
}

void SceneData::setGroup(Slot slot, const std::optional<Group>& group) {
    const bool wasGroup = hasGroup(slot);
    if (!group && !wasGroup) return;
    requireIdle();
    const std::optional<Group> before = std::exchange(extras(slot).group, group);
    // The rest of its values are read as it is drawn.
    if (group && before && !group->target == !before->target) return;
    regroup(slot, wasGroup);
}

void SceneData::setClip(Slot slot, Slot shape, bool inverted) {
    const Slot before = clipOf(slot);
    if (shape == before && (shape == kRoot || extras(slot).clipInverted == inverted)) return;
    requireIdle();
    const bool wasGroup = hasGroup(slot);
    extras(slot).clip = shape;
    extras(slot).clipInverted = inverted && shape != kRoot;
    regroup(slot, wasGroup);
    for (const Slot changed : {before, shape}) {
        if (changed == kRoot || before == shape) continue;
        const bool changedWasGroup = hasGroup(changed);
        extras(changed).isClipShape = changed == shape;
        touch(changed, kInherited).elaborate = true;
        spreadDown(changed);
        regroup(changed, changedWasGroup);
    }
}

void SceneData::setFilters(Slot slot, std::vector<NodeFilter> filters) {
    const bool wasGroup = hasGroup(slot);
    if (filters.empty() && !wasGroup) return;
    requireIdle();
    // They are read as it is drawn.
    const bool hadNone = std::exchange(extras(slot).filters, std::move(filters)).empty();
    if (hadNone != extras(slot).filters.empty()) regroup(slot, wasGroup);
}

}  // namespace detail

void Node::setClip(const Node& shape, bool inverted) const {
    const auto [scene, slot] = detail::refer(*this);
    if (!shape.scene_) return scene.setClip(slot, detail::kRoot, false);
    const detail::NodeRef found = detail::refer(shape);
    if (&found.scene != &scene) throw UsageError{"the shape of a clip is in another scene"};
    if (scene.parentOf(found.slot) != slot) shape.setParent(*this);
    scene.setClip(slot, found.slot, inverted);
}

Node Node::clip() const {
    const auto [scene, slot] = detail::refer(*this);
    const detail::Slot shape = scene.clipOf(slot);
    return shape == detail::kRoot ? Node{} : detail::handleOf(scene_, shape);
}

bool Node::clipInverted() const {
    const auto [scene, slot] = detail::refer(*this);
    return scene.clipOf(slot) != detail::kRoot && scene.findExtras(slot)->clipInverted;
}

void Node::setFilters(const std::vector<LoadedMaterial>& filters) const {
    const auto [scene, slot] = detail::refer(*this);
    std::vector<detail::NodeFilter> chain;
    chain.reserve(filters.size());
    for (const LoadedMaterial& material : filters) {
        if (!material) throw UsageError{"the LoadedMaterial of a filter is empty"};
        chain.push_back({material});
    }
    scene.setFilters(slot, std::move(chain));
}

std::vector<LoadedMaterial> Node::filters() const {
    const auto [scene, slot] = detail::refer(*this);
    std::vector<LoadedMaterial> materials;
    if (const detail::Extras* extras = scene.findExtras(slot)) {
        materials.resize(extras->filters.size());
        std::ranges::transform(extras->filters, materials.begin(), &detail::NodeFilter::material);
    }
    return materials;
}

void Node::setFilterUniform(std::size_t filter, std::string_view name,
                            const UniformValue& value) const {
    const detail::NodeRef node = detail::refer(*this);
    node.scene.requireIdle();
    detail::filterAt(node, filter).values.set(detail::parseUniformKey(name), value);
}

std::optional<UniformValue> Node::filterUniform(std::size_t filter, std::string_view name) const {
    const auto entries = detail::filterAt(detail::refer(*this), filter).values.entries();
    const auto found =
        std::ranges::find(entries, detail::parseUniformKey(name), &detail::Overrides::Entry::key);
    return found == entries.end() ? std::nullopt : std::optional{found->value};
}

}  // namespace matc
