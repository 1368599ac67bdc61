#pragma once

#include <memory>
#include <stdexcept>

namespace matc::tool {

/// Says what was tried, and what to install.
class NoContextError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct HeadlessOptions {
    bool debug = false;  ///< Asks for a context with KHR_debug output.
};

class PlatformContext;

/// An OpenGL 3.3 core context, current on this thread from the start: surfaceless EGL where there
/// is one, else a hidden window. It has no usable default framebuffer, so draw to a render target.
class HeadlessContext {
public:
    using GlFunction = void (*)();
    using Loader = GlFunction (*)(const char* name);

    /// Throws NoContextError.
    explicit HeadlessContext(HeadlessOptions options = {});
    ~HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

    /// Finds OpenGL functions, as `glfwGetProcAddress` does.
    [[nodiscard]] Loader loader() const;

    void makeCurrent();

    /// Destroys the context with all its objects, and makes another.
    void recreate();

private:
    HeadlessOptions options_;
    std::unique_ptr<PlatformContext> platform_;
};

}  // namespace matc::tool
