#pragma once

#include <vector>

#include "scene/chunked_order.h"

namespace matc::detail {

/// Around a box of a node on the screen. Unknown if part of it is behind the camera.
[[nodiscard]] std::optional<ScreenBox> projectBox(const glm::mat4& viewProjection,
                                                  const World& world, const Box& box);

/// Says what each group of a view has to do, and takes out the runs that need not be drawn: groups
/// that show nothing, and the shapes of clips for which a scissor will do.
class GroupPlan {
public:
    using Run = ChunkedOrder::Run;

    GroupPlan(SceneData& scene, NodeKeys& keys, ChunkedOrder& order)
        : scene_(scene), keys_(keys), order_(order) {}

    /// Returns whether the result owes something to where sprites are, or to their colours.
    [[nodiscard]] bool make(std::vector<Run*>& runs, const Camera& camera);
    /// For each beginning of a group that is left in the runs, in turn.
    [[nodiscard]] const GroupStep& takeStep() { return steps_[taken_++]; }

private:
    struct Open {
        Slot owner = kRoot;
        std::size_t firstRun = 0;
        std::size_t step = 0;
        bool hasContent = false;
        bool hasShape = false;
        /// It holds a callback or a target, which must be served even if nothing shows.
        bool hasDuties = false;
    };

    void begin(Slot owner, std::size_t run, const Camera& camera);
    /// `runs` are the group's, with both ends. Returns whether they stay.
    [[nodiscard]] bool end(std::span<Run* const> runs);
    /// Likewise, for a group that is the shape of the one around it.
    [[nodiscard]] bool endShape(const Open& shape, std::span<Run* const> runs);
    /// If the node fills exactly an upright rectangle of the screen, and is over half opaque.
    [[nodiscard]] std::optional<ScreenBox> uprightRectOf(Slot slot);
    [[nodiscard]] std::optional<ScreenBox> reachOf(std::span<Run* const> runs);

    SceneData& scene_;
    NodeKeys& keys_;
    ChunkedOrder& order_;
    glm::mat4 viewProjection_{1};
    std::vector<Open> open_;
    std::vector<GroupStep> steps_;
    std::size_t taken_ = 0;
    bool measuredShapes_ = false;
};

}  // namespace matc::detail
