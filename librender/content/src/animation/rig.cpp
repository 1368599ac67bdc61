#include "animation/rig.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace matc::detail {
namespace {

glm::vec4 unitRotation(const glm::vec4& rotation) {
    const float length = glm::length(rotation);
    return std::isnormal(length) ? rotation / length : glm::vec4(0, 0, 0, 1);
}

/// Normalises the rotations of a track, and measures the shortest arcs between them.
void prepareRotations(Track& track) {
    const std::size_t width = track.slots.size();
    track.arcs.resize(track.times.size() * track.rotations);
    for (std::size_t key = 0; key < track.times.size(); ++key) {
        for (std::size_t at = 0; at < track.rotations; ++at) {
            glm::vec4& value = track.values[key * width + at];
            value = unitRotation(value);
            if (key == 0) continue;
            const glm::vec4& before = track.values[(key - 1) * width + at];
            if (glm::dot(before, value) < 0) value = -value;
            const float arc =
                2 * std::atan2(glm::length(value - before), glm::length(value + before));
            track.arcs[(key - 1) * track.rotations + at] = arc * arc;
        }
    }
}

Track trackOf(std::vector<const ChannelDesc*> channels) {
    const auto others = std::ranges::stable_partition(channels, [](const ChannelDesc* channel) {
        return channel->property == Animated::Rotation;
    });
    const ChannelKeys& first = *channels.front()->keys;
    Track track{.times = first.times,
                .interpolation = first.interpolation,
                .axis = channels.front()->axis,
                .slots = {},
                .rotations = channels.size() - others.size(),
                .values = std::vector<glm::vec4>(first.values.size() * channels.size()),
                .arcs = {}};
    track.slots.reserve(channels.size());
    for (const ChannelDesc* channel : channels) {
        for (std::size_t row = 0; row < first.values.size(); ++row)
            track.values[row * channels.size() + track.slots.size()] = channel->keys->values[row];
        track.slots.push_back(slotOf(channel->node, channel->property));
    }
    if (track.interpolation != Interpolation::Cubic) prepareRotations(track);
    return track;
}

std::vector<Track> tracksOf(const AnimationDesc& animation) {
    using Timing = std::tuple<std::optional<int>, Interpolation, const std::vector<float>&>;
    std::map<Timing, std::vector<const ChannelDesc*>> groups;
    for (const ChannelDesc& channel : animation.channels)
        groups[Timing(channel.axis, channel.keys->interpolation, channel.keys->times)].push_back(
            &channel);
    std::vector<Track> tracks;
    tracks.reserve(groups.size());
    for (auto& [timing, channels] : groups) tracks.push_back(trackOf(std::move(channels)));
    return tracks;
}

}  // namespace

Rig::Rig(const ModelDesc& model) : animated_(model.nodes.size()) {
    rest_.reserve(model.nodes.size() * 3);
    for (const NodeDesc& node : model.nodes) {
        const auto& [translation, turn, scale] = node.transform;
        rest_.insert(rest_.end(),
                     {glm::vec4(translation, 0), unitRotation({turn.x, turn.y, turn.z, turn.w}),
                      glm::vec4(scale, 0)});
    }
    for (const std::size_t node : model.walk()) {
        links_.push_back({static_cast<std::uint32_t>(node),
                          static_cast<std::uint32_t>(model.nodes[node].parent.value_or(node))});
    }
    animations_.reserve(model.animations.size());
    for (const AnimationDesc& animation : model.animations) {
        std::vector<std::uint32_t> slots;
        slots.reserve(animation.channels.size());
        for (const ChannelDesc& channel : animation.channels) {
            slots.push_back(slotOf(channel.node, channel.property));
            animated_[channel.node] = true;
        }
        std::ranges::sort(slots);
        slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
        animations_.push_back({animation.duration, tracksOf(animation), std::move(slots)});
    }
}

}  // namespace matc::detail
