// The members of SceneData that keep its log, and what an update derives from that.
#include <algorithm>
#include <glm/geometric.hpp>
#include <limits>
#include <utility>

#include "access.h"
#include "scene/kernels.h"
#include "scene/scene_data.h"
#include "scene/vertex_writing.h"

namespace matc::detail {

void SceneData::update() {
    if (logged_ == readable_) return;
    families[kTopFamily].worldUpdate = ++updates_;
    const std::span<Change> changes = std::span{log_}.subspan(readable_, logged_ - readable_);
    ChangeKinds allKinds = 0;
    for (Mark* const marks = marks_.data(); Change & change : changes) {
        const ChangeKinds kinds = std::exchange(marks[change.slot].kinds, 0);
        change = {change.slot, kinds};
        allKinds |= kinds;
    }
    for (std::size_t i = 0; i < changes.size() && (allKinds & kRestyled) != 0; ++i) {
        const Slot ahead = changes[std::min(i + kLookAhead, changes.size() - 1)].slot;
        prefetch(&poses[ahead]);
        prefetch(&appearances[ahead]);
        if ((changes[i].kinds & kRestyled) != 0 && measure(changes[i].slot))
            changes[i].kinds |= kMoved;
    }
    // Older changes stay for readers that do not come every time, for as long as reading them
    // would cost less than starting over.
    if (logged_ > poses.size()) {
        const std::size_t dropped = std::min(readable_, logged_ - poses.size() / 2);
        std::ranges::copy(std::span{log_}.subspan(dropped, logged_ - dropped), log_.begin());
        forgotten_ += dropped;
        logged_ -= dropped;
    }
    readable_ = logged_;
}

std::optional<std::span<const Change>> SceneData::read(LogPosition& position) const {
    const LogPosition from = std::exchange(position, forgotten_ + readable_);
    if (!from || *from < forgotten_) return std::nullopt;
    return std::span{log_}.first(readable_).subspan(*from - forgotten_);
}

bool SceneData::measure(Slot slot) {
    Pose& pose = poses[slot];
    const Style& style = styleOf(slot);
    if (pose.kind == NodeKind::Sprite && (style.material || pose.hasExtras)) followFraming(slot);
    const bool isLabel = pose.hasExtras && findExtras(slot)->label;
    const bool draws = pose.kind == NodeKind::Shapes || isLabel ? !ownIndices(slot).empty()
                       : pose.kind == NodeKind::Mesh            ? static_cast<bool>(style.mesh)
                                                                : pose.kind >= NodeKind::Sprite;
    float radius = draws ? std::numeric_limits<float>::infinity() : 0;
    if (pose.kind == NodeKind::Sprite && !pose.hasExtras) {
        // Around its content size too, so that the frames of an animation share one radius.
        const auto reachOf = [&](const glm::vec4& rect) {
            const glm::vec2 half = glm::vec2{rect.z, rect.w} / 2.0f;
            return glm::abs(glm::vec2{rect} + half - pose.pivot) + glm::abs(half);
        };
        radius = glm::length(glm::max(reachOf(quadOf(slot)), reachOf({0, 0, pose.size})));
    } else if (const std::optional<Box> box = draws ? boxOf(slot) : std::nullopt) {
        const glm::vec3 pivot{pose.pivot, 0};
        radius = glm::length(glm::max(glm::abs(box->low - pivot), glm::abs(box->high - pivot)));
    }
    const bool customised = style.material || valueRows[slot] != 0;
    const bool changed =
        radius != pose.radius || draws != pose.draws || customised || pose.customised;
    pose.radius = radius;
    pose.customised = customised;
    if (draws != pose.draws) {
        count(slot, -1);
        pose.draws = draws;
        count(slot, 1);
    }
    return changed;
}

std::optional<Box> SceneData::boxOf(Slot slot) const {
    if (poses[slot].kind == NodeKind::Mesh) return Access::data(styleOf(slot).mesh)->bounds();
    if (poses[slot].kind > NodeKind::Mesh) return std::nullopt;
    if (!ownIndices(slot).empty()) return boundsOfTriangles(*this, slot);
    const glm::vec4 rect = quadOf(slot);
    const glm::vec3 corner{rect.x, rect.y, 0};
    const glm::vec3 opposite{rect.x + rect.z, rect.y + rect.w, 0};
    return Box{glm::min(corner, opposite), glm::max(corner, opposite)};
}

void SceneData::count(Slot slot, int step) {
    const Pose& pose = poses[slot];
    if (!pose.draws || pose.concealed || pose.kind > NodeKind::Mesh) return;
    const auto entry = countByCameraMask_.try_emplace(cameraMaskOf(slot)).first;
    entry->second += step;
}

std::size_t SceneData::countFor(std::uint32_t cameraMask) const {
    std::size_t total = 0;
    for (const auto& [mask, nodes] : countByCameraMask_)
        total += (mask & cameraMask) != 0 ? nodes : 0;
    return total;
}

}  // namespace matc::detail
