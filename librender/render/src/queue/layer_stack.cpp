#include "queue/layer_stack.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>
#include <ranges>

#include "base/report.h"

namespace matc::detail {
namespace {

PixelRect intersect(const PixelRect& a, const PixelRect& b) {
    const auto along = [](std::int64_t startA, int sizeA, std::int64_t startB, int sizeB) {
        const std::int64_t start = std::max(startA, startB);
        const std::int64_t size = std::min(startA + sizeA, startB + sizeB) - start;
        return glm::ivec2{start, std::max<std::int64_t>(size, 0)};
    };
    const glm::ivec2 x = along(a.x, a.width, b.x, b.width);
    const glm::ivec2 y = along(a.y, a.height, b.y, b.height);
    return {x[0], y[0], x[1], y[1]};
}

void cutTo(gl::Destination& place, const PixelRect& rect) {
    place.scissor = intersect(place.scissor.value_or(rect), rect);
}

/// Those whose middles are in the box, as a rasteriser finds them, and `margin` more on each side.
PixelRect pixelsWithin(const ScreenBox& box, const PixelRect& viewport, int margin) {
    constexpr float kSubpixels = 256;
    const auto edgeAt = [&](glm::vec2 point) {
        const glm::vec2 pixels = (glm::clamp(point, -1.0f, 1.0f) + 1.0f) / 2.0f *
                                 glm::vec2{viewport.width, viewport.height};
        return glm::ivec2{glm::ceil(glm::round(pixels * kSubpixels) / kSubpixels - 0.5f)};
    };
    const glm::ivec2 low = edgeAt(box.low) - margin;
    const glm::ivec2 size = edgeAt(box.high) + margin - low;
    return {viewport.x + low.x, viewport.y + low.y, size.x, size.y};
}

bool replacesColor(const RenderState& state) {
    return !*state.blend || BlendFunc{*state.blendSrc, *state.blendDst} == kBlendOff;
}

Diagnostic lackOfTarget(const TargetPool& pool, const PixelRect& viewport) {
    constexpr const char* kOutcome =
        "filters are left out, and clips cut only to the box around their shapes";
    if (pool.isExhausted()) {
        return makeDiagnostic(
            rules::kLimit, {},
            fmt::format("clips and filters are nested more than {} deep", TargetPool::kMostLent),
            kOutcome);
    }
    return makeDiagnostic(rules::kGlContext, {},
                          fmt::format("the graphics driver refuses a render target of {}x{}",
                                      viewport.width, viewport.height),
                          kOutcome);
}

}  // namespace

gl::Destination Layer::destination() const {
    gl::Destination moved = place;
    if (kind == Kind::Target) return moved;
    moved.viewport.x = moved.viewport.y = 0;
    if (moved.scissor) {
        moved.scissor->x -= place.viewport.x;
        moved.scissor->y -= place.viewport.y;
    }
    return moved;
}

LayerInputs Layer::inputs() const {
    const glm::ivec2 corner{place.viewport.x, place.viewport.y};
    return {mask, kind == Kind::Target ? corner : glm::ivec2{0}, maskInverted, previous};
}

Confinement Layer::confinementOf(const RenderState& state) const {
    const bool needsCover = kind == Kind::Picture || kind == Kind::Mask;
    return {.clipped = mask != nullptr, .opaque = needsCover && replacesColor(state)};
}

void Layer::adaptBlending(RenderState& state) const {
    if (kind == Kind::Target || replacesColor(state)) return;
    const bool isOver = kind == Kind::Mask || state.blendDst == BlendFactor::OneMinusSrcAlpha;
    if (!isOver && state.blendDst != BlendFactor::One) return;
    // Light that is added hides nothing.
    state.blendSrcAlpha = isOver ? BlendFactor::One : BlendFactor::Zero;
    state.blendDstAlpha = isOver ? BlendFactor::OneMinusSrcAlpha : BlendFactor::One;
    state.blendEquationAlpha = BlendEquation::Add;
}

void LayerStack::reset(const RenderTarget& target, const gl::Destination& place) {
    layers_.assign(1, {.target = &target, .place = place});
}

void LayerStack::pushGroup(const GroupStep& step, std::size_t occluders) {
    Layer layer = top();
    const Group* group = step.group;
    if (group != nullptr && group->target && group->target != *layer.target) {
        layer = {.target = &group->target,
                 .place = destinationOf(resources_.device, group->target, resources_.owner),
                 .base = size(),
                 .occluders = occluders};
    }
    if (group != nullptr && group->scissor) cutTo(layer.place, *group->scissor);
    if (step.cut) cutTo(layer.place, pixelsWithin(*step.cut, layer.place.viewport, 0));
    push(layer);
}

void LayerStack::pushMask(std::size_t clipped, const GroupStep& step) {
    Layer& over = layers_[clipped];
    if (step.reach && !step.inverted)
        cutTo(over.place, pixelsWithin(*step.reach, over.place.viewport, 1));
    // A pixel wider, for a scissor that leaks.
    std::optional<PixelRect> wanted = over.place.scissor;
    if (wanted) {
        const auto [x, y, width, height] = intersect(*wanted, over.place.viewport);
        wanted = PixelRect{x - 1, y - 1, width + 1, height + 1};
    }
    Layer mask = beginLayer(Layer::Kind::Mask, over, wanted);
    if (mask.surface == nullptr) mask.place.scissor = PixelRect{};
    push(mask);
}

bool LayerStack::pushPicture(Layer::Kind kind) {
    const Layer picture = beginLayer(kind, top(), std::nullopt);
    if (picture.surface != nullptr) push(picture);
    return picture.surface != nullptr;
}

Layer LayerStack::beginLayer(Layer::Kind kind, const Layer& over,
                             const std::optional<PixelRect>& scissor) {
    gl::Device& device = resources_.device;
    const PixelRect& viewport = over.place.viewport;
    Layer layer{.kind = kind,
                .target = over.target,
                .place = {over.place.framebuffer, viewport, scissor},
                .inShape = over.inShape || kind == Layer::Kind::Mask,
                .base = size()};
    if (std::min(viewport.width, viewport.height) < 1) return layer;

    const bool isPicture = kind == Layer::Kind::Picture;
    const int samples = isPicture ? gl::samplesOf(device, over.place.framebuffer) : 1;
    layer.surface =
        resources_.targets.borrow(device, {viewport.width, viewport.height, isPicture, samples});
    if (layer.surface == nullptr) {
        resources_.log.addOnce(lackOfTarget(resources_.targets, viewport));
        return layer;
    }
    layer.place.framebuffer = layer.surface->framebuffer(device).name();
    gl::clear(device, layer.destination(),
              isPicture ? Clear{} : Clear{.depth = std::nullopt, .stencil = std::nullopt});
    return layer;
}

std::optional<PixelRect> LayerStack::unmaskedArea() const {
    gl::Destination area = layers_.back().place;
    cutTo(area, area.viewport);
    for (const Layer& layer : std::views::reverse(layers_)) {
        if (layer.mask != nullptr) return std::nullopt;
        if (layer.place.scissor) cutTo(area, *layer.place.scissor);
        if (layer.kind == Layer::Kind::Target) break;
    }
    return area.scissor;
}

Layer LayerStack::pop() {
    const Layer layer = top();
    layers_.pop_back();
    if (layer.surface != nullptr) layer.surface->markDrawn();
    if (layer.kind == Layer::Kind::Target) markDrawn(*layer.target);
    return layer;
}

}  // namespace matc::detail
