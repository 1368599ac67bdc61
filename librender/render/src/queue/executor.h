#pragma once

#include <functional>
#include <vector>

#include "gl/framebuffer.h"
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
    struct Level {
        gl::Destination destination;
        const RenderTarget* target;
    };
    struct Job {
        Queue& queue;
        const SpriteVertices& vertices;
        FrameInputs& frame;
        const Coat* coat = nullptr;
    };

    void beginGroup(const Batch& batch);
    void call(const Job& job, const Batch& batch);
    [[nodiscard]] LoadedPass& passOf(const Queue& queue, const Batch& batch);
    void draw(const Job& job, const Batch& batch);
    void drawCoats(Job job, const Batch& batch);
    /// The program of a pass that is neither lifted nor instanced.
    [[nodiscard]] const PassProgram& plainProgram(const Job& job, LoadedPass& pass);
    void drawSprites(const Job& job, const Batch& batch);
    void drawMeshes(const Job& job, const Batch& batch);
    /// Sets everything but the vertices, and returns whether drawing can go ahead.
    [[nodiscard]] bool bindPass(const Job& job, const DrawKey& key, LoadedPass& pass,
                                const PassProgram& program, const ObjectInputs& object,
                                const InstanceTables& tables);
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
    std::vector<Level> levels_;
    WordTable palettes_{4};
    gl::Buffer quadIndices_{gl::BufferRole::Indices};
    std::size_t quadIndexCount_ = 0;
};

}  // namespace matc::detail
