#include "scene/quad_stream.h"

#include <algorithm>

namespace matc::detail {

void QuadStream::openFlat() {
    size_ = 0;
    mapped_ = nullptr;
    flatQuads_.clear();
}

void QuadStream::openVertices(gl::Device& device, std::size_t quads) {
    size_ = 0;
    tags_.clear();
    mapped_ = reinterpret_cast<BatchVertex*>(
        stream_.reserve(device, std::max<std::size_t>(quads, 1) * kQuadBytes));
}

void QuadStream::append(std::span<const BatchSprite> sprites, std::span<const UvMap* const> maps) {
    if (mapped_ != nullptr) {
        expandBatchSprites(sprites, maps, {mapped_ + size_ * kQuadVertices, true});
    } else {
        std::uint32_t* words =
            flatQuads_.append(sprites.size() * sizeof(FlatQuad) / sizeof(std::uint32_t));
        packBatchSprites(sprites, maps, reinterpret_cast<FlatQuad*>(words));
    }
    size_ += sprites.size();
}

SpriteVertices QuadStream::close(gl::Device& device) {
    if (mapped_ == nullptr) return {stream_.buffer(), 0, bindings_, nullptr, nullptr, &flatQuads_};
    finishMappedWrites();
    const std::size_t offset = stream_.commit(device, size_ * kQuadBytes);
    return {stream_.buffer(), offset / sizeof(BatchVertex), bindings_, &tags_};
}

}  // namespace matc::detail
