#include "scene/group_plan.h"

#include <algorithm>
#include <array>
#include <glm/common.hpp>

namespace matc::detail {
namespace {

/// In clip space: far less than a rasteriser can tell, on the largest target.
constexpr float kUprightWithin = 5e-7f;

glm::vec3 cornerOfBox(const Box& box, std::size_t index) {
    return glm::mix(box.low, box.high,
                    glm::bvec3{(index & 1) != 0, (index & 2) != 0, (index & 4) != 0});
}

/// The alpha with which a sprite or a DrawNode fills exactly its box; 0 if it does not.
int alphaOfFilledBox(const SceneData& scene, Slot slot, const Box& box) {
    const Style& style = scene.styleOf(slot);
    if (style.material || style.texture || style.blend == kBlendOff) return 0;
    if (style.kind == NodeKind::Sprite) return scene.ownIndices(slot).empty() ? 255 : 0;
    if (style.kind != NodeKind::Shapes) return 0;

    const ShapeMesh& shapes = scene.findExtras(slot)->shapes;
    if (shapes.vertices.size() != 4 || shapes.indices.size() != 6) return 0;
    // Each side is level or upright, which leaves out an outline that crosses itself.
    glm::vec2 before = shapes.vertices.back().position;
    for (const ShapeVertex& vertex : shapes.vertices) {
        const glm::vec2 side = glm::abs(vertex.position - std::exchange(before, vertex.position));
        const bool spansBox = side == glm::vec2{box.high.x - box.low.x, 0} ||
                              side == glm::vec2{0, box.high.y - box.low.y};
        if (!spansBox || vertex.edge != glm::vec2{0}) return 0;
    }
    return shapes.vertices.front().color.a;
}

}  // namespace

std::optional<ScreenBox> projectBox(const glm::mat4& viewProjection, const World& world,
                                    const Box& box) {
    std::array<glm::vec4, 8> corners{};
    const std::size_t count = box.low.z == box.high.z ? 4 : 8;
    for (std::size_t i = 0; i < count; ++i)
        corners[i] = viewProjection * glm::vec4{world.place(cornerOfBox(box, i)), 1};
    return screenBoxOf(std::span{corners}.first(count));
}

bool GroupPlan::make(std::vector<Run*>& runs, const Camera& camera) {
    viewProjection_ = camera.projection * camera.view;
    open_.assign(1, {});
    steps_.clear();
    taken_ = 0;
    measuredShapes_ = false;
    std::size_t kept = 0;
    for (Run* run : runs) {
        runs[kept++] = run;
        const Look::Kind kind = run->look.kind();
        if (kind == Look::Kind::BeginGroup) {
            begin(scene_.parentOf(order_.slotsOf(run->block).front()), kept - 1, camera);
        } else if (kind == Look::Kind::EndGroup) {
            const Open group = open_.back();
            if (end(std::span{runs}.subspan(group.firstRun, kept - group.firstRun))) continue;
            kept = group.firstRun;
            steps_.resize(group.step);
        } else {
            open_.back().hasContent = true;
            if (kind == Look::Kind::Callback) open_.back().hasDuties = true;
        }
    }
    runs.resize(kept);
    return measuredShapes_;
}

void GroupPlan::begin(Slot owner, std::size_t run, const Camera& camera) {
    const Extras& extras = *scene_.findExtras(owner);
    open_.push_back({owner, run, steps_.size()});
    steps_.push_back({.group = extras.group ? &*extras.group : nullptr,
                      .clears = (scene_.cameraMaskOf(owner) & camera.mask) != 0,
                      .filters = extras.filters.empty() ? nullptr : &extras.filters,
                      .isShape = extras.isClipShape});
}

bool GroupPlan::end(std::span<Run* const> runs) {
    Open group = takeLast(open_);
    const Extras& extras = *scene_.findExtras(group.owner);
    GroupStep& step = steps_[group.step];
    if (extras.clip != kRoot && !extras.clipInverted && !group.hasShape) {
        step.cut = ScreenBox{glm::vec2{0}, glm::vec2{0}};
        group.hasContent = false;
    }
    if (!group.hasContent) step.filters = nullptr;
    if (extras.group && extras.group->target) group.hasDuties = true;
    if (!group.hasContent && !group.hasDuties) return false;
    open_.back().hasDuties |= group.hasDuties;
    if (step.isShape) return endShape(group, runs);
    open_.back().hasContent |= group.hasContent;
    return true;
}

bool GroupPlan::endShape(const Open& shape, std::span<Run* const> runs) {
    Open& clipped = open_.back();
    clipped.hasShape = true;
    GroupStep& step = steps_[shape.step];
    step.inverted = scene_.findExtras(clipped.owner)->clipInverted;
    if (step.inverted) return true;

    measuredShapes_ = true;
    const bool isOneNode = runs.size() == 3 && runs[1]->block.count == 1;
    if (isOneNode && step.group == nullptr && step.filters == nullptr && !step.cut) {
        steps_[clipped.step].cut = uprightRectOf(order_.slotsOf(runs[1]->block).front());
        if (steps_[clipped.step].cut) return false;
    }
    const auto inside = std::span{steps_}.subspan(shape.step);
    if (std::ranges::none_of(inside, [](const GroupStep& one) { return one.filters != nullptr; }))
        step.reach = reachOf(runs);
    return true;
}

std::optional<ScreenBox> GroupPlan::uprightRectOf(Slot slot) {
    const std::optional<Box> box = scene_.boxOf(slot);
    const World world = scene_.worldOf(slot);
    if (!box || 2 * alphaOfFilledBox(scene_, slot, *box) * world.color.a <= 255 * 255)
        return std::nullopt;
    std::array<glm::vec4, 4> corners{};
    for (std::size_t i = 0; i < corners.size(); ++i)
        corners[i] = viewProjection_ * glm::vec4{world.place(cornerOfBox(*box, i)), 1};
    const std::optional<ScreenBox> rect = screenBoxOf(corners);
    if (!rect) return std::nullopt;

    // It has each of the rect's corners, and no plane of the camera cuts it.
    unsigned cornersMet = 0;
    for (const glm::vec4& corner : corners) {
        const glm::vec2 point = glm::vec2{corner} / corner.w;
        const glm::vec2 fromLow = point - rect->low;
        const glm::vec2 fromHigh = rect->high - point;
        const glm::vec2 off = glm::min(fromLow, fromHigh);
        if (std::max(off.x, off.y) > kUprightWithin || std::abs(corner.z) > corner.w) break;
        cornersMet |= 1U << ((fromHigh.x < fromLow.x ? 1 : 0) + (fromHigh.y < fromLow.y ? 2 : 0));
    }
    return cornersMet == 0xF ? rect : std::nullopt;
}

std::optional<ScreenBox> GroupPlan::reachOf(std::span<Run* const> runs) {
    ScreenBox reach{glm::vec2{1}, glm::vec2{-1}};
    for (const Run* run : runs) {
        if (run->look.kind() >= Look::Kind::BeginGroup) continue;
        if (!run->look.hasKey() || !keys_.table().traits(run->look.key()).standardPosition)
            return std::nullopt;
        for (const Slot slot : order_.slotsOf(run->block)) {
            const std::optional<Box> box = scene_.boxOf(slot);
            const auto seen =
                box ? projectBox(viewProjection_, scene_.worldOf(slot), *box) : std::nullopt;
            if (!seen) return std::nullopt;
            reach = {glm::min(reach.low, seen->low), glm::max(reach.high, seen->high)};
        }
    }
    return reach;
}

}  // namespace matc::detail
