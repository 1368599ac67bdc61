#pragma once

#include <optional>
#include <vector>

#include "animation/rig.h"

namespace matc::detail {

/// The clips that play on one model, their times and weights, and the pose that they come to.
class Player {
public:
    /// Both outlive it.
    Player(const ModelDesc& model, const Rig& rig) : model_(model), rig_(rig), pose_(rig.rest()) {}

    // As in ModelInstance.
    void play(std::size_t clip, const PlayOptions& options);
    void blend(std::size_t clip, float weight, const PlayOptions& options);
    void stop(double fade);
    [[nodiscard]] bool isPlaying(std::size_t clip) const;
    [[nodiscard]] float weightOf(std::size_t clip) const;
    void advance(double seconds);
    void seek(double seconds);

    /// Brings the pose up to date, and says whether there was a reason to.
    bool update();
    [[nodiscard]] const Pose& pose() const { return pose_; }

private:
    struct Layer {
        std::size_t clip = 0;
        std::optional<double> repeats{};
        double speed = 1;
        double elapsed = 0;  ///< In the clip's own seconds.
        double weight = 0;
        double target = 0;
        double fadeLeft = 0;

        void fadeTo(double newTarget, double seconds);
    };

    void start(std::size_t clip, float weight, const PlayOptions& options);
    void configure(Layer& layer, const PlayOptions& options) const;
    /// The seconds of all its rounds, or of one if they have no end.
    [[nodiscard]] double activeSeconds(const Layer& layer) const;
    [[nodiscard]] bool hasEnded(const Layer& layer) const;
    [[nodiscard]] float progressOf(const Layer& layer) const;
    void mixLayers();

    const ModelDesc& model_;
    const Rig& rig_;
    std::vector<Layer> layers_;
    bool stale_ = false;
    Pose pose_;
    // For mixing. Empty until a clip has a weight other than 1, or shares the model.
    Pose sampled_;
    std::vector<float> weights_;
};

}  // namespace matc::detail
