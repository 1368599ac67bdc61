#include "scene/draw_list.h"

#include <utility>

namespace matc::detail {
namespace {

/// When more than one node in this many has changed, writing all costs less than finding those.
constexpr std::size_t kPatchedShare = 8;
constexpr std::size_t kAlwaysPatched = 16;

/// Refuses changes to a scene for as long as a queue that points into it is drawn.
class DrawingGuard {
public:
    explicit DrawingGuard(SceneData& scene) : scene_(scene) { scene_.beingDrawn = true; }
    ~DrawingGuard() { scene_.beingDrawn = false; }
    DrawingGuard(const DrawingGuard&) = delete;
    DrawingGuard& operator=(const DrawingGuard&) = delete;

private:
    SceneData& scene_;
};

}  // namespace

CameraView& DrawList::view(std::size_t index) {
    if (views_.size() <= index) views_.resize(index + 1);
    return views_[index].view;
}

void DrawList::draw(SceneData& scene, Resources& resources, Executor& executor,
                    std::span<const Camera> cameras, const DrawOptions& options, Steps steps) {
    scene.requireIdle();
    const bool isNew = catchUp(scene, resources, options);
    const DrawingGuard guard{scene};
    // All are planned before any is drawn, since a callback may move nodes.
    for (std::size_t i = 0; i < cameras.size(); ++i) {
        CameraView& seen = view(i);
        const bool followed = std::exchange(views_[i].frame, 0) + 1 == frame_ && !isNew;
        seen.update({scene, layout_, cameras[i], options}, followed ? &changes_ : nullptr);
        views_[i].frame = frame_;
    }

    if (options.clear) executor.clear(options.target, *options.clear);
    for (std::size_t i = 0; i < cameras.size(); ++i) {
        if (i > 0)
            executor.clear(options.target, {std::nullopt, 1.0f, std::nullopt}, cameras[i].viewport);
        CameraView& seen = view(i);
        resources.device.statistics().culled += seen.culled();
        executor.run(seen.queue(), vertices_.vertices(), {cameras[i], options, seen.lighting()},
                     steps);
    }
}

bool DrawList::catchUp(SceneData& scene, Resources& resources, const DrawOptions& options) {
    ++frame_;
    scene.update();
    const std::tuple wanted{scene.structureRevision(), resources.epoch, options.batching,
                            options.depthTest2d};
    // Left empty meanwhile, so that all is made again after an exception.
    const bool isNew = std::exchange(laidOutFor_, std::nullopt) != wanted;
    if (isNew) layout_.build(scene, resources, options);

    const std::uint64_t updates = scene.updates() - std::exchange(sceneUpdates_, scene.updates());
    const std::size_t mostListed = layout_.items().size() / kPatchedShare + kAlwaysPatched;
    changes_.everything =
        isNew || updates > 1 || (updates == 1 && scene.changed().size() > mostListed);
    changes_.runs.clear();
    if (updates == 1 && !changes_.everything) listChanges(scene);

    vertices_.update(resources.device, scene, layout_, changes_);
    laidOutFor_ = wanted;
    return isNew;
}

void DrawList::listChanges(const SceneData& scene) {
    for (const Slot slot : scene.changed()) {
        const std::uint32_t item = layout_.itemOf(slot);
        if (item != kNoIndex) changes_.runs.push_back(layout_.runOf(item));
    }
}

}  // namespace matc::detail
