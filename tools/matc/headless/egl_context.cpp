#define EGL_NO_X11
#define EGL_EGL_PROTOTYPES 0
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

#include <array>

#include "headless/context.h"

namespace matc::tool {
namespace {

/// EGL is loaded on first use, so that the commands that draw nothing run on a system without it.
struct EglLibrary {
    template <class Function>
    Function find(const char* name) const {
        return library == nullptr ? nullptr : reinterpret_cast<Function>(dlsym(library, name));
    }

    void* library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_GLOBAL);
    PFNEGLBINDAPIPROC bindAPI = find<PFNEGLBINDAPIPROC>("eglBindAPI");
    PFNEGLCREATECONTEXTPROC createContext = find<PFNEGLCREATECONTEXTPROC>("eglCreateContext");
    PFNEGLDESTROYCONTEXTPROC destroyContext = find<PFNEGLDESTROYCONTEXTPROC>("eglDestroyContext");
    PFNEGLGETCURRENTCONTEXTPROC getCurrentContext =
        find<PFNEGLGETCURRENTCONTEXTPROC>("eglGetCurrentContext");
    PFNEGLGETPLATFORMDISPLAYPROC getPlatformDisplay =
        find<PFNEGLGETPLATFORMDISPLAYPROC>("eglGetPlatformDisplay");
    PFNEGLGETPROCADDRESSPROC getProcAddress = find<PFNEGLGETPROCADDRESSPROC>("eglGetProcAddress");
    PFNEGLINITIALIZEPROC initialize = find<PFNEGLINITIALIZEPROC>("eglInitialize");
    PFNEGLMAKECURRENTPROC makeCurrent = find<PFNEGLMAKECURRENTPROC>("eglMakeCurrent");
};

}  // namespace

PlatformContext makeEglContext(const HeadlessOptions& options) {
    static const EglLibrary egl;
    if (egl.getPlatformDisplay == nullptr) return {};  // It is the newest of them.
    const bool es = options.api == GlApi::Gles;
    EGLDisplay display = egl.getPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (display == EGL_NO_DISPLAY || egl.initialize(display, nullptr, nullptr) == EGL_FALSE ||
        egl.bindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) == EGL_FALSE) {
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
        egl.createContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    if (context == EGL_NO_CONTEXT) return {};
    egl.makeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
    // The display is one per process and other contexts may be using it, so it is never terminated.
    const auto destroy = [display](EGLContext own) {
        if (egl.getCurrentContext() == own)
            egl.makeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        egl.destroyContext(display, own);
    };
    return {egl.getProcAddress, {context, destroy}};
}

}  // namespace matc::tool
