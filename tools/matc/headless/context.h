#pragma once

#include <cstdint>
#include <memory>

namespace matc::tool {

/// OpenGL 3.3 core or OpenGL ES 3.0, or anything later.
enum class GlApi : std::uint8_t { Gl, Gles };

struct HeadlessOptions {
    bool debug = false;  ///< Asks for a context with KHR_debug output.
    GlApi api = GlApi::Gl;
};

/// A context that was made current, as one system makes it.
struct PlatformContext {
    using GlFunction = void (*)();
    using Loader = GlFunction (*)(const char* name);

    Loader loader = nullptr;
    std::shared_ptr<void> owner{};  ///< Destroys it. Null when that way is not available.
};
[[nodiscard]] PlatformContext makeEglContext(const HeadlessOptions& options);
[[nodiscard]] PlatformContext makeWindowContext(const HeadlessOptions& options);

/// Makes the next window that GLFW creates ask for such a context.
void hintWindowApi(GlApi api);

/// A context, current on this thread from the start: surfaceless EGL where there
/// is one, else a hidden window. It has no usable default framebuffer, so draw to a render target.
class HeadlessContext {
public:
    using GlFunction = PlatformContext::GlFunction;
    using Loader = PlatformContext::Loader;

    /// Throws std::runtime_error, which says what was tried and what to install.
    explicit HeadlessContext(HeadlessOptions options = {}) : options_(options) { recreate(); }
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

    /// Finds OpenGL functions, as `glfwGetProcAddress` does.
    [[nodiscard]] Loader loader() const { return platform_.loader; }

    /// Destroys the context with all its objects, and makes another.
    void recreate();

private:
    HeadlessOptions options_;
    PlatformContext platform_;
};

}  // namespace matc::tool
