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
    levels_.assign(1, {destinationOf(resources_.device, target, resources_.owner), &target});
    if (frame.camera.viewport) levels_[0].destination.viewport = *frame.camera.viewport;
    if (lens != nullptr && lens->target == target) levels_[0].destination.scissor = lens->region;

    ++runs_;
    const Job job{queue, vertices, frame};
    const Batch* lastDrawn = nullptr;
    const Batch* previous = nullptr;
    for (const Batch& batch : queue.batches()) {
        const bool draws = batch.kind == Batch::Kind::Sprites || batch.kind == Batch::Kind::Meshes;
        if (!draws && steps == Steps::DrawCallsOnly) continue;
        if (draws && lastDrawn != nullptr && previous == lastDrawn) {
            countBreak(queue.keys(), *previous, batch);
        } else if (draws && lastDrawn != nullptr) {
            const bool wasCallback = previous->kind == Batch::Kind::Callback;
            countBreak(wasCallback ? BatchBreak::Callback : BatchBreak::Group);
        }
        switch (batch.kind) {
            case Batch::Kind::Sprites:
            case Batch::Kind::Meshes:
                lens != nullptr&& levels_.back().target == &target ? drawCoats(job, batch)
                                                                   : draw(job, batch);
                break;
            case Batch::Kind::Callback: call(job, batch); break;
            case Batch::Kind::BeginGroup: beginGroup(batch); break;
            case Batch::Kind::EndGroup:
                markDrawn(*levels_.back().target);
                levels_.pop_back();
                break;
        }
        previous = &batch;
        if (draws) lastDrawn = &batch;
    }
    markDrawn(target);
}

void Executor::beginGroup(const Batch& batch) {
    const Group& group = *batch.detail.group;
    Level level = levels_.back();
    if (group.target && group.target != *level.target) {
        level = {destinationOf(resources_.device, group.target, resources_.owner), &group.target};
    }
    if (group.target && group.clearColor && batch.clearsGroup) {
        clear(group.target, {.color = group.clearColor});
    }
    std::optional<PixelRect>& scissor = level.destination.scissor;
    if (group.scissor) scissor = intersect(scissor.value_or(*group.scissor), *group.scissor);
    levels_.push_back(level);
}

void Executor::call(const Job& job, const Batch& batch) {
    gl::StateCache& state = resources_.device.state();
    state.setDefaults();
    gl::bindDestination(resources_.device, levels_.back().destination);
    state.forget();
    (*batch.detail.callback)(worldOf(job.queue.instance(batch.first)), job.frame.camera);
}

bool Executor::bindPass(const Job& job, const DrawKey& key, LoadedPass& pass,
                        const PassProgram& program, const ObjectInputs& object,
                        const InstanceTables& tables) {
    const gl::Destination& destination = levels_.back().destination;
    job.frame.resolution = {destination.viewport.width, destination.viewport.height};
    if (std::exchange(program.fedInRun, runs_) != runs_)
        storeFrameValues(program, pass.values().dialect, job.frame);
    if (!resources_.binder.bind(
            {pass, program, job.frame, key.node, object, tables, destination.framebuffer})) {
        return false;
    }
    gl::bindDestination(resources_.device, destination);
    RenderState state = pass.state(key.drawnAs);
    if (job.coat != nullptr) state = overlaid(state, job.coat->state);
    gl::applyRenderState(resources_.device, state, job.frame.options.blendColor);
    return true;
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
    if (!viewed) {
        Diagnostic warning = makeDiagnostic(
            rules::kShaderLink, pass.place(),
            "this pass cannot be drawn in this view: " + viewed.diagnostics().front().message);
        warning.severity = Severity::Warning;
        resources_.log.addOnce(std::move(warning));
        return pass.plain();
    }
    if (const ProgramUniform* uniform = viewed->program->findUniform(kViewValue)) {
        const glm::vec4& value = job.coat->value;
        storeNumbers(*uniform, 0, std::array<double, 4>{value.x, value.y, value.z, value.w},
                     viewed->words);
    }
    return viewed.value();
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
    if (!bindPass(job, key, pass, program, {.color = color}, tables)) return;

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
    job.vertices.bindings.draw(device, resources_.attributeDefaults, program.program, inputs, call);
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
        if (!bindPass(job, key, pass, program, object, tables)) return;
        drawMesh(*key.mesh, pass, program, inputs, call);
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
