#include "gl/buffer.h"

#include <algorithm>
#include <memory>
#include <new>
#include <utility>

#include "gl/api.h"

namespace matc::gl {
namespace {

constexpr std::size_t kSmallestSegment = std::size_t{256} << 10;
constexpr GLuint64 kFenceWaitNanoseconds = 1'000'000'000;

std::size_t alignForStream(std::size_t size) {
    constexpr std::size_t kStep = StreamBuffer::kAlignment;
    return (size + kStep - 1) / kStep * kStep;
}

std::byte* mapBound(const Api& api, std::size_t offset, std::size_t size, GLbitfield access) {
    void* data = api.MapBufferRange(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset),
                                    static_cast<GLsizeiptr>(size), GL_MAP_WRITE_BIT | access);
    if (data == nullptr) throw std::bad_alloc{};
    return static_cast<std::byte*>(data);
}

void replaceBoundStorage(const Api& api, std::size_t size, const void* data, GLenum usage) {
    api.BufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(size), data, usage);
}

}  // namespace

void Buffer::bindForWriting(Device& device) {
    if (!object_) {
        object_ = device.make(ObjectKind::Buffer);
        // Its first binding tells WebGL its role, and is a hint to other drivers.
        if (role_ == BufferRole::Indices) {
            device.bindSpareVertexArray();
            device.api().BindBuffer(GL_ELEMENT_ARRAY_BUFFER, object_.name());
            device.api().BindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
        }
    }
    device.state().set(Setting::CopyWriteBuffer, {object_.name()});
}

std::byte* Buffer::stage(std::size_t size) {
    constexpr std::size_t kCacheLine = 64;
    if (staging_.size() < size + kCacheLine) staging_.resize(size + kCacheLine);
    void* start = staging_.data();
    std::size_t room = staging_.size();
    staged_ = {static_cast<std::byte*>(std::align(kCacheLine, size, start, room)), size};
    return staged_.data();
}

void Buffer::assign(Device& device, std::span<const std::byte> bytes) {
    const GLenum usage = object_ ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW;
    bindForWriting(device);
    replaceBoundStorage(device.api(), bytes.size(), bytes.data(), usage);
    device.statistics().bytesUploaded += bytes.size();
}

void Buffer::allocate(Device& device, std::size_t size) {
    bindForWriting(device);
    replaceBoundStorage(device.api(), size, nullptr, GL_DYNAMIC_DRAW);
}

std::byte* Buffer::mapAnew(Device& device, std::size_t size, std::size_t spare) {
    allocate(device, size + spare);
    if (!device.limits().mapping) return stage(size);
    device.statistics().bytesUploaded += size;
    return mapBound(device.api(), 0, size, GL_MAP_UNSYNCHRONIZED_BIT);
}

void Buffer::unmap(Device& device) {
    if (device.limits().mapping) {
        bindForWriting(device);
        device.api().UnmapBuffer(GL_COPY_WRITE_BUFFER);
    } else {
        update(device, 0, staged_);
    }
}

void Buffer::update(Device& device, std::size_t offset, std::span<const std::byte> bytes) {
    if (bytes.empty()) return;
    bindForWriting(device);
    device.api().BufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset),
                               static_cast<GLsizeiptr>(bytes.size()), bytes.data());
    device.statistics().bytesUploaded += bytes.size();
}

void Buffer::copyFrom(Device& device, const Buffer& source, std::span<const BufferCopy> copies) {
    bindForWriting(device);
    device.state().set(Setting::CopyReadBuffer, {source.object_.name()});
    for (const BufferCopy& copy : copies) {
        device.api().CopyBufferSubData(
            GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(copy.from),
            static_cast<GLintptr>(copy.to), static_cast<GLsizeiptr>(copy.size));
    }
}

std::byte* StreamBuffer::reserve(Device& device, std::size_t size) {
    if (!buffer_ || size > segmentSize_) {
        allocate(device, size);
    } else if (used_ + size > segmentSize_) {
        advance(device);
    }
    const std::size_t offset = segment_ * segmentSize_ + used_;
    if (mapped_ != nullptr) return mapped_ + offset;
    if (!device.limits().mapping) return buffer_.stage(size);
    buffer_.bindForWriting(device);
    return mapBound(
        device.api(), offset, size,
        GL_MAP_UNSYNCHRONIZED_BIT | GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT);
}

std::size_t StreamBuffer::commit(Device& device, std::size_t used) {
    const std::size_t offset = segment_ * segmentSize_ + used_;
    used_ += alignForStream(used);
    if (!device.limits().mapping) {
        buffer_.update(device, offset, buffer_.staged_.first(used));
        return offset;
    }
    if (mapped_ == nullptr) {
        buffer_.bindForWriting(device);
        device.api().FlushMappedBufferRange(GL_COPY_WRITE_BUFFER, 0, static_cast<GLsizeiptr>(used));
        buffer_.unmap(device);
    }
    device.statistics().bytesUploaded += used;
    return offset;
}

void StreamBuffer::allocate(Device& device, std::size_t size) {
    *this = StreamBuffer{buffer_.role_};
    segmentSize_ = alignForStream(std::max(size + size / 4, kSmallestSegment));
    buffer_.bindForWriting(device);
    const std::size_t whole = segmentSize_ * (device.limits().streamsInRing ? fences_.size() : 1);
    if (!device.limits().persistentMapping) {
        replaceBoundStorage(device.api(), whole, nullptr, GL_STREAM_DRAW);
        return;
    }
    constexpr GLbitfield kAccess = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    device.api().BufferStorage(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(whole), nullptr,
                               kAccess);
    mapped_ = mapBound(device.api(), 0, whole, kAccess);
}

void StreamBuffer::advance(Device& device) {
    const Api& api = device.api();
    used_ = 0;
    if (!device.limits().streamsInRing) {
        buffer_.bindForWriting(device);
        replaceBoundStorage(api, segmentSize_, nullptr, GL_STREAM_DRAW);
        return;
    }
    if (GLsync fence = api.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)) {
        fences_[segment_] =
            device.adopt(ObjectKind::Fence, reinterpret_cast<std::uintptr_t>(fence));
    }
    segment_ = (segment_ + 1) % fences_.size();
    if (!fences_[segment_]) return;
    auto* const fence = reinterpret_cast<GLsync>(fences_[segment_].handle());
    while (api.ClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, kFenceWaitNanoseconds) ==
           GL_TIMEOUT_EXPIRED) {
    }
}

}  // namespace matc::gl
