#include "gl/object.h"

#include <utility>

#include "gl/api.h"

namespace matc::gl {
namespace {

void deleteObject(const Api& api, ObjectKind kind, std::uintptr_t handle) {
    const auto name = static_cast<GLuint>(handle);
    switch (kind) {
        case ObjectKind::Borrowed: break;
        case ObjectKind::Buffer: api.DeleteBuffers(1, &name); break;
        case ObjectKind::Fence: api.DeleteSync(reinterpret_cast<GLsync>(handle)); break;
        case ObjectKind::Framebuffer: api.DeleteFramebuffers(1, &name); break;
        case ObjectKind::Program: api.DeleteProgram(name); break;
        case ObjectKind::Renderbuffer: api.DeleteRenderbuffers(1, &name); break;
        case ObjectKind::Sampler: api.DeleteSamplers(1, &name); break;
        case ObjectKind::Texture: api.DeleteTextures(1, &name); break;
        case ObjectKind::VertexArray: api.DeleteVertexArrays(1, &name); break;
    }
}

}  // namespace

std::uint32_t Registry::add(ObjectKind kind, std::uintptr_t name) {
    const std::scoped_lock lock{mutex_};
    if (vacant_.empty()) {
        vacant_.push_back(static_cast<std::uint32_t>(entries_.size()));
        entries_.emplace_back();
        // So that abandon() never allocates.
        abandoned_.reserve(entries_.capacity());
        vacant_.reserve(entries_.capacity());
    }
    const std::uint32_t index = vacant_.back();
    vacant_.pop_back();
    entries_[index] = {name, kind};
    return index;
}

void Registry::abandon(std::uint32_t index) noexcept {
    const std::scoped_lock lock{mutex_};
    abandoned_.push_back(index);
}

bool Registry::deleteAbandoned(const Api& api) {
    const std::scoped_lock lock{mutex_};
    bool anyBindable = false;
    for (const std::uint32_t index : abandoned_) {
        const Entry entry = std::exchange(entries_[index], {});
        deleteObject(api, entry.kind, entry.name);
        anyBindable = anyBindable || entry.kind != ObjectKind::Fence;
        vacant_.push_back(index);
    }
    abandoned_.clear();
    return anyBindable;
}

void Registry::deleteAll(const Api& api) {
    const std::scoped_lock lock{mutex_};
    for (Entry& entry : entries_) {
        if (entry.name != 0) deleteObject(api, entry.kind, std::exchange(entry.name, 0));
    }
}

Object::Object(const std::shared_ptr<Registry>& registry, ObjectKind kind, std::uintptr_t name,
               std::uint64_t serial)
    : registry_(registry), name_(name), serial_(serial), index_(registry->add(kind, name)) {}

Object& Object::operator=(Object&& from) noexcept {
    if (this == &from) return *this;
    abandon();
    registry_ = std::move(from.registry_);
    name_ = from.name_;
    serial_ = from.serial_;
    index_ = from.index_;
    return *this;
}

void Object::abandon() noexcept {
    if (const auto registry = registry_.lock()) registry->abandon(index_);
}

}  // namespace matc::gl
