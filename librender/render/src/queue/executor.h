#pragma once

#include <functional>
#include <vector>

#include "gl/framebuffer.h"
#include "queue/layer_stack.h"
#include "queue/queue.h"

namespace matc {
struct Coat;
struct Lens;
}  // namespace matc

namespace matc::detail {

[[nodiscard]] const VertexLayout& batchVertexLayout();

/// Where the world-space vertices of a queue are.
struct SpriteVertices {
    const gl::Buffer& buffer;
    std::size_t baseVertex;
    VertexBindings& bindings;
    /// One for each four vertices from `baseVertex` on, and one for each instance of a mesh. They
    /// must reach over all that is drawn with a key that has `values`.
    WordTable* tags = nullptr;
    WordTable* meshTags = nullptr;
    /// In place of the buffer, a FlatQuad for each four vertices. Every batch must then be plain
    /// quads, with BuiltinShading::FlatQuads.
    WordTable* flatQuads = nullptr;
};

/// A draw call that was made: all of a batch of sprites, or some instances of a batch of meshes.
struct TracedDraw {
    const Batch* batch;
    std::uint32_t firstInstance;
    std::uint32_t instances;
};

/// A warm-up must neither call the application nor touch the targets of groups.
enum class Steps : std::uint8_t { All, DrawCallsOnly };

/// Makes the OpenGL calls that draw a queue.
class Executor {
public:
    explicit Executor(Resources& resources) : resources_(resources) {}

    /// Draws to `frame.options.target`, within the camera's viewport.
    void run(Queue& queue, const SpriteVertices& vertices, FrameInputs frame,
             Steps steps = Steps::All);

    /// Clears `target`, or only `region` of it. For an empty one that is the application's
    /// viewport.
    void clear(const RenderTarget& target, const Clear& values,
               const std::optional<PixelRect>& region = {});

    /// Notes every draw call here, while it is set.
    std::vector<TracedDraw>* trace = nullptr;
    /// While it is set, batching must be off, and `nodeOf` must give the one node of a draw call.
    const Lens* lens = nullptr;
    std::function<std::uint32_t(const TracedDraw&)> nodeOf;

private:
    struct Job {
        Queue& queue;
        const SpriteVertices& vertices;
        FrameInputs& frame;
        Steps steps;
        const Coat* coat = nullptr;
    };
    struct OpenGroup {
        GroupStep step;
        /// That which its clip confines, and on which its filters end.
        std::size_t layer;
        const TargetData* mask = nullptr;
    };
    /// A batch that wrote depth.
    struct Occluder {
        const Batch* batch;
        const RenderTarget* target;
        PixelRect area;
    };

    // executor_groups.cpp

    void beginGroup(const Job& job, GroupStep step);
    void endGroup(const Job& job);
    /// Takes the top layer as the mask of the open group.
    void finishMask(const Job& job, bool inverted);
    /// Gives the open group a mask in the shape of its scissor.
    void sealScissor(const Job& job);
    /// From the top layer to the one under it.
    void runFilters(const Job& job, const std::vector<NodeFilter>& filters);
    /// To the top layer.
    void runFilter(const Job& job, const NodeFilter& filter, TargetData& picture);
    /// As a sprite that fills the top layer.
    void drawOverViewport(const Job& job, LoadedPass& pass, const NodeInputs& node,
                          BlendFunc blend);
    /// Before a batch that tests depth, draws that of what went to the target by way of other
    /// layers. Depth cannot be copied between any two framebuffers.
    void shareDepth(const Job& job, const Batch& batch);

    // executor.cpp

    [[nodiscard]] bool looksThroughLens(const Job& job);
    void call(const Job& job, const Batch& batch);
    [[nodiscard]] LoadedPass& passOf(const Queue& queue, const Batch& batch);
    void draw(const Job& job, const Batch& batch);
    void drawCoats(Job job, const Batch& batch);
    /// The program of a pass that is neither lifted nor instanced.
    [[nodiscard]] const PassProgram& plainProgram(const Job& job, LoadedPass& pass);
    void drawSprites(const Job& job, const Batch& batch);
    void drawMeshes(const Job& job, const Batch& batch);
    /// Sets everything but the vertices. Returns the program to draw with, which the top layer may
    /// have changed, or null if drawing cannot go ahead.
    [[nodiscard]] const PassProgram* bindPass(const Job& job, const DrawKey& key, LoadedPass& pass,
                                              const PassProgram& given, const ObjectInputs& object,
                                              const InstanceTables& tables);
    /// Null if `program` will do as it is or, with a warning, if the rewrite is refused.
    [[nodiscard]] const PassProgram* confinedProgram(LoadedPass& pass, const PassProgram& program,
                                                     const Confinement& confinement);
    void warnOfRefusal(const LoadedPass& pass, std::string_view what, const Diagnostics& errors);
    /// The key's, or its twin that skins.
    [[nodiscard]] MaterialData& materialOfMeshes(const Queue& queue, const Batch& batch);
    /// Null if the meshes must be drawn one by one. It gives `tables` the palettes that it reads.
    [[nodiscard]] const PassProgram* instancedProgram(const Job& job, const Batch& batch,
                                                      LoadedPass& pass, InstanceTables& tables);
    [[nodiscard]] WordTable& gatherPalettes(const Queue& queue, const Batch& batch,
                                            const ProgramUniform& palette);
    void drawMesh(MeshData& mesh, const LoadedPass& pass, const PassProgram& program,
                  const VertexInputs& inputs, const gl::DrawCall& call);
    void warnOfUnusedJoints(MaterialData& material);
    const gl::Buffer& quadIndices(std::size_t count);
    void countBreak(const KeyTable& keys, const Batch& previous, const Batch& next);
    void countBreak(BatchBreak reason);

    Resources& resources_;
    std::uint64_t runs_ = 0;
    LayerStack layers_{resources_};
    std::vector<OpenGroup> groups_;
    std::vector<Occluder> occluders_;
    gl::Buffer quads_;
    glm::vec2 quadsSize_{0};
    VertexBindings quadBindings_;
    Overrides customary_;
    WordTable palettes_{4};
    gl::Buffer quadIndices_{gl::BufferRole::Indices};
    std::size_t quadIndexCount_ = 0;
};

}  // namespace matc::detail
