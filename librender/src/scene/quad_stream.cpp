#include "scene/quad_stream.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace matc::detail {

void QuadStream::open(gl::Device& device, std::size_t quads) {
    room_ = std::max(room_, quads);
    size_ = 0;
    joined_ = {};
    mapped_ = reinterpret_cast<BatchVertex*>(stream_.reserve(device, room_ * kQuadBytes));
}

void QuadStream::append(std::span<const BatchSprite> sprites, std::span<const UvMap* const> maps) {
    VertexOutput out{};
    if (excess_.empty() && size_ + sprites.size() <= room_) {
        out = {mapped_ + size_ * kQuadVertices, true};
    } else {
        const std::size_t before = excess_.size();
        excess_.resize(before + sprites.size() * kQuadVertices);
        out = {excess_.data() + before, false};
    }
    expandBatchSprites(sprites, maps, out);
    size_ += sprites.size();
}

SpriteVertices QuadStream::close(gl::Device& device) {
    finishMappedWrites();
    const std::vector<BatchVertex> excess = std::exchange(excess_, {});
    const std::size_t excessBytes = excess.size() * sizeof(BatchVertex);
    const std::size_t mappedBytes = size_ * kQuadBytes - excessBytes;
    const std::size_t offset = stream_.commit(device, mappedBytes);
    if (excess.empty()) return {stream_.buffer(), offset / sizeof(BatchVertex), bindings_};

    std::memcpy(joined_.mapAnew(device, mappedBytes + excessBytes) + mappedBytes, excess.data(),
                excessBytes);
    joined_.unmap(device);
    joined_.copyFrom(device, stream_.buffer(), offset, mappedBytes);
    // The copy is not an upload, and commit() has counted those bytes.
    device.statistics().bytesUploaded -= mappedBytes;
    room_ = size_ + size_ / 4;
    return {joined_, 0, bindings_};
}

}  // namespace matc::detail
