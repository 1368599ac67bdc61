#include "animation/player.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace matc::detail {
namespace {

/// Less than this counts as none, so that no rotation is scaled to nothing.
constexpr double kLeastWeight = 1e-6;

bool isRotationSlot(std::size_t slot) { return slot % 3 == slotOf(0, Animated::Rotation); }

/// Makes `mean`, whose weight is `sum`, the mean of itself and `value`.
void mixIn(glm::vec4& mean, float& sum, glm::vec4 value, float weight, bool isRotation) {
    if (isRotation) value = glm::normalize(glm::dot(mean, value) < 0 ? -value : value);
    sum += weight;
    mean = glm::mix(mean, value, weight / sum);
}

}  // namespace

void Player::Layer::fadeTo(double newTarget, double seconds) {
    target = newTarget;
    fadeLeft = std::max(seconds, 0.0);
    if (fadeLeft == 0) weight = target;
}

void Player::configure(Layer& layer, const PlayOptions& options) const {
    const ClipDesc& clip = model_.clips[layer.clip];
    layer.speed = clip.speed * options.speed;
    layer.repeats = clip.repeats;
    if (options.loop == true) layer.repeats.reset();
    if (options.loop == false) layer.repeats = clip.repeats.value_or(1);
}

void Player::start(std::size_t clip, float weight, const PlayOptions& options) {
    Layer& layer = layers_.emplace_back(Layer{.clip = clip});
    configure(layer, options);
    layer.elapsed = layer.speed < 0 ? activeSeconds(layer) : 0;
    layer.fadeTo(weight, options.fade);
    stale_ = true;
}

void Player::play(std::size_t clip, const PlayOptions& options) {
    stop(options.fade);
    start(clip, 1, options);
}

void Player::blend(std::size_t clip, float weight, const PlayOptions& options) {
    sampled_.resize(pose_.size());
    weights_.resize(pose_.size());
    const auto playing = std::ranges::find(layers_.rbegin(), layers_.rend(), clip, &Layer::clip);
    if (playing == layers_.rend()) return start(clip, weight, options);
    configure(*playing, options);
    // Asking again for the weight that it is on its way to does not delay it.
    if (weight != playing->target || options.fade < playing->fadeLeft)
        playing->fadeTo(weight, options.fade);
    stale_ = true;
}

void Player::stop(double fade) {
    if (fade > 0) {
        sampled_.resize(pose_.size());
        weights_.resize(pose_.size());
    }
    for (Layer& layer : layers_) layer.fadeTo(0, fade);
    std::erase_if(layers_, [](const Layer& layer) { return layer.weight == 0; });
    stale_ = true;
}

bool Player::isPlaying(std::size_t clip) const {
    return std::ranges::any_of(layers_, [&](const Layer& layer) {
        return layer.clip == clip && std::max(layer.weight, layer.target) > 0 && !hasEnded(layer);
    });
}

float Player::weightOf(std::size_t clip) const {
    const auto layer = std::ranges::find(layers_, clip, &Layer::clip);
    return layer == layers_.end() ? 0 : static_cast<float>(layer->weight);
}

void Player::advance(double seconds) {
    for (Layer& layer : layers_) {
        stale_ = stale_ || layer.fadeLeft > 0 || !hasEnded(layer) || seconds < 0;
        layer.elapsed += seconds * layer.speed;
        if (layer.repeats) layer.elapsed = std::clamp(layer.elapsed, 0.0, activeSeconds(layer));
        if (layer.fadeLeft == 0) continue;
        const double step = std::min(std::abs(seconds), layer.fadeLeft);
        layer.weight = std::lerp(layer.weight, layer.target, step / layer.fadeLeft);
        layer.fadeLeft -= step;
        // One that has faded out is forgotten. One whose weight was set to 0 keeps its place.
        if (layer.fadeLeft == 0 && layer.target == 0) layer.weight = -1;
    }
    std::erase_if(layers_, [](const Layer& layer) { return layer.weight < 0; });
}

void Player::seek(double seconds) {
    for (Layer& layer : layers_)
        layer.elapsed = seconds * layer.speed + (layer.speed < 0 ? activeSeconds(layer) : 0);
    stale_ = true;
}

double Player::activeSeconds(const Layer& layer) const {
    const ClipDesc& clip = model_.clips[layer.clip];
    return (clip.end - clip.start) * layer.repeats.value_or(1);
}

bool Player::hasEnded(const Layer& layer) const {
    if (!layer.repeats) return false;
    return layer.speed < 0 ? layer.elapsed <= 0 : layer.elapsed >= activeSeconds(layer);
}

float Player::progressOf(const Layer& layer) const {
    const ClipDesc& clip = model_.clips[layer.clip];
    const double length = clip.end - clip.start;
    if (length <= 0) return 1;
    if (layer.repeats && layer.elapsed <= 0) return 0;
    if (layer.repeats && layer.elapsed >= activeSeconds(layer)) return 1;
    const double round = length + clip.loopBlend;
    const double within = std::fmod(layer.elapsed, round);
    return static_cast<float>((within < 0 ? within + round : within) / length);
}

bool Player::update() {
    if (!std::exchange(stale_, false)) return false;
    std::ranges::copy(rig_.rest(), pose_.begin());
    if (layers_.size() == 1 && layers_.front().weight >= 1) {
        rig_.sample(model_.clips[layers_.front().clip], progressOf(layers_.front()), pose_);
    } else if (!layers_.empty()) {
        mixLayers();
    }
    return true;
}

void Player::mixLayers() {
    const Pose& rest = rig_.rest();
    std::ranges::fill(weights_, 0.0F);
    for (const Layer& layer : layers_) {
        if (layer.weight < kLeastWeight) continue;
        const ClipDesc& clip = model_.clips[layer.clip];
        std::ranges::copy(rest, sampled_.begin());
        rig_.sample(clip, progressOf(layer), sampled_);
        for (const std::uint32_t slot : rig_.slotsOf(clip)) {
            mixIn(pose_[slot], weights_[slot], sampled_[slot], static_cast<float>(layer.weight),
                  isRotationSlot(slot));
        }
    }
    for (std::size_t slot = 0; slot < rest.size(); ++slot) {
        if (float& sum = weights_[slot]; sum > 0 && sum < 1)
            mixIn(pose_[slot], sum, rest[slot], 1 - sum, isRotationSlot(slot));
    }
}

}  // namespace matc::detail
