#pragma once

#include <span>

#include "queue/executor.h"
#include "scene/batch_kernels.h"

namespace matc::detail {

/// The quads of a SpriteBatch, on their way to OpenGL.
class QuadStream {
public:
    /// For any number of FlatQuads. It makes no OpenGL call.
    void openFlat();
    /// For the vertices of so many quads. Inside the Device::Scope in which it is closed.
    void openVertices(gl::Device& device, std::size_t quads);

    /// See expandBatchSprites().
    void append(std::span<const BatchSprite> sprites, std::span<const UvMap* const> maps);
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(size_); }
    /// One for each quad, if they have a material.
    [[nodiscard]] WordTable& tags() { return tags_; }

    /// Inside a Device::Scope.
    [[nodiscard]] SpriteVertices close(gl::Device& device);

private:
    gl::StreamBuffer stream_;
    /// Null for FlatQuads.
    BatchVertex* mapped_ = nullptr;
    std::size_t size_ = 0;
    WordTable flatQuads_{4};
    WordTable tags_;
    VertexBindings bindings_;
};

}  // namespace matc::detail
