#include "scene/view_plan.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "scene/kernels.h"

namespace matc::detail {
namespace {

/// So many sprites with one key are a good draw call as they are, and not worth tracking singly.
constexpr std::size_t kLongRun = 256;

const std::vector<glm::mat4>* jointsOf(const SceneData& scene, Slot slot) {
    const Extras* extras = scene.findExtras(slot);
    return extras != nullptr && !extras->joints.empty() ? &extras->joints : nullptr;
}

}  // namespace

void ViewPlan::make(const Camera& camera, const std::optional<glm::vec3>& ambient) {
    camera_ = camera;
    viewProjection_ = camera.projection * camera.view;
    ambient_ = ambient;
    instanceSlots_.clear();
    instanceTags_.clear();
    order_.listRuns(scene_, runs_);
    dependsOnSprites_ = groups_.make(runs_, camera);
    chooseKeys();
    const bool mayReorder = gainsByReordering();

    queue_.begin(keys_.table(), order_.size(), this);
    for (std::size_t at = 0; at < runs_.size();) {
        const Run& run = *runs_[at];
        switch (run.look.kind()) {
            case Look::Kind::Sprites:
            case Look::Kind::Shapes: at = planSprites(at, mayReorder); continue;
            case Look::Kind::SolidMeshes:
            case Look::Kind::TransparentMeshes: at = planSortedMeshes(at); continue;
            case Look::Kind::Meshes: planMeshes(order_.slotsOf(run.block), run.look); break;
            case Look::Kind::ShapeMesh: {
                const Slot slot = order_.slotsOf(run.block).front();
                keys_.refreshShapeMesh(slot, scene_.worldOf(slot).color);
                planMeshes({&slot, 1}, run.look);
                break;
            }
            default:
                for (const Slot slot : order_.slotsOf(run.block)) planStep(slot, run.look.kind());
        }
        ++at;
    }
    queue_.end();
}

void ViewPlan::chooseKeys() {
    runKeys_.resize(runs_.size());
    std::ranges::transform(runs_, runKeys_.begin(), [](const Run* run) { return run->look.key(); });
    const auto find = [&](Look::Kind kind) {
        return std::ranges::find(runs_, kind, [](const Run* run) { return run->look.kind(); });
    };
    const auto firstSprites = find(Look::Kind::Sprites);
    if (firstSprites == runs_.end() || find(Look::Kind::Shapes) == runs_.end()) return;

    // The nearest sprites before that can carry them; for shapes before all, the first sprites.
    std::optional<KeyId> carrier;
    const auto offer = [&](KeyId key) {
        if (key != carrier && keys_.canCarryShapes(key)) carrier = key;
    };
    offer((*firstSprites)->look.key());
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        if (runs_[i]->look.kind() == Look::Kind::Sprites) offer(runKeys_[i]);
        if (runs_[i]->look.kind() != Look::Kind::Shapes || !carrier) continue;
        const DrawKey& own = keys_.table()[runKeys_[i]];
        const DrawKey& other = keys_.table()[*carrier];
        if (!own.alone && own.material == other.material && own.drawnAs == other.drawnAs) {
            runKeys_[i] = *carrier;
        }
    }
}

bool ViewPlan::gainsByReordering() {
    const KeyTable& keys = keys_.table();
    firstRunOfKey_.assign(keys.size(), kNoIndex);
    bool gains = false;
    KeyId previous = kNoIndex;
    for (std::uint32_t i = 0; i < runs_.size(); ++i) {
        const KeyId key = runKeys_[i];
        if (!runs_[i]->look.hasKey() || key == previous) continue;
        const bool returns = firstRunOfKey_[key] != kNoIndex;
        if (!returns) firstRunOfKey_[key] = i;
        if (!runs_[i]->look.hasVertices() || keys[key].alone) continue;
        gains = gains || returns || keys.traits(key).passes > 1 || keys.traits(key).colorAsUniform;
        previous = key;
    }
    return gains;
}

std::size_t ViewPlan::planSprites(std::size_t first, bool mayReorder) {
    const KeyId key = runKeys_[first];
    std::size_t end = first;
    std::size_t count = 0;
    for (; end < runs_.size() && runs_[end]->look.hasVertices() && runKeys_[end] == key; ++end) {
        count += runs_[end]->block.count;
    }
    const KeyTraits& traits = keys_.table().traits(key);
    const bool alone = keys_.table()[key].alone;
    const bool tracks = mayReorder && traits.standardPosition && !alone;
    const bool oneByOne =
        alone || traits.passes > 1 || traits.colorAsUniform || (tracks && count < kLongRun);
    for (Run* run : std::span{runs_}.subspan(first, end - first)) {
        if (oneByOne) {
            planOneByOne(*run, key, tracks);
        } else {
            queue_.addSprites(key, 0, Color{255},
                              {.block = &run->block, .isShape = isBuiltinShapes(*run)});
        }
    }
    return end;
}

bool ViewPlan::isBuiltinShapes(const Run& run) const {
    return run.look.kind() == Look::Kind::Shapes &&
           !scene_.styleOf(order_.slotsOf(run.block).front()).material;
}

void ViewPlan::planOneByOne(Run& run, KeyId key, bool tracks) {
    const KeyTraits& traits = keys_.table().traits(key);
    const bool needsWorld = tracks || traits.colorAsUniform;
    dependsOnSprites_ = dependsOnSprites_ || needsWorld;
    const bool isShape = isBuiltinShapes(run);
    for (std::uint32_t index = 0; const Slot slot : order_.slotsOf(run.block)) {
        IndexBlock& block = order_.blockOf(scene_, run, index++);
        if (block.indices == 0) continue;
        const World world = needsWorld ? scene_.worldOf(slot) : World{};
        const std::optional<ScreenBox> box =
            tracks ? projectBox(viewProjection_, world, *scene_.boxOf(slot)) : std::nullopt;
        const Piece piece{.block = &block, .isShape = isShape};
        for (std::uint32_t pass = 0; pass < traits.passes; ++pass) {
            queue_.addSprites(key, pass, traits.colorAsUniform ? world.color : Color{255}, piece,
                              box);
        }
    }
}

std::size_t ViewPlan::planSortedMeshes(std::size_t first) {
    const Look::Kind kind = runs_[first]->look.kind();
    std::size_t end = first;
    bool haveOneLook = true;
    alike_.clear();
    for (; end < runs_.size() && runs_[end]->look.kind() == kind; ++end) {
        haveOneLook = haveOneLook && runs_[end]->look == runs_[first]->look;
        const std::span<const Slot> slots = order_.slotsOf(runs_[end]->block);
        alike_.insert(alike_.end(), slots.begin(), slots.end());
    }
    if (haveOneLook && kind == Look::Kind::SolidMeshes) {
        planMeshes(alike_, runs_[first]->look);
        return end;
    }

    meshes_.clear();
    for (const Run* run : std::span{runs_}.subspan(first, end - first)) {
        for (const Slot slot : order_.slotsOf(run->block)) meshes_.push_back({slot, run->look});
    }
    sorter_.reset(meshes_.size());
    if (kind == Look::Kind::TransparentMeshes) {
        sorter_.sortBy([&](std::uint32_t mesh) {
            const float z =
                (camera_.view * glm::vec4{scene_.worldOf(meshes_[mesh].slot).origin, 1}).z;
            return sortKeyOf(std::isnan(z) ? 0 : z);
        });
    } else {
        sorter_.sortBy(
            [&](std::uint32_t mesh) { return firstRunOfKey_[meshes_[mesh].look.key()]; });
        sorter_.sortBy([&](std::uint32_t mesh) {
            return static_cast<std::uint32_t>(
                keys_.table()[meshes_[mesh].look.key()].material->serial);
        });
    }

    const std::span<const RadixSorter::Item> sorted = sorter_.items();
    for (std::size_t at = 0; at < sorted.size();) {
        const Look look = meshes_[sorted[at].thing].look;
        alike_.clear();
        for (; at < sorted.size() && meshes_[sorted[at].thing].look == look; ++at) {
            alike_.push_back(meshes_[sorted[at].thing].slot);
        }
        planMeshes(alike_, look);
    }
    return end;
}

void ViewPlan::planMeshes(std::span<const Slot> slots, Look look) {
    const KeyTraits& traits = keys_.table().traits(look.key());
    const glm::vec4 tint =
        ambient_ && traits.ambientTintsColor ? glm::vec4{*ambient_, 1} : glm::vec4{1};
    const bool together = !keys_.table()[look.key()].alone &&
                          (traits.passes == 1 || look.kind() == Look::Kind::SolidMeshes);
    const std::uint32_t firstInstance = addInstances(slots, tint);
    tagInstances(slots, firstInstance, keys_.table()[look.key()]);
    for (std::uint32_t first = 0, end = 0; first < slots.size(); first = end) {
        const bool hasJoints = jointsOf(scene_, slots[first]) != nullptr;
        for (; end < (together ? slots.size() : first + 1); ++end) {
            const std::vector<glm::mat4>* joints = jointsOf(scene_, slots[end]);
            if ((joints != nullptr) != hasJoints) break;
            if (hasJoints) queue_.setJoints(firstInstance + end, *joints);
        }
        for (std::uint32_t pass = 0; pass < traits.passes; ++pass) {
            queue_.addMeshes(look.key(), pass, firstInstance + first, end - first, hasJoints);
        }
    }
}

std::uint32_t ViewPlan::addInstances(std::span<const Slot> slots, const glm::vec4& tint) {
    const std::uint32_t first = queue_.instanceCount();
    instanceSlots_.insert(instanceSlots_.end(), slots.begin(), slots.end());
    Instance* out = queue_.addInstances(slots.size());
    for (std::size_t at = 0; at < slots.size(); at += kKernelBlock) {
        const std::span<const Slot> block =
            slots.subspan(at, std::min(kKernelBlock, slots.size() - at));
        scene_.makeWorlds(block, worlds_.data());
        gatherInstances(std::span{worlds_}.first(block.size()), tint, out + at);
    }
    return first;
}

void ViewPlan::tagInstances(std::span<const Slot> slots, std::uint32_t first, const DrawKey& key) {
    if (key.values == nullptr) return;
    // Even if none has a row, since a mesh that is out of view may get one.
    instanceTags_.grow(first + slots.size());
    for (std::size_t i = 0; i < slots.size() && !key.values->rows.empty(); ++i) {
        instanceTags_.set(first + i, tagOf(scene_.valueRows[slots[i]], nullptr));
    }
}

void ViewPlan::planStep(Slot slot, Look::Kind kind) {
    if (kind == Look::Kind::Callback) {
        queue_.addCallback(scene_.findExtras(slot)->callback,
                           addInstances({&slot, 1}, glm::vec4{1}));
    } else if (kind == Look::Kind::BeginGroup) {
        queue_.beginGroup(groups_.takeStep());
    } else {
        queue_.endGroup();
    }
}

std::vector<Slot> ViewPlan::slotsOf(const TracedDraw& draw) const {
    const auto instances = std::span{instanceSlots_}.subspan(draw.firstInstance, draw.instances);
    std::vector<Slot> slots(instances.begin(), instances.end());
    const std::span<const Piece> pieces = queue_.pieces();
    for (std::uint32_t at = draw.batch->firstPiece; at != kNoIndex; at = pieces[at].next) {
        const IndexBlock& block = *pieces[at].block;
        for (std::size_t i = 0; i < block.count; ++i) {
            if (!order_.placesOf(block)[i].isAsleep()) slots.push_back(order_.slotsOf(block)[i]);
        }
    }
    return slots;
}

}  // namespace matc::detail
