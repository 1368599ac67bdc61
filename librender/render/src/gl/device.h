#pragma once

#include <memory>
#include <optional>
#include <string>

#include "gl/limits.h"
#include "gl/state_cache.h"

namespace matc::gl {

/// The application's OpenGL context: its functions, objects and state.
class Device {
public:
    explicit Device(RendererOptions options);
    ~Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    /// Takes the current context, and forgets the objects of any earlier one. Returns why it will
    /// not do, if it will not.
    [[nodiscard]] std::optional<std::string> connect();

    [[nodiscard]] const Api& api() const { return *api_; }
    [[nodiscard]] const Limits& limits() const { return limits_; }
    [[nodiscard]] StateCache& state() { return *state_; }
    [[nodiscard]] Statistics& statistics() { return statistics_; }

    /// For any kind but a fence, a program or a borrowed one, which need adopt().
    [[nodiscard]] Object make(ObjectKind kind);
    [[nodiscard]] Object adopt(ObjectKind kind, std::uintptr_t name);

    /// Binds a vertex array that nothing draws with.
    void bindSpareVertexArray();

    /// Brackets one call of the application's. OpenGL is used only while one exists.
    class Scope {
    public:
        /// Throws UsageError inside another, and when there is no context.
        explicit Scope(Device& device);
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        Device& device_;
    };

    /// The application's viewport, or the size that has stood in for it since setHostSize().
    [[nodiscard]] PixelRect hostArea();
    /// It holds for the framebuffer that is bound, until the application changes its viewport.
    void setHostSize(glm::ivec2 size);

    /// How many Scopes there have been.
    [[nodiscard]] std::uint64_t calls() const { return calls_; }

    /// Throws UsageError inside a Scope.
    void requireIdle() const;

private:
    RendererOptions options_;
    std::unique_ptr<Api> api_;
    Limits limits_;
    Statistics statistics_;
    std::shared_ptr<Registry> registry_;
    std::optional<StateCache> state_;
    Object spareVertexArray_;
    std::uint64_t serial_ = 0;
    struct HostSize {
        glm::ivec2 size;
        /// As they were when it was given.
        SettingValue framebuffer;
        SettingValue viewport;
    };
    std::optional<HostSize> hostSize_;
    std::uint64_t calls_ = 0;
    bool busy_ = false;
};

}  // namespace matc::gl
