#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "gl/device.h"

namespace matc::gl {

/// In bytes.
struct BufferCopy {
    std::size_t from = 0;
    std::size_t to = 0;
    std::size_t size = 0;
};

/// WebGL keeps indices apart from all other data, even in a copy.
enum class BufferRole : std::uint8_t { Vertices, Indices };

/// Empty at first, and after its context is lost. Writing to one may unbind the vertex array.
class Buffer {
public:
    Buffer() = default;
    explicit Buffer(BufferRole role) : role_(role) {}

    explicit operator bool() const noexcept { return static_cast<bool>(object_); }
    [[nodiscard]] const Object& object() const { return object_; }

    /// Replaces the storage, so that it need not wait for draws that read the old.
    void assign(Device& device, std::span<const std::byte> bytes);
    /// Likewise, with undefined contents.
    void allocate(Device& device, std::size_t size);
    /// Likewise, with `size` bytes to be written until unmap(), above 0, and `spare` more after
    /// them.
    [[nodiscard]] std::byte* mapAnew(Device& device, std::size_t size, std::size_t spare = 0);
    void unmap(Device& device);

    /// Within the storage that it has. It may wait for draws that read it.
    void update(Device& device, std::size_t offset, std::span<const std::byte> bytes);
    /// Both have one role.
    void copyFrom(Device& device, const Buffer& source, std::span<const BufferCopy> copies);
    void copyFrom(Device& device, const Buffer& source, const BufferCopy& copy) {
        if (copy.size != 0) copyFrom(device, source, std::span{&copy, 1});
    }

private:
    friend class StreamBuffer;
    void bindForWriting(Device& device);
    /// Memory that stands in for a mapping where the context has none, and is as well aligned.
    [[nodiscard]] std::byte* stage(std::size_t size);

    BufferRole role_ = BufferRole::Vertices;
    Object object_;
    std::vector<std::byte> staging_;
    std::span<std::byte> staged_;
};

/// Data that is written for one frame. It is a ring of fenced segments, which stays mapped where
/// the driver can do that. Without Limits::streamsInRing, its storage is orphaned whenever it is
/// full.
class StreamBuffer {
public:
    /// Of every offset: whole cache lines, and whole vertices of a sprite.
    static constexpr std::size_t kAlignment = 192;

    StreamBuffer() = default;
    explicit StreamBuffer(BufferRole role) : buffer_(role) {}

    /// Room to write until commit(). The draws that read earlier data must have been issued.
    [[nodiscard]] std::byte* reserve(Device& device, std::size_t size);
    /// Returns the offset in buffer() of what was written.
    std::size_t commit(Device& device, std::size_t used);

    [[nodiscard]] const Buffer& buffer() const { return buffer_; }

private:
    void allocate(Device& device, std::size_t size);
    void advance(Device& device);

    Buffer buffer_;
    std::array<Object, 3> fences_;
    std::byte* mapped_ = nullptr;  ///< Null unless it stays mapped.
    std::size_t segmentSize_ = 0;
    std::size_t segment_ = 0;
    std::size_t used_ = 0;  ///< Of the current segment.
};

}  // namespace matc::gl
