#include "scene/draw_list.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace matc::detail {
namespace {

/// So many cameras can take turns, each in a call of its own, and find their views as they left
/// them.
constexpr std::size_t kMostViewsKept = 4;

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

DrawList::Kept::Kept(SceneData& scene, Resources& resources, const DrawOptions& options)
    : epoch(resources.epoch), keys(scene, resources, options), bounds(scene, keys) {}

void DrawList::draw(SceneData& scene, Resources& resources, Executor& executor,
                    std::span<const Camera> cameras, const DrawOptions& options, Steps steps) {
    scene.requireIdle();
    if (!kept_ || kept_->epoch != resources.epoch) scene.followResources();
    scene.update();
    // Taken out meanwhile, so that all is made anew after an exception.
    std::unique_ptr<Kept> kept = std::move(kept_);
    if (!kept || kept->epoch != resources.epoch || !kept->keys.follow()) {
        kept.reset();
        kept = std::make_unique<Kept>(scene, resources, options);
    }
    follow(*kept, scene);

    // All cameras are planned before any is drawn, since a callback may move nodes.
    const RenderTarget& target = options.target;
    const glm::ivec2 targetSize =
        target ? glm::ivec2{target.width(), target.height()} : glm::ivec2{0};
    drawn_.clear();
    for (const Camera& camera : cameras) {
        std::optional<Role> role;
        if (steps == Steps::All) role = {camera.mask, camera.viewport, targetSize};
        drawn_.push_back(&takeView(*kept, scene, role, drawn_.size()));
        drawn_.back()->update(resources.device, camera, options.culling, kept->lights);
    }
    kept_ = std::move(kept);

    const DrawingGuard guard{scene};
    resources.targets.nextDraw();
    if (options.clear) executor.clear(target, *options.clear);
    for (std::size_t i = 0; i < cameras.size(); ++i) {
        if (i > 0) executor.clear(target, {std::nullopt, 1.0f, std::nullopt}, cameras[i].viewport);
        CameraView& view = *drawn_[i];
        resources.device.statistics().culled += view.culled();
        if (executor.lens != nullptr) {
            executor.nodeOf = [&view](const TracedDraw& call) {
                return view.plan().slotsOf(call).front();
            };
        }
        executor.run(view.plan().queue(), view.vertices(), {cameras[i], options, view.lighting()},
                     steps);
    }
}

void DrawList::follow(Kept& kept, const SceneData& scene) {
    const std::optional<std::span<const Change>> changes = scene.read(kept.logPosition);
    if (!changes) kept.bounds.forget();
    kept.bounds.follow(changes.value_or(std::span<const Change>{}));
    if (changes && changes->empty()) return;

    shownLights_.clear();
    std::ranges::copy_if(scene.lights, std::back_inserter(shownLights_),
                         [&](Slot slot) { return !scene.poses[slot].concealed; });
    kept.lights.clear();
    if (shownLights_.empty()) return;
    for (const std::uint32_t index : kept.order.sortByTree(scene, shownLights_)) {
        kept.lights.push_back(shownLights_[index]);
    }
}

CameraView& DrawList::takeView(Kept& kept, SceneData& scene, const std::optional<Role>& role,
                               std::size_t taken) {
    std::list<View>& views = kept.views;
    // From the longest unused, so that cameras of one role keep their turns.
    const std::ranges::subrange free{
        views.rbegin(),
        std::next(views.rbegin(), static_cast<std::ptrdiff_t>(views.size() - taken))};
    auto found = std::ranges::find(free, role, &View::role);
    if (found == free.end()) found = std::ranges::find(free, std::optional<Role>{}, &View::role);
    if (found == free.end() && views.size() >= kMostViewsKept) found = free.begin();
    if (found == free.end()) {
        views.emplace_front(SharedByViews{scene, kept.keys, kept.bounds, kept.order});
    } else {
        views.splice(views.begin(), views, std::prev(found.base()));
    }
    views.front().role = role;
    return views.front().view;
}

}  // namespace matc::detail
