#include "window/ui/desktop.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <glad/gl.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <array>
#include <cfloat>
#include <utility>

#include "common/exit_code.h"
#include "window/ui/theme.h"

namespace matc::tool {
namespace {

static_assert(kEscapeKey == GLFW_KEY_ESCAPE && kEnterKey == GLFW_KEY_ENTER &&
              kF12Key == GLFW_KEY_F12 && kRightKey == GLFW_KEY_RIGHT && kLeftKey == GLFW_KEY_LEFT &&
              kDownKey == GLFW_KEY_DOWN && kUpKey == GLFW_KEY_UP);

constexpr glm::vec2 kPointerAway{-FLT_MAX};

[[noreturn]] void failToOpen(std::string_view what) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    const std::string message =
        fmt::format("cannot open a window: {} ({}). To draw to a file instead, add -o picture.png",
                    what, reason ? reason : "no reason given");
    glfwTerminate();
    throw ToolError(message);
}

/// What tells ImGui of a key that goes down or up now, whenever it is called.
std::function<void()> keystroke(GLFWwindow* window, int key, int scancode, int action, int mods) {
#if IMGUI_VERSION_NUM < 18700
    // GLFW names keys by their place on a US keyboard; a shortcut goes by the letter on the key.
    const char* name = key >= GLFW_KEY_ESCAPE ? nullptr : glfwGetKeyName(key, scancode);
    if (name && name[0] >= 'a' && name[0] <= 'z') key = GLFW_KEY_A + (name[0] - 'a');
    return [=] { ImGui_ImplGlfw_KeyCallback(window, key, scancode, action, mods); };
#else
    // ImGui would take the modifiers that are down by then.
    const auto isDown = [&](int left, int right) {
        return glfwGetKey(window, left) == GLFW_PRESS || glfwGetKey(window, right) == GLFW_PRESS;
    };
    const std::array modifiers{
        std::pair(ImGuiMod_Ctrl, isDown(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL)),
        std::pair(ImGuiMod_Shift, isDown(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT)),
        std::pair(ImGuiMod_Alt, isDown(GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_ALT)),
        std::pair(ImGuiMod_Super, isDown(GLFW_KEY_LEFT_SUPER, GLFW_KEY_RIGHT_SUPER))};
    return [=] {
        ImGui_ImplGlfw_KeyCallback(window, key, scancode, action, mods);
        for (const auto& [modifier, down] : modifiers) ImGui::GetIO().AddKeyEvent(modifier, down);
    };
#endif
}

#if IMGUI_VERSION_NUM < 18700
int keyOfImGui(int key) { return key; }
#else
ImGuiKey keyOfImGui(int key) {
    switch (key) {
        case ' ': return ImGuiKey_Space;
        case kEscapeKey: return ImGuiKey_Escape;
        case kEnterKey: return ImGuiKey_Enter;
        case kRightKey: return ImGuiKey_RightArrow;
        case kLeftKey: return ImGuiKey_LeftArrow;
        case kDownKey: return ImGuiKey_DownArrow;
        case kUpKey: return ImGuiKey_UpArrow;
        case kF12Key: return ImGuiKey_F12;
        default: return ImGuiKey(ImGuiKey_A + (key - 'A'));
    }
}
#endif

}  // namespace

Desktop::Desktop(glm::ivec2 size, GlApi api) : pointer_(kPointerAway) {
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
    if (glfwInit() == GLFW_FALSE) failToOpen("there is no display");
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glm::ivec2 room{0};
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
        float scale = 1;
#ifndef __APPLE__  // There, sizes are in points already.
        glfwGetMonitorContentScale(monitor, &scale, nullptr);
#endif
        size = glm::vec2(size) * scale;
        if (room.x > 0 && room.y > 0) size = glm::min(size, room);
    }
    const bool es = api == GlApi::Gles;
    hintWindowApi(api);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "matc");
    window_ = glfwCreateWindow(size.x, size.y, "matc", nullptr, nullptr);
    if (window_ == nullptr)
        failToOpen(es ? "the display has no OpenGL ES 3.0" : "the display has no OpenGL 3.3");
    glfwSetWindowSizeLimits(window_, 720, 420, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwMakeContextCurrent(window_);
    glfwSwapInterval(1);

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigInputTextCursorBlink = false;
    ImGui::GetIO().ConfigDragClickToInputText = true;
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;  // feedInput() deals it out.
#endif
    listen();
    ImGui_ImplGlfw_InitForOpenGL(window_, false);
    ImGui_ImplOpenGL3_Init(es ? "#version 300 es" : "#version 330 core");
    ImGui_ImplOpenGL3_CreateDeviceObjects();
}

Desktop::~Desktop() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

GlFunction Desktop::loadGl(const char* name) { return glfwGetProcAddress(name); }

bool Desktop::isPressed(int key) { return ImGui::IsKeyPressed(keyOfImGui(key), false); }

bool Desktop::isHeld(int key) { return ImGui::IsKeyDown(keyOfImGui(key)); }

Desktop& Desktop::of(GLFWwindow* window) {
    return *static_cast<Desktop*>(glfwGetWindowUserPointer(window));
}

void Desktop::listen() {
    glfwSetWindowUserPointer(window_, this);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        of(window).input_.push_back({InputKind::Move, [=] { of(window).pointer_ = {x, y}; }});
    });
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int entered) {
        glm::dvec2 place{0};
        glfwGetCursorPos(window, &place.x, &place.y);
        of(window).input_.push_back({InputKind::Move, [=] {
                                         if (of(window).buttons_ == 0)
                                             of(window).pointer_ =
                                                 entered ? glm::vec2(place) : kPointerAway;
                                     }});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int) {
        of(window).input_.push_back({InputKind::Switch, [=] {
                                         unsigned& buttons = of(window).buttons_;
                                         buttons = action == GLFW_PRESS ? buttons | 1U << button
                                                                        : buttons & ~(1U << button);
                                     }});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
        of(window).input_.push_back(
            {InputKind::Other, [=] { ImGui_ImplGlfw_ScrollCallback(window, x, y); }});
    });
    glfwSetKeyCallback(window_,
                       [](GLFWwindow* window, int key, int scancode, int action, int mods) {
                           if (key == GLFW_KEY_UNKNOWN || action == GLFW_REPEAT) return;
                           of(window).input_.push_back(
                               {InputKind::Switch, keystroke(window, key, scancode, action, mods)});
                       });
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
        of(window).input_.push_back(
            {InputKind::Other, [=] { ImGui_ImplGlfw_CharCallback(window, character); }});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        of(window).dropped_.insert(of(window).dropped_.end(), paths, paths + count);
        of(window).damaged_ = true;
    });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) { of(window).damaged_ = true; });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { of(window).damaged_ = true; });
    glfwSetFramebufferSizeCallback(
        window_, [](GLFWwindow* window, int, int) { of(window).damaged_ = true; });
    glfwSetWindowContentScaleCallback(
        window_, [](GLFWwindow* window, float, float) { of(window).damaged_ = true; });
}

bool Desktop::wait(double seconds) {
    if (input_.empty() && !damaged_ && seconds > 0) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
    if (!isVisible()) feedInput();
    return std::exchange(damaged_, false) || !input_.empty();
}

bool Desktop::takeCloseRequest() {
    if (glfwWindowShouldClose(window_) == GLFW_FALSE) return false;
    glfwSetWindowShouldClose(window_, GLFW_FALSE);
    if (!isVisible()) glfwRestoreWindow(window_);  // There may be a question to answer.
    return true;
}

std::vector<std::string> Desktop::takeDroppedFiles() { return std::exchange(dropped_, {}); }

bool Desktop::isVisible() const {
    return glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_FALSE;
}

bool Desktop::isFocused() const { return glfwGetWindowAttrib(window_, GLFW_FOCUSED) == GLFW_TRUE; }

void Desktop::setTitle(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

// ImGui sees only the state at each frame, so a slow frame would lose a whole click or keystroke.
// Each press and release therefore gets a frame to itself.
void Desktop::feedInput() {
    for (bool first = true; !input_.empty(); first = false) {
        const InputKind kind = input_.front().kind;
        if (kind == InputKind::Switch && !first) break;
        input_.front().apply();
        input_.pop_front();
        if (kind == InputKind::Switch) break;
    }
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM < 18700
    io.MousePos = {pointer_.x, pointer_.y};
    for (int button = 0; button < ImGuiMouseButton_COUNT; ++button)
        io.MouseDown[button] = (buttons_ >> button & 1U) != 0;
#else
    io.AddMousePosEvent(pointer_.x, pointer_.y);
    for (int button = 0; button < ImGuiMouseButton_COUNT; ++button)
        io.AddMouseButtonEvent(button, (buttons_ >> button & 1U) != 0);
#endif
}

void Desktop::followScreenScale() {
    float content = 1;
    glfwGetWindowContentScale(window_, &content, nullptr);
    const float framebuffer = ImGui::GetIO().DisplayFramebufferScale.x;
    const glm::vec2 scales(content / framebuffer, framebuffer);
    if (std::exchange(scales_, scales) == scales && !lacksGlyphs()) return;
    applyTheme(scales.x, scales.y);
#if IMGUI_VERSION_NUM < 19200
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

void Desktop::beginFrame() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    followScreenScale();
    feedInput();
    ImGui::NewFrame();
    glm::ivec2 size{0};
    glfwGetFramebufferSize(window_, &size.x, &size.y);
    reinterpret_cast<PFNGLVIEWPORTPROC>(loadGl("glViewport"))(0, 0, size.x, size.y);
}

void Desktop::endFrame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(window_);
}

}  // namespace matc::tool
