#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

struct MatcGlContext;

namespace matc::gl {

/// One context's table of OpenGL functions.
using Api = MatcGlContext;

enum class ObjectKind : std::uint8_t {
    /// The application's, and so never deleted.
    Borrowed,
    Buffer,
    Fence,
    Framebuffer,
    Program,
    Renderbuffer,
    Sampler,
    Texture,
    VertexArray,
};

/// Every object of one context. Owners may die at any time and on any thread, when another context
/// may be current, so their objects wait here until the renderer next runs.
class Registry {
public:
    [[nodiscard]] std::uint32_t add(ObjectKind kind, std::uintptr_t name);
    void abandon(std::uint32_t index) noexcept;

    /// Returns whether anything that can be bound was deleted.
    bool deleteAbandoned(const Api& api);
    void deleteAll(const Api& api);

private:
    struct Entry {
        std::uintptr_t name = 0;
        ObjectKind kind = ObjectKind::Buffer;
    };

    std::mutex mutex_;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> abandoned_;
    std::vector<std::uint32_t> vacant_;
};

/// Sole owner of one OpenGL object. It becomes empty when its context is lost, and so never deletes
/// a stale name.
class Object {
public:
    Object() = default;
    Object(const std::shared_ptr<Registry>& registry, ObjectKind kind, std::uintptr_t name,
           std::uint64_t serial);
    Object(Object&& from) noexcept = default;
    Object& operator=(Object&& from) noexcept;
    ~Object() { abandon(); }

    explicit operator bool() const noexcept { return !registry_.expired(); }
    [[nodiscard]] std::uint32_t name() const noexcept { return static_cast<std::uint32_t>(name_); }
    /// The name of a fence, which is a pointer.
    [[nodiscard]] std::uintptr_t handle() const noexcept { return name_; }
    /// Unlike a name, it is never used again.
    [[nodiscard]] std::uint64_t serial() const noexcept { return serial_; }

private:
    void abandon() noexcept;

    std::weak_ptr<Registry> registry_;
    std::uintptr_t name_ = 0;
    std::uint64_t serial_ = 0;
    std::uint32_t index_ = 0;
};

}  // namespace matc::gl
