#pragma once

#include <deque>
#include <functional>
#include <glm/vec2.hpp>
#include <string>
#include <vector>

#include "headless/context.h"
#include "matc/render/renderer.h"

struct GLFWwindow;

namespace matc::tool {

inline constexpr int kEscapeKey = 256;
inline constexpr int kEnterKey = 257;
inline constexpr int kRightKey = 262;
inline constexpr int kLeftKey = 263;
inline constexpr int kDownKey = 264;
inline constexpr int kUpKey = 265;
inline constexpr int kF12Key = 301;

/// The system's window, with a context that stays current and Dear ImGui running in it.
class Desktop {
public:
    /// The size is in pixels of an ordinary screen. Throws ToolError when there is no display.
    Desktop(glm::ivec2 size, GlApi api);
    ~Desktop();
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;

    static GlFunction loadGl(const char* name);
    /// Whether a key went down in this frame: a capital letter, a space, or one of those above.
    [[nodiscard]] static bool isPressed(int key);
    [[nodiscard]] static bool isHeld(int key);

    /// Sleeps until something happens to the window, or for so long at most. True if it did.
    bool wait(double seconds);
    [[nodiscard]] bool takeCloseRequest();
    [[nodiscard]] std::vector<std::string> takeDroppedFiles();
    [[nodiscard]] bool isVisible() const;
    [[nodiscard]] bool isFocused() const;

    void setTitle(const std::string& title);
    /// Starts ImGui's frame, and sets the viewport to the whole window.
    void beginFrame();
    /// Draws ImGui's frame over whatever has been drawn, and shows it.
    void endFrame();

private:
    enum class InputKind : std::uint8_t { Move, Switch, Other };
    struct Input {
        InputKind kind;
        std::function<void()> apply;
    };

    static Desktop& of(GLFWwindow* window);
    void listen();
    void feedInput();
    void followScreenScale();

    GLFWwindow* window_ = nullptr;
    std::deque<Input> input_;
    glm::vec2 pointer_;
    unsigned buttons_ = 0;
    bool damaged_ = true;
    std::vector<std::string> dropped_;
    std::string title_;
    glm::vec2 scales_{0};  // Of the interface, and of the framebuffer.
};

}  // namespace matc::tool
