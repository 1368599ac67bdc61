#pragma once

#include <span>
#include <vector>

#include "matc/render/scene.h"
#include "queue/draw_key.h"
#include "queue/group_step.h"
#include "queue/index_store.h"
#include "queue/overlap_grid.h"

namespace matc::detail {

inline constexpr std::uint32_t kNoIndex = ~std::uint32_t{0};

/// Triangles of world-space vertices: those of a block of indices, or else consecutive quads.
struct Piece {
    IndexBlock* block = nullptr;
    std::uint32_t firstVertex = 0;
    std::uint32_t count = 0;  ///< Of quads.
    std::uint32_t next = kNoIndex;
    bool isShape = false;
};

/// One draw call, unless its meshes cannot be instanced; or a step between draw calls.
struct Batch {
    enum class Kind : std::uint8_t { Sprites, Meshes, Callback, BeginGroup, EndGroup };

    const DrawCallback* callback = nullptr;
    KeyId key = 0;
    std::uint32_t pass = 0;
    Color color{255};
    /// Instances; or, for sprites, indices; or the step of a group.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t firstPiece = kNoIndex;
    std::uint32_t lastPiece = kNoIndex;
    /// The batch before this that has the same key and pass.
    std::uint32_t previousAlike = kNoIndex;
    Kind kind = Kind::Sprites;
    bool hasShapes = false;
    bool hasJoints = false;
    /// It is one piece of quads, which needs no indices of its own.
    bool isPlainQuads = false;
};
static_assert(sizeof(Batch) <= 48);

/// Turns what one camera sees, given in order, into as few batches as draw the same picture.
/// It can be drawn any number of times, and uploads only what differs from before.
class Queue final : private IndexSource {
public:
    /// The keys that it is given must stay as they are while this is used. `things` is about how
    /// many will come. With `source`, every piece is one of its blocks; without, none is a block.
    void begin(const KeyTable& keys, std::size_t things, const IndexSource* source = nullptr);

    /// With `box`, it may join an earlier batch, past others that it does not overlap.
    void addSprites(KeyId key, std::uint32_t pass, Color color, const Piece& piece,
                    const std::optional<ScreenBox>& box = {});

    [[nodiscard]] std::uint32_t instanceCount() const {
        return static_cast<std::uint32_t>(instanceCount_);
    }
    /// Room for `count` more, to be filled at once.
    [[nodiscard]] Instance* addInstances(std::size_t count);
    void addMeshes(KeyId key, std::uint32_t pass, std::uint32_t firstInstance, std::uint32_t count,
                   bool hasJoints);
    /// For each instance of a batch that has joints. They are read as it is drawn.
    void setJoints(std::uint32_t instance, const std::vector<glm::mat4>& joints);

    void addCallback(const DrawCallback& callback, std::uint32_t instance);
    void beginGroup(const GroupStep& step);
    void endGroup();

    void end();

    [[nodiscard]] const KeyTable& keys() const { return *keys_; }
    [[nodiscard]] std::span<const Batch> batches() const { return batches_; }
    [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }
    [[nodiscard]] std::span<const GroupStep> groupSteps() const { return groupSteps_; }
    [[nodiscard]] const Instance& instance(std::uint32_t index) const { return instances_[index]; }
    [[nodiscard]] std::span<const glm::mat4> joints(std::uint32_t instance) const {
        return *joints_[instance];
    }
    [[nodiscard]] const gl::Buffer& indexBuffer(gl::Device& device);
    [[nodiscard]] const gl::Buffer& instanceBuffer(gl::Device& device);

private:
    [[nodiscard]] std::uint32_t batchFor(KeyId key, std::uint32_t pass, Color color,
                                         std::uint32_t earliest);
    /// Nothing moves past it.
    void addBarrier(const Batch& batch);
    /// Of consecutive quads.
    void writeIndices(const IndexBlock& block, std::uint32_t* out) const override;

    const KeyTable* keys_ = nullptr;
    std::vector<Batch> batches_;
    std::vector<Piece> pieces_;
    std::vector<GroupStep> groupSteps_;
    /// By key and pass.
    std::vector<std::uint32_t> lastAlike_;
    /// No sprite may join a batch before this.
    std::uint32_t barrier_ = 0;
    OverlapGrid grid_;
    /// How many boxes to make the grid for; 0 once that is done.
    std::size_t gridBoxes_ = 0;

    std::vector<Instance> instances_;
    std::vector<const std::vector<glm::mat4>*> joints_;
    std::size_t instanceCount_ = 0;
    const IndexSource* source_ = nullptr;
    /// For the pieces that are consecutive quads.
    std::vector<IndexBlock> quadBlocks_;
    /// As they are drawn.
    std::vector<IndexBlock*> blocks_;
    IndexStore indices_;
    gl::Buffer instanceBuffer_;
    bool indicesUploaded_ = false;
    bool instancesUploaded_ = false;
};

}  // namespace matc::detail
