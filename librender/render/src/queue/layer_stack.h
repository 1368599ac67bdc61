#pragma once

#include <vector>

#include "queue/group_step.h"
#include "resources/resources.h"

namespace matc::detail {

/// Where the draw calls of a group go, and what confines them.
struct Layer {
    enum class Kind : std::uint8_t {
        Target,
        /// For filters to read. It is as large as the viewport, as are the other two.
        Picture,
        /// Between one filter and the next.
        Step,
        /// The shape of a clip. Only its alpha counts.
        Mask,
    };

    Kind kind = Kind::Target;
    /// That on which it shows in the end.
    const RenderTarget* target = nullptr;
    /// In the pixels of `target`, whatever the framebuffer.
    gl::Destination place{};
    /// Null for a Target.
    TargetData* surface = nullptr;
    TargetData* mask = nullptr;
    bool maskInverted = false;
    /// It is a Mask, or shows in one.
    bool inShape = false;
    /// While a pass of a filter is drawn.
    TextureBinding previous{};
    /// The index of the layer that began its framebuffer, which keeps `occluders`.
    std::size_t base = 0;
    /// How many of the Executor's occluders its depth buffer has.
    std::size_t occluders = 0;

    [[nodiscard]] gl::Destination destination() const;
    [[nodiscard]] LayerInputs inputs() const;
    /// What a pass with this state needs of its shader here.
    [[nodiscard]] Confinement confinementOf(const RenderState& state) const;
    /// Makes the alpha that is drawn say how much of what is behind the layer it will hide.
    void adaptBlending(RenderState& state) const;
};

/// The layers of the groups that have begun, with targets from the pool.
class LayerStack {
public:
    explicit LayerStack(Resources& resources) : resources_(resources) {}

    void reset(const RenderTarget& target, const gl::Destination& place);

    [[nodiscard]] Layer& top() { return layers_.back(); }
    [[nodiscard]] Layer& operator[](std::size_t index) { return layers_[index]; }
    [[nodiscard]] std::size_t size() const { return layers_.size(); }
    /// Where on its target the top one shows. Nothing if a mask has a say in that.
    [[nodiscard]] std::optional<PixelRect> unmaskedArea() const;

    /// The top one again, or the group's own target; within its scissor and its cut.
    void pushGroup(const GroupStep& step, std::size_t occluders);
    /// For the shape that clips the layer at `clipped`. One that cannot be had draws nothing.
    void pushMask(std::size_t clipped, const GroupStep& step);
    /// A Picture or a Step for the top one, cleared. False if it cannot be had.
    [[nodiscard]] bool pushPicture(Layer::Kind kind);
    void push(const Layer& layer) { layers_.push_back(layer); }
    /// Its surface is the caller's to give back.
    Layer pop();

private:
    /// Without a surface if none can be had.
    [[nodiscard]] Layer beginLayer(Layer::Kind kind, const Layer& over,
                                   const std::optional<PixelRect>& scissor);

    Resources& resources_;
    std::vector<Layer> layers_;
};

}  // namespace matc::detail
