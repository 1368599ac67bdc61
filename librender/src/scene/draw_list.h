#pragma once

#include <deque>
#include <optional>
#include <span>
#include <tuple>

#include "scene/camera_view.h"

namespace matc::detail {

/// What a Renderer keeps of one scene from frame to frame.
class DrawList {
public:
    /// Inside a Device::Scope.
    void draw(SceneData& scene, Resources& resources, Executor& executor,
              std::span<const Camera> cameras, const DrawOptions& options,
              Steps steps = Steps::All);

    [[nodiscard]] const Layout& layout() const { return layout_; }
    /// That of the camera with this index in draw().
    [[nodiscard]] CameraView& view(std::size_t index);

private:
    struct View {
        CameraView view;
        /// The last frame that it was updated for.
        std::uint64_t frame = 0;
    };

    /// Returns whether the layout was made anew.
    bool catchUp(SceneData& scene, Resources& resources, const DrawOptions& options);
    void listChanges(const SceneData& scene);

    Layout layout_;
    /// The scene's structure, the resources' epoch, `batching` and `depthTest2d`.
    std::optional<std::tuple<std::uint64_t, std::uint64_t, bool, bool>> laidOutFor_;
    std::uint64_t sceneUpdates_ = 0;
    std::uint64_t frame_ = 1;
    Changes changes_;
    VertexStore vertices_;
    std::deque<View> views_;
};

}  // namespace matc::detail
