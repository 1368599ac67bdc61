#include "queue/queue.h"

#include <algorithm>
#include <utility>

namespace matc::detail {
namespace {

/// How many earlier batches of its kind a sprite looks at.
constexpr int kMostBatchesSearched = 32;

}  // namespace

void Queue::begin(const KeyTable& keys, std::size_t things, const IndexSource* source) {
    keys_ = &keys;
    source_ = source;
    batches_.clear();
    pieces_.clear();
    groupSteps_.clear();
    lastAlike_.assign(static_cast<std::size_t>(keys.size()) * keys.mostPasses(), kNoIndex);
    barrier_ = 0;
    gridBoxes_ = things + 1;
    instanceCount_ = 0;
    instancesUploaded_ = false;
}

std::uint32_t Queue::batchFor(KeyId key, std::uint32_t pass, Color color, std::uint32_t earliest) {
    std::uint32_t& lastAlike = lastAlike_[key * keys_->mostPasses() + pass];
    // The earliest that will do leaves the most freedom to what is drawn over this.
    std::uint32_t chosen = kNoIndex;
    std::uint32_t index = (*keys_)[key].alone ? kNoIndex : lastAlike;
    for (int i = 0; i < kMostBatchesSearched && index != kNoIndex && index >= earliest; ++i) {
        if (batches_[index].color == color) chosen = index;
        index = batches_[index].previousAlike;
    }
    if (chosen != kNoIndex) return chosen;
    batches_.push_back({.key = key, .pass = pass, .color = color, .previousAlike = lastAlike});
    return lastAlike = static_cast<std::uint32_t>(batches_.size() - 1);
}

void Queue::addSprites(KeyId key, std::uint32_t pass, Color color, const Piece& piece,
                       const std::optional<ScreenBox>& box) {
    if (box && gridBoxes_ != 0) grid_.reset(std::exchange(gridBoxes_, 0));
    std::uint32_t index = 0;
    if (box && grid_.canTrack(*box)) {
        index = batchFor(key, pass, color, std::max(barrier_, grid_.lastBatchUnder(*box)));
        grid_.add(*box, index);
    } else {
        const auto last = static_cast<std::uint32_t>(batches_.empty() ? 0 : batches_.size() - 1);
        barrier_ = index = batchFor(key, pass, color, last);
    }

    Batch& batch = batches_[index];
    batch.hasShapes = batch.hasShapes || piece.isShape;
    const auto added = static_cast<std::uint32_t>(pieces_.size());
    if (batch.lastPiece == kNoIndex) {
        batch.firstPiece = added;
    } else if (Piece& last = pieces_[batch.lastPiece];
               piece.block == nullptr &&
               last.firstVertex + last.count * kQuadVertices == piece.firstVertex) {
        last.count += piece.count;
        return;
    } else {
        last.next = added;
    }
    batch.lastPiece = added;
    pieces_.push_back(piece);
}

Instance* Queue::addInstances(std::size_t count) {
    instanceCount_ += count;
    if (instances_.size() < instanceCount_) instances_.resize(instanceCount_);
    return instances_.data() + instanceCount_ - count;
}

void Queue::addMeshes(KeyId key, std::uint32_t pass, std::uint32_t firstInstance,
                      std::uint32_t count, bool hasJoints) {
    if (count == 0) return;
    if (!batches_.empty() && !(*keys_)[key].alone) {
        Batch& last = batches_.back();
        if (last.kind == Batch::Kind::Meshes && last.key == key && last.pass == pass &&
            last.hasJoints == hasJoints && last.first + last.count == firstInstance) {
            last.count += count;
            return;
        }
    }
    addBarrier({.key = key,
                .pass = pass,
                .first = firstInstance,
                .count = count,
                .kind = Batch::Kind::Meshes,
                .hasJoints = hasJoints});
}

void Queue::setJoints(std::uint32_t instance, const std::vector<glm::mat4>& joints) {
    if (joints_.size() <= instance) joints_.resize(instanceCount_);
    joints_[instance] = &joints;
}

void Queue::addCallback(const DrawCallback& callback, std::uint32_t instance) {
    addBarrier({.callback = &callback, .first = instance, .kind = Batch::Kind::Callback});
}

void Queue::beginGroup(const GroupStep& step) {
    addBarrier(
        {.first = static_cast<std::uint32_t>(groupSteps_.size()), .kind = Batch::Kind::BeginGroup});
    groupSteps_.push_back(step);
}

void Queue::endGroup() { addBarrier({.kind = Batch::Kind::EndGroup}); }

void Queue::addBarrier(const Batch& batch) {
    barrier_ = static_cast<std::uint32_t>(batches_.size());
    batches_.push_back(batch);
}

void Queue::end() {
    blocks_.clear();
    quadBlocks_.clear();
    if (source_ == nullptr) quadBlocks_.reserve(pieces_.size());
    indicesUploaded_ = false;
    std::uint32_t indices = 0;
    for (Batch& batch : batches_) {
        if (batch.kind != Batch::Kind::Sprites) continue;
        batch.isPlainQuads = source_ == nullptr && batch.firstPiece == batch.lastPiece;
        for (std::uint32_t at = batch.firstPiece; at != kNoIndex; at = pieces_[at].next) {
            const Piece& piece = pieces_[at];
            IndexBlock* block = piece.block;
            if (block == nullptr) {
                const auto count = static_cast<std::uint32_t>(piece.count * kQuadIndices.size());
                block =
                    &quadBlocks_.emplace_back(IndexBlock{piece.firstVertex, piece.count, count});
            }
            batch.count += block->indices;
            if (!batch.isPlainQuads) blocks_.push_back(block);
        }
        if (batch.isPlainQuads) continue;
        batch.first = indices;
        indices += batch.count;
    }
}

void Queue::writeIndices(const IndexBlock& block, std::uint32_t* out) const {
    for (std::uint32_t quad = 0; quad < block.count; ++quad) {
        for (const std::uint32_t corner : kQuadIndices) {
            *out++ = block.first + quad * kQuadVertices + corner;
        }
    }
}

const gl::Buffer& Queue::indexBuffer(gl::Device& device) {
    if (!indicesUploaded_ || !indices_.buffer()) {
        indices_.assign(device, blocks_, source_ != nullptr ? *source_ : *this);
        indicesUploaded_ = true;
    }
    return indices_.buffer();
}

const gl::Buffer& Queue::instanceBuffer(gl::Device& device) {
    if (!std::exchange(instancesUploaded_, true) || !instanceBuffer_) {
        instanceBuffer_.assign(device, std::as_bytes(std::span{instances_}.first(instanceCount_)));
    }
    return instanceBuffer_;
}

}  // namespace matc::detail
