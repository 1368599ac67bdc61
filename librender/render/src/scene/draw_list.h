#pragma once

#include <list>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "scene/camera_view.h"

namespace matc::detail {

/// What a Renderer keeps of one scene from frame to frame, under one `batching` and `depthTest2d`.
class DrawList {
public:
    /// Inside a Device::Scope.
    void draw(SceneData& scene, Resources& resources, Executor& executor,
              std::span<const Camera> cameras, const DrawOptions& options,
              Steps steps = Steps::All);

    /// That of the last camera drawn.
    [[nodiscard]] const ViewPlan& lastPlan() const { return kept_->views.front().view.plan(); }

private:
    /// What tells the cameras of an application apart, as they move.
    struct Role {
        std::uint32_t mask;
        std::optional<PixelRect> viewport;
        glm::ivec2 targetSize;
        bool operator==(const Role&) const = default;
    };
    struct View {
        explicit View(const SharedByViews& shared) : view(shared) {}
        CameraView view;
        /// Nothing after a warm-up, which leaves its view to the first camera that comes.
        std::optional<Role> role;
    };
    /// All of it is made anew when resources are reloaded or lost.
    struct Kept {
        Kept(SceneData& scene, Resources& resources, const DrawOptions& options);

        /// Resources::epoch.
        std::uint64_t epoch;
        SceneData::LogPosition logPosition;
        NodeKeys keys;
        SceneBounds bounds;
        DrawOrder order;
        /// Those that are not hidden, in the order of the tree.
        std::vector<Slot> lights;
        /// The last used first.
        std::list<View> views;
    };

    /// Brings what all cameras share up to date.
    void follow(Kept& kept, const SceneData& scene);
    /// Moves the view for a camera to the front. The first `taken` are other cameras'.
    static CameraView& takeView(Kept& kept, SceneData& scene, const std::optional<Role>& role,
                                std::size_t taken);

    std::unique_ptr<Kept> kept_;
    // Kept only for their memory.
    std::vector<Slot> shownLights_;
    std::vector<CameraView*> drawn_;
};

}  // namespace matc::detail
