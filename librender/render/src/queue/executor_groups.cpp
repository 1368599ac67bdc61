// The members of Executor that draw the ends of groups: clips and filters.
#include <algorithm>
#include <array>
#include <utility>

#include "access.h"
#include "base/text.h"
#include "queue/executor.h"
#include "render/lens.h"

namespace matc::detail {
namespace {

constexpr ColorMask kNoChannels{false, false, false, false};

/// GLSL ES 1.00 cannot ask a texture for its size, so games set these, as they do the time.
void giveCustomaryValues(const PassProgram& program, const FrameInputs& frame, glm::vec2 size,
                         Overrides& values) {
    values.dropResources();
    for (std::size_t at = 0; at < program.fedBy.size(); ++at) {
        const ProgramUniform& uniform = program.program->uniforms()[at];
        if (program.fedBy[at] != FedBy::Nothing || uniform.type().base != BaseType::Float) continue;
        std::string_view name = uniform.name;
        if (name.starts_with("u_")) name.remove_prefix(2);
        const auto isOneOf = [&](auto... words) { return (equalIgnoringCase(name, words) || ...); };
        if (uniform.size() == 2 && isOneOf("resolution", "textureSize", "texSize", "screenSize")) {
            values.set({uniform.name}, size);
        } else if (uniform.size() == 2 && isOneOf("texelSize")) {
            values.set({uniform.name}, 1.0f / size);
        } else if (uniform.size() == 1 && isOneOf("time")) {
            values.set({uniform.name}, frame.options.time);
        }
    }
}

/// Four quads over the viewport: in pixels and then in clip space, each with v down and then up.
std::array<BatchVertex, 16> quadsOver(glm::vec2 size) {
    std::array<BatchVertex, 16> vertices{};
    for (std::size_t at = 0; at < vertices.size(); ++at) {
        const glm::vec2 corner{at & 1, (at >> 1) & 1};
        vertices[at] = {{(at & 8) != 0 ? corner * 2.0f - 1.0f : corner * size, 0},
                        Color{255},
                        {corner.x, (at & 4) != 0 ? corner.y : 1 - corner.y}};
    }
    return vertices;
}

}  // namespace

void Executor::beginGroup(const Job& job, GroupStep step) {
    if (job.steps == Steps::DrawCallsOnly) step.group = nullptr;
    // A lens looks at the nodes themselves.
    if (looksThroughLens(job)) step.filters = nullptr;
    if (step.isShape) layers_.pushMask(groups_.back().layer, step);
    layers_.pushGroup(step, occluders_.size());
    if (const Group* group = step.group; step.clears && group && group->target && group->clearColor)
        clear(group->target, {.color = group->clearColor});
    const std::size_t layer = layers_.size() - 1;
    if (step.filters != nullptr && !layers_.pushPicture(Layer::Kind::Picture))
        step.filters = nullptr;
    groups_.push_back({step, layer});
    gl::Device& device = resources_.device;
    if (step.cut && device.limits().scissorLeaks &&
        gl::samplesOf(device, layers_[layer].place.framebuffer) > 1) {
        sealScissor(job);
    }
}

void Executor::sealScissor(const Job& job) {
    layers_.pushMask(groups_.back().layer, {});
    if (Layer inside = layers_.top(); inside.surface != nullptr) {
        inside.place.scissor = layers_[groups_.back().layer].place.scissor;
        gl::clear(resources_.device, inside.destination(), {glm::vec4{1}, {}, {}});
    }
    finishMask(job, false);
}

void Executor::endGroup(const Job& job) {
    const OpenGroup group = groups_.back();
    groups_.pop_back();
    if (group.step.filters != nullptr) runFilters(job, *group.step.filters);
    layers_.pop();
    resources_.targets.giveBack(group.mask);
    if (group.step.isShape) finishMask(job, group.step.inverted);
}

void Executor::finishMask(const Job& job, bool inverted) {
    Layer& clipped = layers_[groups_.back().layer];
    Layer& mask = layers_.top();
    if (mask.surface != nullptr && clipped.mask != nullptr) {
        // What the enclosing clip hides, this one hides too.
        mask.mask = clipped.mask;
        mask.maskInverted = !clipped.maskInverted;
        mask.kind = Layer::Kind::Step;
        const BlendFunc blend =
            inverted ? kBlendOff : BlendFunc{BlendFactor::Zero, BlendFactor::Zero};
        drawOverViewport(job, resources_.builtin(BuiltinShading::Sprites).passes.front(),
                         {bindingOf(resources_.defaults.white, false)}, blend);
    }
    if (TargetData* surface = layers_.pop().surface) {
        resources_.targets.giveBack(std::exchange(groups_.back().mask, surface));
        clipped.mask = surface;
        clipped.maskInverted = inverted;
    }
}

void Executor::runFilters(const Job& job, const std::vector<NodeFilter>& filters) {
    TargetData* picture = layers_.pop().surface;
    for (const NodeFilter& filter : filters) {
        const bool goesOn = &filter != &filters.back() && layers_.pushPicture(Layer::Kind::Step);
        runFilter(job, filter, *picture);
        resources_.targets.giveBack(picture);
        if (!goesOn) return;
        picture = layers_.pop().surface;
    }
}

void Executor::runFilter(const Job& job, const NodeFilter& filter, TargetData& picture) {
    MaterialData& material = resources_.materialOr(filter.material, BuiltinShading::Sprites);
    const auto readsPrevious = [](const LoadedPass& pass) {
        return pass.plain().previous != nullptr;
    };
    bool isAside = false;  // The top layer is for a later pass to read.
    for (auto pass = material.passes.begin(); pass != material.passes.end(); ++pass) {
        TargetData* previous = nullptr;
        if (readsPrevious(*pass) && std::exchange(isAside, false)) previous = layers_.pop().surface;
        if (!isAside && std::any_of(pass + 1, material.passes.end(), readsPrevious))
            isAside = layers_.pushPicture(Layer::Kind::Step);

        const auto bindingTo = [&](TargetData* surface, bool mayHaveLevels) {
            const bool hasLevels = mayHaveLevels && pass->choosesMipLevels();
            return TextureBinding{surface,
                                  {hasLevels ? Filter::LinearMipmapLinear : Filter::Linear},
                                  material.bottomRowFirst()};
        };
        giveCustomaryValues(pass->plain(), job.frame, {picture.width, picture.height}, customary_);
        layers_.top().previous = bindingTo(previous, true);
        drawOverViewport(job, *pass,
                         {.texture = bindingTo(&picture, previous == nullptr),
                          .overrides = &filter.values,
                          .common = &customary_},
                         kBlendPremultiplied);
        layers_.top().previous = {};
        resources_.targets.giveBack(previous);
    }
}

void Executor::drawOverViewport(const Job& job, LoadedPass& pass, const NodeInputs& node,
                                BlendFunc blend) {
    gl::Device& device = resources_.device;
    const PixelRect& viewport = layers_.top().place.viewport;
    const glm::vec2 size{viewport.width, viewport.height};
    if (std::exchange(quadsSize_, size) != size || !quads_) {
        const auto vertices = quadsOver(size);
        quads_.assign(device, std::as_bytes(std::span{vertices}));
    }
    const Camera camera = Camera::pixels(size.x, size.y);
    FrameInputs frame{camera, job.frame.options, job.frame.lighting};
    const Coat flat{.state = {.cullFace = false, .depthTest = false, .stencilTest = false}};
    const Job own{job.queue, job.vertices, frame, job.steps, &flat};
    const DrawKey key{.node = node, .drawnAs = {.blend = blend}};
    const PassProgram* program = bindPass(own, key, pass, pass.plain(), {}, {});
    if (program == nullptr) return;
    // A shader that takes no matrix was written for a quad that needs none.
    const std::size_t quad =
        (pass.takesTransforms() ? 0 : 2) + (node.texture.bottomRowFirst ? 1 : 0);
    quadBindings_.draw(device, resources_.attributeDefaults, program->program,
                       {batchVertexLayout(), quads_},
                       {Primitive::TriangleStrip, 0, quad * kQuadVertices, kQuadVertices});
}

void Executor::shareDepth(const Job& job, const Batch& batch) {
    const Layer layer = layers_.top();
    const RenderState state = passOf(job.queue, batch).state(job.queue.keys()[batch.key].drawnAs);
    if (layer.inShape || !*state.depthTest) return;

    const Coat depthOnly{.state = {.colorMask = kNoChannels}};
    const Job replay{job.queue, job.vertices, job.frame, job.steps, &depthOnly};
    for (const Occluder& occluder : std::span{occluders_}.subspan(layers_[layer.base].occluders)) {
        if (*occluder.target != *layer.target) continue;
        layers_.push(layer);
        layers_.top().place.scissor = occluder.area;
        layers_.top().mask = nullptr;
        draw(replay, *occluder.batch);
        layers_.pop();
    }
    // What a mask or a stencil let through cannot be drawn again.
    if (const auto area = layers_.unmaskedArea(); area && *state.depthWrite && !*state.stencilTest)
        occluders_.push_back({&batch, layer.target, *area});
    layers_[layer.base].occluders = occluders_.size();
}

}  // namespace matc::detail
