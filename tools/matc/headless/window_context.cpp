#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "headless/platform_context.h"

namespace matc::tool {
namespace {

// GLFW is left initialised, since the process may have other windows.
class WindowContext final : public PlatformContext {
public:
    explicit WindowContext(GLFWwindow* window) : window_(window) {}
    ~WindowContext() override { glfwDestroyWindow(window_); }

    [[nodiscard]] HeadlessContext::Loader loader() const override { return glfwGetProcAddress; }
    void makeCurrent() override { glfwMakeContextCurrent(window_); }

private:
    GLFWwindow* window_;
};

}  // namespace

std::unique_ptr<PlatformContext> makeWindowContext(const HeadlessOptions& options) {
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
    if (glfwInit() == GLFW_FALSE) return nullptr;
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, options.debug ? GLFW_TRUE : GLFW_FALSE);
    GLFWwindow* window = glfwCreateWindow(1, 1, "matc", nullptr, nullptr);
    glfwDefaultWindowHints();
    if (window == nullptr) return nullptr;
    return std::make_unique<WindowContext>(window);
}

}  // namespace matc::tool
