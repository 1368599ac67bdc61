// The loops that run for every joint in every frame.
#include <algorithm>
#include <cmath>

#include "animation/rig.h"

namespace matc::detail {
namespace {

/// sin(x) / x from the square of x, to 2 parts in a million up to a right angle.
inline float sincOfSquare(float square) {
    return 1 + square * (-1.0F / 6 + square * (1.0F / 120 +
                                               square * (-1.0F / 5040 + square * (1.0F / 362880))));
}

/// The last key at or before `time`, or else the first.
std::size_t keyAt(const Track& track, float time) {
    const auto next = std::upper_bound(track.times.begin() + 1, track.times.end(), time);
    return next - track.times.begin() - 1;
}

/// The rows of values that a track is sampled from, and where its slots are written.
class TrackWriter {
public:
    TrackWriter(const Track& track, Pose& pose) : track_(track), pose_(pose.data()) {}

    void at(float time) const {
        const std::size_t key = keyAt(track_, time);
        const float since = time - track_.times[key];
        if (since <= 0 || key + 1 == track_.times.size() ||
            track_.interpolation == Interpolation::Step) {
            return atKey(key);
        }
        const float span = track_.times[key + 1] - track_.times[key];
        if (track_.interpolation == Interpolation::Cubic) return cubic(key, since / span, span);
        if (track_.axis) return between(key, key + 1, since / span);
        linear(key, since / span);
    }

    void atKey(std::size_t key) const {
        for (std::size_t at = 0; at < width(); ++at) store(at, valuesOf(key)[at]);
    }

    /// Any two keys.
    void between(std::size_t fromKey, std::size_t toKey, float part) const {
        const glm::vec4* from = valuesOf(fromKey);
        const glm::vec4* to = valuesOf(toKey);
        for (std::size_t at = 0; at < track_.rotations; ++at) {
            const auto quat = [](const glm::vec4& v) { return glm::quat(v.w, v.x, v.y, v.z); };
            const glm::quat turn = glm::slerp(quat(from[at]), quat(to[at]), part);
            store(at, {turn.x, turn.y, turn.z, turn.w});
        }
        for (std::size_t at = track_.rotations; at < width(); ++at)
            store(at, glm::mix(from[at], to[at], part));
    }

private:
    /// A slerp, but for its common factor, which does not change a rotation.
    void linear(std::size_t key, float part) const {
        const std::size_t count = width();
        const std::size_t rotations = track_.rotations;
        const std::uint32_t* slots = track_.slots.data();
        const glm::vec4* from = &track_.values[key * count];
        const glm::vec4* to = from + count;
        const float* arcs = track_.arcs.data() + key * rotations;
        const float rest = 1 - part;
        for (std::size_t at = 0; at < rotations; ++at) {
            const float fromShare = rest * sincOfSquare(rest * rest * arcs[at]);
            const float toShare = part * sincOfSquare(part * part * arcs[at]);
            pose_[slots[at]] = from[at] * fromShare + to[at] * toShare;
        }
        for (std::size_t at = rotations; at < count; ++at)
            pose_[slots[at]] = from[at] + (to[at] - from[at]) * part;
    }

    void cubic(std::size_t key, float part, float span) const {
        const float rest = 1 - part;
        const float toShare = part * part * (3 - 2 * part);
        const glm::vec4* from = valuesOf(key);
        const glm::vec4* leaving = from + width();
        const glm::vec4* arriving = leaving + width();
        const glm::vec4* to = arriving + width();
        for (std::size_t at = 0; at < width(); ++at) {
            store(at, glm::mix(from[at], to[at], toShare) +
                          (leaving[at] * rest - arriving[at] * part) * (part * rest * span));
        }
    }

    [[nodiscard]] std::size_t width() const { return track_.slots.size(); }

    [[nodiscard]] const glm::vec4* valuesOf(std::size_t key) const {
        const bool hasSlopes = track_.interpolation == Interpolation::Cubic;
        return &track_.values[(hasSlopes ? key * 3 + 1 : key) * width()];
    }

    void store(std::size_t at, const glm::vec4& value) const {
        glm::vec4& slot = pose_[track_.slots[at]];
        if (track_.axis) {
            slot[*track_.axis] = value.x;
        } else if (at >= track_.rotations || std::isnormal(glm::dot(value, value))) {
            slot = value;
        }
    }

    const Track& track_;
    glm::vec4* pose_;
};

/// `result` = `left` * `right`, of which `right` is affine. Nothing overlaps `result`.
inline void multiplyAffine(const glm::mat4& left, const glm::mat4& right, glm::mat4& result) {
    const glm::vec4 x = left[0];
    const glm::vec4 y = left[1];
    const glm::vec4 z = left[2];
    const glm::vec4 w = left[3];
    const auto turned = [&](const glm::vec4& by) { return x * by.x + y * by.y + z * by.z; };
    result[0] = turned(right[0]);
    result[1] = turned(right[1]);
    result[2] = turned(right[2]);
    result[3] = turned(right[3]) + w;
}

inline glm::mat4 matrixOfSlots(const glm::vec4* slots) {
    const glm::vec4& move = slots[0];
    const glm::vec4& turn = slots[1];
    const glm::vec4& scale = slots[2];
    const glm::vec4 twice = turn * (2 / glm::dot(turn, turn));
    const glm::vec4 squares = twice * turn;
    const glm::vec4 byW = twice * turn.w;
    const float xy = twice.x * turn.y;
    const float xz = twice.x * turn.z;
    const float yz = twice.y * turn.z;
    return {glm::vec4(glm::vec3(1 - squares.y - squares.z, xy + byW.z, xz - byW.y) * scale.x, 0),
            glm::vec4(glm::vec3(xy - byW.z, 1 - squares.x - squares.z, yz + byW.x) * scale.y, 0),
            glm::vec4(glm::vec3(xz + byW.y, yz - byW.x, 1 - squares.x - squares.y) * scale.z, 0),
            glm::vec4(move.x, move.y, move.z, 1)};
}

}  // namespace

void Rig::sample(const ClipDesc& clip, float progress, Pose& pose) const {
    const Animation& animation = animations_[clip.animation];
    const auto fraction = [&](double seconds) {
        return animation.duration > 0 ? static_cast<float>(seconds / animation.duration) : 0;
    };
    const float start = fraction(clip.start);
    const float end = fraction(clip.end);
    for (const Track& track : animation.tracks) {
        const TrackWriter writer(track, pose);
        if (!clip.snapsToKeys) {
            writer.at(start + (end - start) * std::min(progress, 1.0F));
            continue;
        }
        const std::size_t first = keyAt(track, start);
        const std::size_t last = keyAt(track, end);
        const float time = track.times[first] + (track.times[last] - track.times[first]) * progress;
        if (time < track.times[last]) {
            writer.at(time);
        } else if (time > track.times[last] && fraction(clip.loopBlend) > 0) {
            writer.between(last, first, (time - track.times[last]) / fraction(clip.loopBlend));
        } else {
            writer.atKey(last);
        }
    }
}

void Rig::accumulate(const Pose& pose, std::span<glm::mat4> matrices) const {
    static const glm::mat4 identity(1);
    const glm::vec4* slots = pose.data();
    for (const auto [node, parent] : links_) {
        multiplyAffine(parent == node ? identity : matrices[parent],
                       matrixOfSlots(slots + std::size_t{node} * 3), matrices[node]);
    }
}

glm::mat4 matrixOf(const Pose& pose, std::size_t node) { return matrixOfSlots(&pose[node * 3]); }

void fillPalette(const SkinDesc& skin, std::span<const glm::mat4> matrices,
                 std::span<glm::mat4> palette) {
    const std::size_t* joints = skin.joints.data();
    const glm::mat4* inverseBinds = skin.inverseBinds.data();
    for (std::size_t at = 0; at < palette.size(); ++at)
        multiplyAffine(matrices[joints[at]], inverseBinds[at], palette[at]);
}

}  // namespace matc::detail
