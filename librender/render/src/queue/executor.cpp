#include "queue/executor.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/matrix.hpp>
#include <utility>

#include "base/report.h"
#include "material/keys.h"
#include "queue/batch_breaks.h"
#include "queue/material_values.h"
#include "render/lens.h"
#include "resources/target_data.h"

namespace matc::detail {
namespace {

glm::mat4 worldOf(const Instance& instance) {
    const auto& rows = instance.worldRows;
    return glm::transpose(glm::mat4{rows[0], rows[1], rows[2], glm::vec4{0, 0, 0, 1}});
}

}  // namespace

const VertexLayout& batchVertexLayout() {
    static const VertexLayout kLayout{
        {{"a_position", 3, offsetof(BatchVertex, position)},
         {"a_color", 4, offsetof(BatchVertex, color), ComponentType::UnsignedByte, true},
         {"a_texCoord", 2, offsetof(BatchVertex, uv)}},
        sizeof(BatchVertex)};
    return kLayout;
}

void Executor::clear(const RenderTarget& target, const Clear& values,
                     const std::optional<PixelRect>& region) {
    gl::Destination destination = destinationOf(resources_.device, target, resources_.owner);
    destination.scissor = target ? region : region.value_or(destination.viewport);
    gl::clear(resources_.device, destination, values);
    markDrawn(target);
}

void Executor::run(Queue& queue, const SpriteVertices& vertices, FrameInputs frame, Steps steps) {
    const RenderTarget& target = frame.options.target;
    gl::Destination place = destinationOf(resources_.device, target, resources_.owner);
    if (frame.camera.viewport) place.viewport = *frame.camera.viewport;
    if (lens != nullptr && lens->target == target) place.scissor = lens->region;
    layers_.reset(target, place);
    groups_.clear();
    occluders_.clear();
    const bool hasFilters = std::ranges::any_of(
        queue.groupSteps(), [](const GroupStep& step) { return step.filters != nullptr; });

    ++runs_;
    const Job job{queue, vertices, frame, steps};
    const Batch* lastDrawn = nullptr;
    const Batch* previous = nullptr;
    for (const Batch& batch : queue.batches()) {
        const bool draws = batch.kind == Batch::Kind::Sprites || batch.kind == Batch::Kind::Meshes;
        if (batch.kind == Batch::Kind::Callback && steps == Steps::DrawCallsOnly) continue;
        if (draws && lastDrawn != nullptr && previous == lastDrawn) {
            countBreak(queue.keys(), *previous, batch);
        } else if (draws && lastDrawn != nullptr) {
            const bool wasCallback = previous->kind == Batch::Kind::Callback;
            countBreak(wasCallback ? BatchBreak::Callback : BatchBreak::Group);
        }
        switch (batch.kind) {
            case Batch::Kind::Sprites:
            case Batch::Kind::Meshes:
                if (hasFilters) shareDepth(job, batch);
                looksThroughLens(job) ? drawCoats(job, batch) : draw(job, batch);
                break;
            case Batch::Kind::Callback: call(job, batch); break;
            case Batch::Kind::BeginGroup: beginGroup(job, queue.groupSteps()[batch.first]); break;
            case Batch::Kind::EndGroup: endGroup(job); break;
        }
        previous = &batch;
        if (draws) lastDrawn = &batch;
    }
    markDrawn(target);
}

bool Executor::looksThroughLens(const Job& job) {
    const Layer& layer = layers_.top();
    return lens != nullptr && layer.kind == Layer::Kind::Target &&
           layer.target == &job.frame.options.target;
}

void Executor::call(const Job& job, const Batch& batch) {
    gl::StateCache& state = resources_.device.state();
    state.setDefaults();
    gl::bindDestination(resources_.device, layers_.top().destination());
    state.forget();
    (*batch.callback)(worldOf(job.queue.instance(batch.first)), job.frame.camera);
}

const PassProgram* Executor::bindPass(const Job& job, const DrawKey& key, LoadedPass& pass,
                                      const PassProgram& given, const ObjectInputs& object,
                                      const InstanceTables& tables) {
    const Layer& layer = layers_.top();
    RenderState state = pass.state(key.drawnAs);
    if (job.coat != nullptr) state = overlaid(state, job.coat->state);
    const PassProgram* confined = confinedProgram(pass, given, layer.confinementOf(state));
    const PassProgram& program = confined != nullptr ? *confined : given;
    layer.adaptBlending(state);

    const gl::Destination destination = layer.destination();
    job.frame.resolution = {destination.viewport.width, destination.viewport.height};
    if (std::exchange(program.fedInRun, runs_) != runs_)
        storeFrameValues(program, pass.values().dialect, job.frame);
    if (const ProgramUniform* uniform =
            job.coat != nullptr ? program.program->findUniform(kViewValue) : nullptr) {
        const glm::vec4& value = job.coat->value;
        storeNumbers(*uniform, 0, std::array<double, 4>{value.x, value.y, value.z, value.w},
                     program.words);
    }
    if (!resources_.binder.bind({pass, program, job.frame, key.node, object, tables,
                                 destination.framebuffer, layer.inputs()})) {
        return nullptr;
    }
    gl::bindDestination(resources_.device, destination);
    gl::applyRenderState(resources_.device, state, job.frame.options.blendColor);
    return &program;
}

const PassProgram* Executor::confinedProgram(LoadedPass& pass, const PassProgram& program,
                                             const Confinement& confinement) {
    if (confinement == Confinement{}) return nullptr;
    const Checked<PassProgram>& confined =
        pass.confined(resources_.device, resources_.programs, program, confinement);
    if (confined) return &confined.value();
    warnOfRefusal(pass, confinement.clipped ? "be clipped to a shape" : "be made opaque",
                  confined.diagnostics());
    return nullptr;
}

void Executor::warnOfRefusal(const LoadedPass& pass, std::string_view what,
                             const Diagnostics& errors) {
    Diagnostic warning =
        makeDiagnostic(rules::kShaderLink, pass.place(),
                       fmt::format("this pass cannot {}: {}", what, errors.front().message));
    warning.severity = Severity::Warning;
    resources_.log.addOnce(std::move(warning));
}

LoadedPass& Executor::passOf(const Queue& queue, const Batch& batch) {
    if (batch.kind == Batch::Kind::Meshes) return materialOfMeshes(queue, batch).passes[batch.pass];
    MaterialData& material = batch.hasShapes ? resources_.builtin(BuiltinShading::Shapes)
                                             : *queue.keys()[batch.key].material;
    return material.passes[batch.pass];
}

void Executor::draw(const Job& job, const Batch& batch) {
    batch.kind == Batch::Kind::Sprites ? drawSprites(job, batch) : drawMeshes(job, batch);
}

void Executor::drawCoats(Job job, const Batch& batch) {
    const DrawKey& key = job.queue.keys()[batch.key];
    LoadedPass& pass = passOf(job.queue, batch);
    const TracedDraw one = batch.kind == Batch::Kind::Meshes ? TracedDraw{&batch, batch.first, 1}
                                                             : TracedDraw{&batch, 0, 0};
    for (const Coat& coat :
         lens->coatsOf({nodeOf(one), batch.pass, pass.state(key.drawnAs), pass.source()})) {
        job.coat = &coat;
        draw(job, batch);
    }
}

const PassProgram& Executor::plainProgram(const Job& job, LoadedPass& pass) {
    if (job.coat == nullptr || job.coat->shader == ShaderView{}) return pass.plain();
    const Checked<PassProgram>& viewed =
        pass.viewed(resources_.device, resources_.programs, job.coat->shader);
    if (viewed) return viewed.value();
    warnOfRefusal(pass, "be drawn in this view", viewed.diagnostics());
    return pass.plain();
}

void Executor::drawSprites(const Job& job, const Batch& batch) {
    gl::Device& device = resources_.device;
    const DrawKey& key = job.queue.keys()[batch.key];
    LoadedPass& pass = passOf(job.queue, batch);
    const glm::vec4 color =
        pass.takesSpriteColorAsUniform() ? glm::vec4{batch.color} / 255.0f : glm::vec4{1};
    const PassProgram* lifted =
        key.values != nullptr ? key.values->programFor(resources_, key, batch.pass) : nullptr;
    const PassProgram& program = lifted != nullptr ? *lifted : plainProgram(job, pass);
    const std::size_t firstVertex =
        batch.isPlainQuads ? job.queue.pieces()[batch.firstPiece].firstVertex : 0;
    const InstanceTables tables{
        job.vertices.tags, firstVertex / kQuadVertices,
        lifted != nullptr ? &key.values->rows.table() : job.vertices.flatQuads};
    const PassProgram* bound = bindPass(job, key, pass, program, {.color = color}, tables);
    if (bound == nullptr) return;

    gl::DrawCall call{.first = batch.first,
                      .count = batch.count,
                      .baseVertex = job.vertices.baseVertex + firstVertex,
                      .edgesOnly = job.coat != nullptr && job.coat->edgesOnly};
    VertexInputs inputs{batchVertexLayout(), job.vertices.buffer};
    inputs.countsFromBase = lifted != nullptr;
    if (job.vertices.flatQuads != nullptr) {
        call = {
            .indexSize = 0, .first = tables.firstTag * kQuadIndices.size(), .count = call.count};
    } else {
        inputs.indices =
            batch.isPlainQuads ? &quadIndices(batch.count) : &job.queue.indexBuffer(device);
    }
    // A sprite is flat and faces +z, which is what the defaults of other attributes say.
    job.vertices.bindings.draw(device, resources_.attributeDefaults, bound->program, inputs, call);
    if (trace != nullptr) trace->push_back({&batch, 0, 0});
}

const PassProgram* Executor::instancedProgram(const Job& job, const Batch& batch, LoadedPass& pass,
                                              InstanceTables& tables) {
    const DrawKey& key = job.queue.keys()[batch.key];
    const PassProgram* lifted =
        key.values != nullptr ? key.values->programFor(resources_, key, batch.pass) : nullptr;
    if (lifted != nullptr || batch.count == 1) return lifted;
    std::string_view& reason = resources_.device.statistics().fallbackReason;
    if (pass.replacesPerObjectValue(key.node.overrides)) {
        reason = key.fallback;
        return nullptr;
    }
    const ProgramUniform* palette = pass.plain().uniformOf(Builtin::MatrixPalette);
    const int rows = palette != nullptr && batch.hasJoints ? palette->type().elements() : 0;
    if (std::int64_t{rows} * batch.count >
        std::int64_t{kTableWidth} * resources_.device.limits().textureSize) {
        return nullptr;
    }
    const auto& variant =
        pass.variant(resources_.device, resources_.programs, {.paletteRows = rows});
    if (!variant.program) {
        reason = resources_.keepReason(variant.whyNot);
        return nullptr;
    }
    if (rows > 0) tables.rows = &gatherPalettes(job.queue, batch, *palette);
    return &*variant.program;
}

WordTable& Executor::gatherPalettes(const Queue& queue, const Batch& batch,
                                    const ProgramUniform& palette) {
    palettes_.clear();
    std::uint32_t* const words = palettes_.append(palette.size() * batch.count);
    for (std::uint32_t i = 0; i < batch.count; ++i) {
        storePalette(palette.type(), queue.joints(batch.first + i),
                     {words + palette.size() * i, palette.size()});
    }
    return palettes_;
}

MaterialData& Executor::materialOfMeshes(const Queue& queue, const Batch& batch) {
    const DrawKey& key = queue.keys()[batch.key];
    if (!batch.hasJoints) return *key.material;
    std::size_t most = 0;
    for (std::uint32_t i = 0; i < batch.count; ++i)
        most = std::max(most, queue.joints(batch.first + i).size());
    MaterialData& material = key.mesh->hasJointIndices() ? resources_.materials.skinning(
                                                               *key.material, most, resources_.log)
                                                         : *key.material;
    warnOfUnusedJoints(material);
    return material;
}

void Executor::drawMeshes(const Job& job, const Batch& batch) {
    gl::Device& device = resources_.device;
    const DrawKey& key = job.queue.keys()[batch.key];
    LoadedPass& pass = passOf(job.queue, batch);
    VertexInputs inputs = key.mesh->inputs(device);
    gl::DrawCall call = key.mesh->drawCall();
    call.edgesOnly = job.coat != nullptr && job.coat->edgesOnly;

    InstanceTables tables{job.vertices.meshTags, batch.first,
                          key.values != nullptr ? &key.values->rows.table() : nullptr};
    const PassProgram* instanced = instancedProgram(job, batch, pass, tables);
    if (instanced != nullptr) {
        inputs.instances = &job.queue.instanceBuffer(device);
        inputs.firstInstance = batch.first;
        call.instances = batch.count;
    }
    const PassProgram& program = instanced != nullptr ? *instanced : plainProgram(job, pass);
    for (std::uint32_t i = 0; i < batch.count; i += call.instances) {
        const Instance& instance = job.queue.instance(batch.first + i);
        ObjectInputs object{worldOf(instance), instance.color};
        if (batch.hasJoints) object.joints = job.queue.joints(batch.first + i);
        const PassProgram* bound = bindPass(job, key, pass, program, object, tables);
        if (bound == nullptr) return;
        drawMesh(*key.mesh, pass, *bound, inputs, call);
        if (i > 0) countBreak(BatchBreak::PerObject);
        if (trace != nullptr) {
            trace->push_back({&batch, batch.first + i, static_cast<std::uint32_t>(call.instances)});
        }
    }
}

void Executor::drawMesh(MeshData& mesh, const LoadedPass& pass, const PassProgram& program,
                        const VertexInputs& inputs, const gl::DrawCall& call) {
    for (const ProgramAttribute* missing : mesh.bindings.draw(
             resources_.device, resources_.attributeDefaults, program.program, inputs, call)) {
        // White, and one texel of a texture, are what a mesh without them is meant to have.
        if (missing->slot == AttributeSlot::Color || missing->slot == AttributeSlot::TexCoord0) {
            continue;
        }
        resources_.log.addOnce(makeDiagnostic(
            rules::kMissingAttribute, pass.place(),
            fmt::format("the shader reads `{}`, which the mesh does not have as a {}",
                        missing->name, toString(missing->variable.type)),
            "every vertex gets the same value for it"));
    }
}

void Executor::warnOfUnusedJoints(MaterialData& material) {
    if (std::exchange(material.checkedForJoints, true) || material.readsPalette()) return;
    resources_.log.addOnce(
        makeDiagnostic(rules::kUnusedJoints, material.passes.front().place(),
                       "the mesh has joints, but the material reads no matrix palette",
                       "it is drawn in its bind pose"));
}

const gl::Buffer& Executor::quadIndices(std::size_t count) {
    if (quadIndices_ && count <= quadIndexCount_) return quadIndices_;
    constexpr std::size_t kFewestQuads = 256;
    const std::size_t needed = count / kQuadIndices.size();
    const std::size_t quads = std::max(needed + needed / 4, kFewestQuads);
    quadIndexCount_ = quads * kQuadIndices.size();
    auto* out = reinterpret_cast<std::uint32_t*>(
        quadIndices_.mapAnew(resources_.device, quadIndexCount_ * sizeof(std::uint32_t)));
    for (std::uint32_t quad = 0; quad < quads; ++quad) {
        for (const std::uint32_t corner : kQuadIndices) *out++ = quad * kQuadVertices + corner;
    }
    quadIndices_.unmap(resources_.device);
    return quadIndices_;
}

void Executor::countBreak(const KeyTable& keys, const Batch& previous, const Batch& next) {
    const BatchBreak reason = breakBetween(keys, previous, next);
    countBreak(reason);
    if (reason != BatchBreak::Texture && reason != BatchBreak::Uniforms) return;
    for (const KeyId key : {previous.key, next.key}) {
        if (keys[key].fallback.empty()) continue;
        resources_.device.statistics().fallbackReason = keys[key].fallback;
    }
}

void Executor::countBreak(BatchBreak reason) {
    ++resources_.device.statistics().batchBreaks[static_cast<std::size_t>(reason)];
}

}  // namespace matc::detail
