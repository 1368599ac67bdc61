#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "headless/context.h"

namespace matc::tool {

void hintWindowApi(GlApi api) {
    const bool es = api == GlApi::Gles;
    glfwWindowHint(GLFW_CLIENT_API, es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, es ? 0 : 3);
    if (es) return;
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
}

PlatformContext makeWindowContext(const HeadlessOptions& options) {
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
    if (glfwInit() == GLFW_FALSE) return {};
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    hintWindowApi(options.api);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, options.debug ? GLFW_TRUE : GLFW_FALSE);
    GLFWwindow* window = glfwCreateWindow(1, 1, "matc", nullptr, nullptr);
    glfwDefaultWindowHints();
    if (window == nullptr) return {};
    glfwMakeContextCurrent(window);
    // GLFW is left initialised, since the process may have other windows.
    return {glfwGetProcAddress, {window, glfwDestroyWindow}};
}

}  // namespace matc::tool
