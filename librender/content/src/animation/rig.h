#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "content/model.h"

namespace matc::detail {

/// The transform of every node, as three values each: translation, rotation (x, y, z, w, of any
/// length but 0) and scale. One of those values is a slot.
using Pose = std::vector<glm::vec4>;

[[nodiscard]] constexpr std::uint32_t slotOf(std::size_t node, Animated property) {
    return static_cast<std::uint32_t>(node * 3 + static_cast<std::size_t>(property));
}

/// The channels of an animation that share their key times, so that one search serves them all and
/// each key is one run of memory.
struct Track {
    std::vector<float> times;
    Interpolation interpolation = Interpolation::Linear;
    std::optional<int> axis;
    std::vector<std::uint32_t> slots;  ///< Rotations first.
    std::size_t rotations = 0;
    /// Rows of one value to a slot: one row to a key, or three for Cubic. A linear rotation is on
    /// the same side of the sphere as the one before it.
    std::vector<glm::vec4> values;
    /// For each key and linear rotation, the square of the angle to the next key's.
    std::vector<float> arcs;
};

/// A model's hierarchy and animations, laid out for posing.
class Rig {
public:
    explicit Rig(const ModelDesc& model);

    [[nodiscard]] const Pose& rest() const { return rest_; }
    /// In order, each once.
    [[nodiscard]] std::span<const std::uint32_t> slotsOf(const ClipDesc& clip) const {
        return animations_[clip.animation].slots;
    }
    [[nodiscard]] bool isAnimated(std::size_t node) const { return animated_[node]; }

    /// Writes the slots that the clip moves. `progress` runs from 0 to 1, and on in a loop's blend.
    void sample(const ClipDesc& clip, float progress, Pose& pose) const;
    /// Each node's matrix to the model's space.
    void accumulate(const Pose& pose, std::span<glm::mat4> matrices) const;

private:
    struct Animation {
        double duration = 0;
        std::vector<Track> tracks;
        std::vector<std::uint32_t> slots;
    };
    struct Link {
        std::uint32_t node;
        std::uint32_t parent;  ///< The node itself for a root.
    };

    Pose rest_;
    std::vector<Link> links_;  ///< Parents first.
    std::vector<Animation> animations_;
    std::vector<bool> animated_;
};

[[nodiscard]] glm::mat4 matrixOf(const Pose& pose, std::size_t node);
/// `palette` has one matrix to a joint.
void fillPalette(const SkinDesc& skin, std::span<const glm::mat4> matrices,
                 std::span<glm::mat4> palette);

}  // namespace matc::detail
