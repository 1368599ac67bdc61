#include "scenes/placed_level.h"

#include <glm/common.hpp>
#include <limits>

namespace matc {
namespace {

/// The engine's measure: how often the box, as seen, goes into a tenth of the view.
int detailFor(const TerrainDetail& patch, const glm::mat4& world, const glm::mat4& viewProjection) {
    constexpr float kHuge = std::numeric_limits<float>::max();
    const auto corner = [](const glm::vec3& low, const glm::vec3& high, int index) {
        return glm::vec4(glm::mix(low, high, glm::bvec3(index & 1, index & 2, index & 4)), 1);
    };
    glm::vec3 low{kHuge};
    glm::vec3 high{-kHuge};
    for (int index = 0; index < 8; ++index) {
        const glm::vec3 placed = world * corner(patch.low, patch.high, index);
        low = glm::min(low, placed);
        high = glm::max(high, placed);
    }
    glm::vec2 least{kHuge};
    glm::vec2 most{-kHuge};
    for (int index = 0; index < 8; ++index) {
        const glm::vec4 clip = viewProjection * corner(low, high, index);
        least = glm::min(least, glm::vec2(clip) / clip.w);
        most = glm::max(most, glm::vec2(clip) / clip.w);
    }
    const glm::vec2 share = (most - least) / 2.0F;
    const float times = 0.1F / (share.x * share.y);
    return times < static_cast<float>(patch.coarsest) ? static_cast<int>(times) : patch.coarsest;
}

}  // namespace

void PlacedLevel::pose(double seconds) const {
    if (!clip.empty()) instance.seek(clipSeconds + seconds);
}

std::optional<Camera> PlacedLevel::camera(float aspect, glm::vec2 windowSize) const {
    std::optional<Camera> seen = instance.camera(aspect);
    const ModelIndex node = level->model.activeCamera;
    if (std::optional<CameraDesc> lens = node ? level->model.nodes[*node].camera : std::nullopt;
        seen && lens) {
        lens->size = glm::mix(lens->size, windowSize, glm::equal(lens->size, glm::vec2(0)));
        seen->projection = lens->projection(aspect);
    }
    return seen;
}

void PlacedLevel::chooseDetail(const Camera& camera) const {
    const glm::mat4 viewProjection = camera.projection * camera.view;
    int chosen = 0;
    for (std::size_t at = 0; at < meshes.size(); ++at) {
        const std::optional<TerrainDetail>& detail = level->parts[at].detail;
        if (!detail || detail->coarsest == 0) continue;
        if (detail->level == 0)
            chosen = detailFor(*detail, meshes[at].nodeToWorld(), viewProjection);
        const bool isChosen = detail->level == chosen;
        if (meshes[at].visible() != isChosen) meshes[at].setVisible(isChosen);
    }
}

}  // namespace matc
