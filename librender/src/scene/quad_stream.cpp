#include "scene/quad_stream.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace matc::detail {

void QuadStream::open(gl::Device& device, SpriteForm form, std::size_t quads) {
    form_ = form;
    room_ = std::max(room_, quads);
    size_ = 0;
    joined_ = {};
    excess_.clear();
    mapped_ = stream_.reserve(device, bytesOf(room_));
}

void QuadStream::append(std::span<const BatchSprite> sprites, std::span<const UvMap* const> maps) {
    const bool fits = size_ + sprites.size() <= room_;
    const std::size_t before = excess_.size();
    if (!fits) excess_.resize(before + bytesOf(sprites.size()));
    std::byte* out = fits ? mapped_ + bytesOf(size_) : excess_.data() + before;
    if (form_ == SpriteForm::FlatQuads) {
        expandBatchSprites(sprites, maps, {reinterpret_cast<FlatQuad*>(out), fits});
    } else {
        expandBatchSprites(sprites, maps, {reinterpret_cast<BatchVertex*>(out), fits});
    }
    size_ += sprites.size();
}

SpriteVertices QuadStream::close(gl::Device& device) {
    finishMappedWrites();
    const std::vector<std::byte> excess = std::exchange(excess_, {});
    const std::size_t excessBytes = excess.size();
    const std::size_t mappedBytes = bytesOf(size_) - excessBytes;
    const std::size_t offset = stream_.commit(device, mappedBytes);
    if (excess.empty()) {
        return {stream_.buffer(), offset / bytesOf(1) * kQuadVertices, bindings_, form_};
    }

    std::memcpy(joined_.mapAnew(device, mappedBytes + excessBytes) + mappedBytes, excess.data(),
                excessBytes);
    joined_.unmap(device);
    joined_.copyFrom(device, stream_.buffer(), {.from = offset, .size = mappedBytes});
    // The copy is not an upload, and commit() has counted those bytes.
    device.statistics().bytesUploaded -= mappedBytes;
    room_ = size_ + size_ / 4;
    return {joined_, 0, bindings_, form_};
}

}  // namespace matc::detail
