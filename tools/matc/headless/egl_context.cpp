#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>

#include "headless/context.h"

namespace matc::tool {

PlatformContext makeEglContext(const HeadlessOptions& options) {
    const bool es = options.api == GlApi::Gles;
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE ||
        eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) == EGL_FALSE) {
        return {};
    }
    // EGL_CONTEXT_OPENGL_DEBUG needs EGL 1.5. The flags come with the same extension as the
    // version, EGL_KHR_create_context, whose default profile is core.
    // clang-format off
    const auto attributes = std::to_array<EGLint>({
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, es ? 0 : 3,
        EGL_CONTEXT_FLAGS_KHR, options.debug ? EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR : 0,
        EGL_NONE});
    // clang-format on
    EGLContext context =
        eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    if (context == EGL_NO_CONTEXT) return {};
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
    // The display is one per process and other contexts may be using it, so it is never terminated.
    const auto destroy = [display](EGLContext own) {
        if (eglGetCurrentContext() == own)
            eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display, own);
    };
    return {eglGetProcAddress, {context, destroy}};
}

}  // namespace matc::tool
